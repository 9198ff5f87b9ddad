// Maps with every special and flag go between the formats and back. Each item plays as it did, or is named in a loss.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "formats/convert/convert_level.hpp"
#include "formats/flag_bits.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "game/definitions.hpp"
#include "level/line_ids.hpp"
#include "level/line_keys.hpp"
#include "level/specials.hpp"
#include "support/converted.hpp"
#include "support/loaded_map.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

struct SourceKind {
    Game game;
    MapFormat format;
    SpecialStyle specials;
    const char* space = "";
    MapRules rules{};
};

std::ostream& operator<<(std::ostream& out, const SourceKind& kind) {
    return out << game_info(kind.game).word;
}

class MapOfEverything {
public:
    MapOfEverything(const SourceKind& kind, unsigned seed) : random_(seed), level_(square_room()) {
        level_.game = kind.game;
        level_.format = kind.format;
        level_.specials = kind.specials;
        level_.udmf_namespace = kind.space;
    }

    Level make() && {
        const bool is_doom_style = level_.specials == SpecialStyle::doom;
        for (const std::int32_t special : doom_specials()) {
            if (is_doom_style) add_line(special, {});
            if (!is_doom_style) add_translated_line(special);
        }
        for (std::int32_t special = 0; !is_doom_style && special <= (is_text() ? 301 : 255); ++special)
            add_line(special, arguments());
        for (int each = 0; each < 40; ++each) add_line(is_doom_style || each % 2 == 0 ? 0 : 121, arguments());
        for (std::int32_t kind = 0; kind < (is_doom_style ? 64 : 256); ++kind) {
            const int first_flag = is_doom_style ? 5 : 8;
            for (const std::int32_t flags : {0, 1 << (first_flag + below(16 - first_flag)), below(0x4000) & ~31})
                level_.sectors.add({.special = kind | flags, .tag = small_tag()});
        }
        for (int each = 0; each < 200; ++each) add_thing();
        return reread(level_);
    }

private:
    std::int32_t below(int limit) { return static_cast<std::int32_t>(random_() % static_cast<unsigned>(limit)); }
    std::int32_t small_tag() { return below(6) == 0 ? 0 : below(256); }
    [[nodiscard]] bool is_text() const { return level_.format == MapFormat::udmf; }
    [[nodiscard]] FlagLayout layout() const { return flag_layout(level_.format, level_.game); }

    // Each is set one time in `odds`.
    std::uint32_t some_bits(int count, int odds) {
        std::uint32_t bits = 0;
        for (int bit = 0; bit < count; ++bit) bits |= below(odds) == 0 ? 1U << bit : 0;
        return bits;
    }

    std::vector<std::int32_t> doom_specials() {
        std::vector<std::int32_t> specials = {515, 666, 1024, 1025, 1026, 2048};
        for (std::int32_t special = 1; special <= doom_line::last;) {
            specials.push_back(special);
            special = special == 439 ? doom_line::first_generalized
                                     : special + 1 +
                                           below(special < 439      ? 1
                                                 : special < 0x4000 ? 24
                                                                    : 240);
        }
        return specials;
    }

    SpecialArgs arguments() {
        SpecialArgs args{};
        for (std::int32_t& argument : args) argument = below(2) == 0 ? 0 : below(is_text() ? 270 : 256);
        return level_.specials == SpecialStyle::hexen ? args : SpecialArgs{};
    }

    // These have a match in Doom format, which random arguments seldom do.
    void add_translated_line(std::int32_t doom_special) {
        std::optional<Action> action = level_.definitions().specials.zdoom_action_of(doom_special);
        if (!action) return;
        std::ranges::replace(action->args, Action::tag, small_tag());
        if (!is_text() && (action->special > 255 || std::ranges::max(action->args) > 255)) return;
        add_line(action->special, action->args, below(3) == 0 ? std::nullopt : std::optional(action->trigger));
    }

    void add_line(std::int32_t special, const SpecialArgs& args, std::optional<std::uint32_t> trigger = {}) {
        const bool is_doom_style = level_.specials == SpecialStyle::doom;
        Line line = level_.lines[LineId{0}];
        if (below(4) != 0) line.back = line.front;
        line.special = special;
        line.args = args;
        line.tag = is_doom_style || below(4) == 0 ? small_tag() : 0;
        line.flags = some_bits(9, 3) | (some_bits(8, 16) << 9) | (some_bits(10, is_doom_style ? 40 : 4) << 17);
        if (trigger) line.flags = (line.flags & ~trigger_flags) | *trigger;
        if (!is_text()) line.flags = decode_line_flags(encode_line_flags(line.flags, layout()), layout(), special != 0);
        if (level_.format == MapFormat::hexen) line.tag = carried_line_id(line);
        if (is_text() && is_doom_style && line.tag != 0 && below(12) == 0) line.args[0] = 1 + below(255);
        const LineId id = level_.lines.add(line);
        if (below(8) != 0) return;
        const std::size_t key = is_text() ? static_cast<std::size_t>(below(10)) : 5;
        if (key == 1 || key == 2 || (key >= 8 && is_doom_style)) return;
        level_.line_properties.list.add(number(id), {key < 8 ? argument_flag_keys[key] : "anycross", "true"});
    }

    void add_thing() {
        Thing thing{.type = 1 + below(9999), .flags = some_bits(9, 2) | some_bits(9, 8) << 9};
        if (below(2) == 0) thing.flags |= every_skill;
        if (!is_text()) thing.flags = decode_thing_flags(encode_thing_flags(thing.flags, layout()), layout());
        if (level_.format != MapFormat::doom && below(4) == 0) {
            thing.id = below(2) * below(99);
            thing.height = below(2) * below(99);
            thing.special = below(2) * below(256);
            thing.args = {below(is_text() ? 300 : 256)};
        }
        level_.things.add(thing);
    }

    std::mt19937 random_;
    Level level_;
};

std::string listed(const Facts& facts) {
    std::string text;
    for (const std::string& fact : facts) text += fact + ", ";
    return text;
}

// These may be true of an item that plays the same in GZDoom, with no scripts. Any other must show in play.
bool may_not_show(const Loss& loss) {
    constexpr std::string_view parts[] = {"line id",        "an id",      "mean nothing", "GZDoom ignored",
                                          "no match",       "nearest",    "not read",     "sinks fast",
                                          "flips a switch", "do not fit", "UDMF keys",    "heights"};
    return std::ranges::any_of(parts, [&](std::string_view part) { return loss.what.find(part) != std::string::npos; });
}

// Gives the number of items that play the same and are in no loss.
std::size_t check_items(const char* noun, const std::vector<Facts>& before, const std::vector<Facts>& after,
                        const Losses& losses, const std::function<bool(std::size_t)>& may_be_wary = {}) {
    std::vector<const Loss*> reported(before.size());
    for (const Loss& loss : losses.kinds) {
        for (const std::uint32_t item : loss.items) {
            if (loss.noun == noun && (reported[item] == nullptr || may_not_show(loss))) reported[item] = &loss;
        }
    }
    std::size_t untouched = 0, faults = 0;
    for (std::size_t item = 0; item < before.size() && faults < 4; ++item) {
        const bool is_same = before[item] == after.at(item);
        const Loss* loss = reported[item];
        untouched += is_same && loss == nullptr ? 1 : 0;
        if (is_same ? loss == nullptr || may_not_show(*loss) || (may_be_wary && may_be_wary(item)) : loss != nullptr)
            continue;
        ++faults;
        ADD_FAILURE() << noun << " " << item << ": " << (is_same ? loss->what : "changed in silence") << "\n  was "
                      << listed(before[item]) << "\n  is  " << listed(after[item]);
    }
    return untouched;
}

// Where the special that names an id is lost, it is that special's line that changes.
void add_ids_in_use(LoadedMap& map, const std::set<std::int32_t>& also_named) {
    for (std::size_t line = 0; line < map.lines.size(); ++line) {
        const std::int32_t id = map.line_ids[line];
        if (id != 0 && map.named_ids.contains(id) && also_named.contains(id))
            map.lines[line].insert(fmt::format("id {}", id));
    }
}

Level check_conversion(const Level& source, MapFormat format, const MapRules& rules) {
    SCOPED_TRACE(fmt::format("from {} {} to {}", title(source.format), source.udmf_namespace, title(format)));
    Losses losses;
    Level result = reread(convert_level(source, format, losses, {rules}));
    LoadedMap before = load_as_gzdoom(source, rules), after = load_as_gzdoom(result, rules);
    add_ids_in_use(before, after.named_ids);
    add_ids_in_use(after, before.named_ids);
    // A script may give a special to a line that has none, and a Doom-style special may have the monsters' flag anyway.
    const auto may_be_wary = [&](std::size_t item) {
        const Line& line = source.lines.rows[item];
        return line.special == 0 ? line.tag != 0
                                 : source.specials == SpecialStyle::doom && line.has(LineFlag::monsters_activate);
    };
    EXPECT_GT(check_items("line", before.lines, after.lines, losses, may_be_wary), 20U);
    EXPECT_GT(check_items("sector", before.sectors, after.sectors, losses), 10U);
    EXPECT_GT(check_items("thing", before.things, after.things, losses), 10U);
    if (format == MapFormat::udmf && !rules.is_numbered.value_or(source.game == Game::hexen)) {
        EXPECT_TRUE(losses.kinds.empty()) << describe(losses.kinds.front());
    }
    return result;
}

class ConvertEverything : public testing::TestWithParam<SourceKind> {};

TEST_P(ConvertEverything, ReportsEachItemThatPlaysDifferently) {
    const SourceKind& kind = GetParam();
    // --gtest_shuffle tries other maps.
    const auto seed =
        static_cast<unsigned>(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 15);
    const Level source = MapOfEverything(kind, seed).make();
    const auto is_refused = [](const Level& level, MapFormat format) {
        return level.game == Game::strife && level.specials == SpecialStyle::doom && format == MapFormat::hexen;
    };
    for (const MapFormat format : {MapFormat::doom, MapFormat::hexen, MapFormat::udmf}) {
        if (format == source.format || is_refused(source, format)) continue;
        const Level there = check_conversion(source, format, kind.rules);
        if (!is_refused(there, source.format)) check_conversion(there, source.format, kind.rules);
    }
}

std::vector<SourceKind> source_kinds() {
    constexpr SpecialStyle dooms = SpecialStyle::doom, hexens = SpecialStyle::hexen;
    std::vector<SourceKind> kinds = {{Game::doom2, MapFormat::udmf, dooms, "Doom"},
                                     {Game::heretic, MapFormat::udmf, dooms, "Doom"},
                                     {Game::heretic, MapFormat::udmf, dooms, "Heretic"},
                                     {Game::strife, MapFormat::udmf, dooms, "Strife"},
                                     {Game::hexen, MapFormat::udmf, hexens, "Hexen"},
                                     {Game::hexen, MapFormat::hexen, hexens, "", {.is_numbered = false}}};
    for (const bool lax : {false, true}) {
        kinds.push_back({Game::doom2, MapFormat::doom, dooms, "", {.lax_monsters = lax}});
        kinds.push_back({Game::doom2, MapFormat::hexen, hexens, "", {.lax_monsters = lax}});
    }
    for (const Game game : {Game::doom2, Game::heretic, Game::hexen, Game::strife}) {
        kinds.push_back({game, MapFormat::doom, dooms});
        kinds.push_back({game, MapFormat::hexen, hexens});
        kinds.push_back({game, MapFormat::udmf, dooms, "ZDoomTranslated"});
        kinds.push_back({game, MapFormat::udmf, hexens, "ZDoom"});
    }
    return kinds;
}

INSTANTIATE_TEST_SUITE_P(Sources, ConvertEverything, testing::ValuesIn(source_kinds()), [](const auto& each) {
    const SourceKind& kind = each.param;
    return fmt::format("{}_{}{}_{}", game_info(kind.game).word, title(kind.format), kind.space, each.index);
});

// A map with everything always takes ZDoom's namespace, so the games' own are tried with one item at a time.
TEST(ConvertToUdmf, LosesNothingInTheNamespaceThatItChooses) {
    for (const Game game : {Game::doom2, Game::heretic, Game::hexen, Game::strife}) {
        const bool is_hexen = game == Game::hexen;
        const Level all = MapOfEverything({game, is_hexen ? MapFormat::hexen : MapFormat::doom,
                                           is_hexen ? SpecialStyle::hexen : SpecialStyle::doom},
                                          16)
                              .make();
        Level bare = square_room();
        bare.game = game;
        bare.format = all.format;
        bare.specials = all.specials;
        std::set<std::string> spaces;
        const auto check = [&](const auto& change) {
            Level level = bare;
            change(level);
            const MapRules rules{.is_numbered = false};
            const Level text = converted(level, MapFormat::udmf, nullptr, rules);
            const LoadedMap before = load_as_gzdoom(level, rules), after = load_as_gzdoom(text, rules);
            EXPECT_EQ(after.lines, before.lines) << text.udmf_namespace;
            EXPECT_EQ(after.sectors, before.sectors) << text.udmf_namespace;
            EXPECT_EQ(after.things, before.things) << text.udmf_namespace;
            spaces.insert(text.udmf_namespace);
        };
        for (const Line& line : all.lines) check([&](Level& level) { level.lines.add(line); });
        for (const Sector& sector : all.sectors) check([&](Level& level) { level.sectors.add(sector); });
        for (const Thing& thing : all.things) check([&](Level& level) { level.things.add(thing); });
        EXPECT_EQ(spaces.size(), 2U);
    }
}

}  // namespace
}  // namespace cleave::detail::test
