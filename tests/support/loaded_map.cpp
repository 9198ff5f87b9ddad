#include "support/loaded_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "game/definitions.hpp"
#include "level/line_keys.hpp"
#include "level/specials.hpp"

namespace cleave::detail::test {
namespace {

using enum LineFlag;

bool is_one_of(std::int32_t value, std::initializer_list<SpecialRange> runs) {
    return in_ranges(runs, value);
}

struct LoadedLine : Line {
    bool any_cross = false;
    Facts facts;
};

class Loader {
public:
    Loader(const Level& level, const MapRules& rules)
        : level_(level),
          space_(upper_case(level.udmf_namespace)),
          is_lax_(rules.lax_monsters.value_or(level.format == MapFormat::hexen && level.game != Game::hexen)),
          is_as_hexen_(level.format == MapFormat::hexen && rules.is_numbered.value_or(level.game == Game::hexen)),
          table_(space_ == "DOOM"      ? Game::doom
                 : space_ == "HERETIC" ? Game::heretic
                                       : level.game) {}

    [[nodiscard]] LoadedMap load() const {
        LoadedMap map;
        std::vector<LoadedLine> lines;
        std::set<std::int32_t>& named = map.named_ids;
        for (const LineId id : level_.lines.ids()) {
            const Line& line = lines.emplace_back(load(id));
            if (line.special == 215 || line.special == 225) named.insert(line.args[1]);
            if (is_one_of(line.special, {{156}, {208}, {222}}) || (line.special == 190 && line.args[1] == 3))
                named.insert(line.args[0]);
        }
        for (LoadedLine& line : lines) {
            // A teleporter or scroller passes over its own line.
            const bool is_own =
                (line.special == 215 && line.args[1] == line.tag) || (line.special == 222 && line.args[0] == line.tag);
            map.line_ids.push_back(is_own ? 0 : line.tag);
            add_triggers(line);
            if (line.special != 0) line.facts.insert(action_fact(line.special, line.args));
            map.lines.push_back(std::move(line.facts));
        }
        for (const Sector& sector : level_.sectors) map.sectors.push_back(load(sector));
        for (const Thing& thing : level_.things) map.things.push_back(load(thing));
        return map;
    }

private:
    [[nodiscard]] bool reads(std::string_view key) const {
        const auto is = [&](std::initializer_list<std::string_view> keys) { return std::ranges::count(keys, key) > 0; };
        if (space_.empty() || space_.starts_with("ZDOOM")) return true;
        if (is({"passuse", "friend"})) return space_ == "DOOM";
        if (is({"jumpover", "blockfloaters", "blocklandmonsters", "translucent", "transparent", "invisible",
                "strifeally", "standing"}))
            return space_ == "STRIFE";
        if (is({"dormant", "class1", "class2", "class3"})) return space_ == "HEXEN";
        return !is({"monsteractivate", "blockplayers", "blockeverything", "anycross"}) &&
               std::ranges::count(argument_flag_keys, key) == 0;
    }

    void translate(LoadedLine& line) const {
        const std::int32_t special = line.special, tag = doom_tag(line);
        const bool is_generalized = special >= 0x2F80;
        const bool is_dropped = special > (space_ == "DOOM" ? 272 : space_ == "HERETIC" ? 107 : 0xFFFF);
        const Action action = game_definitions(table_)
                                  .specials.zdoom_action_of(is_dropped && !is_generalized ? 0 : special)
                                  .value_or(Action{});
        // Only Strife has specials that ZDoom knows and the table does not.
        if (const std::optional<Action> quest = game_definitions(table_).specials.action_of(special);
            quest && action.special == 0 && table_ == Game::strife) {
            const bool passes = line.has(passes_use) && (quest->trigger & mask(player_uses)) != 0;
            line.facts.insert(fmt::format("quest {} {} {}", special, tag, passes));
        }
        line.special = action.special;
        std::ranges::replace_copy(action.args, line.args.begin(), Action::tag, tag);
        line.flags = (line.flags & ~(trigger_flags & ~mask(monsters_activate))) | action.trigger;
        if (is_generalized) {
            line.any_cross = line.has(player_crosses) && (action.trigger & mask(monsters_activate)) != 0;
            return;
        }
        if (line.has(shot_hits)) line.flags |= mask(missile_crosses);
        // In UDMF this is the specification's rule, which GZDoom overlooks.
        if (line.has(secret) && line.has(player_uses)) line.flags &= ~(action.trigger & mask(monsters_activate));
    }

    void read_carriers(LoadedLine& line) const {
        const SpecialArgs& args = line.args;
        const bool sets_id = line.special == 121;
        const std::int32_t bits = sets_id && !is_as_hexen_ ? args[1] : line.special == 208 ? args[3] : 0;
        for (std::size_t bit = 0; bit < 8; ++bit) {
            if ((bits >> bit & 1) != 0) line.facts.emplace(argument_flag_keys[bit]);
        }
        if (sets_id && is_as_hexen_) line.tag = args[0];
        if (line.special == 160 && (args[1] & 8) == 0) line.args[0] += 256 * args[4];
        if (line.has(shot_hits)) line.flags |= mask(missile_crosses);
    }

    [[nodiscard]] LoadedLine load(LineId id) const {
        LoadedLine line{level_.lines[id], false, {}};
        for (const FlagKey& key : line_flag_keys) {
            if (!reads(key.key)) line.flags &= ~key.flag;
            if ((line.flags & key.flag & ~trigger_flags & ~mask(passes_use)) != 0) line.facts.emplace(key.key);
        }
        for (const std::string_view key : argument_flag_keys) {
            if (reads(key) && level_.line_properties.flag(id, key)) line.facts.emplace(key);
        }
        line.any_cross = reads("anycross") && level_.line_properties.flag(id, "anycross");
        if (space_ == "HEXEN" && !is_one_of(line.special, {{1, 8},
                                                           {10, 13},
                                                           {20, 32},
                                                           {35, 36},
                                                           {40, 46},
                                                           {60, 75},
                                                           {80, 83},
                                                           {90, 96},
                                                           {100, 103},
                                                           {109, 116},
                                                           {120},
                                                           {129, 138},
                                                           {140}}))
            line.special = 0;
        if (level_.specials == SpecialStyle::doom) translate(line);
        if (level_.format == MapFormat::hexen) read_carriers(line);
        if (line.special == 121) line.special = 0;
        return line;
    }

    void add_triggers(LoadedLine& line) const {
        const std::int32_t special = line.special;
        if (is_one_of(special, {{0, 1},
                                {5},
                                {9},
                                {16},
                                {48},
                                {50},
                                {57, 58},
                                {100, 103},
                                {118},
                                {156},
                                {160, 161},
                                {181, 182},
                                {190},
                                {208, 211},
                                {218, 225},
                                {227},
                                {301}}) ||
            (special == 51 && line.args[0] == 0))
            return;
        const auto say = [&](bool is_so, const char* fact) {
            if (is_so) line.facts.insert(fact);
        };
        const bool missiles = line.has(missile_crosses) && line.back;
        say(line.has(repeats), "repeats");
        say(line.has(player_crosses) || line.any_cross, "player crosses");
        say(line.has(player_uses), line.has(passes_use) ? "player uses through" : "player uses");
        say(line.has(player_pushes), "player pushes");
        say(line.has(shot_hits), "player shoots");
        say(missiles, "missile crosses");
        const bool allowed = line.has(monsters_activate);
        say(line.any_cross && (allowed || is_lax_), "barrel crosses");
        if (special == 13 && line.args[3] != 0) return;

        const bool slow_door = special == 12 && line.args[1] < 64;
        const bool by_hand = allowed || (is_lax_ && !line.has(secret) &&
                                         (is_one_of(special, {{70, 71}}) || (slow_door && line.args[0] == 0)));
        const bool on_foot = allowed || (is_lax_ && (slow_door || is_one_of(special, {{62}, {70, 71}, {206}, {215}})));
        const bool only_crossed =
            (line.flags & trigger_flags & ~mask(repeats, monsters_activate)) == mask(player_crosses);
        say(line.has(monster_crosses) || line.any_cross || (only_crossed && on_foot), "monster crosses");
        say(line.has(monster_uses) || (line.has(player_uses) && by_hand), "monster uses");
        say(line.has(monster_pushes) || (line.has(player_pushes) && by_hand), "monster pushes");
        say((line.has(shot_hits) || missiles) && (allowed || is_lax_), "monster shoots");
    }

    // Its tag, gap, two speeds, damage, silence and way of crushing.
    [[nodiscard]] std::string crusher_fact(std::int32_t special, const SpecialArgs& args) const {
        if (special == 284)
            return fmt::format("crusher {} {} {} {} {} {} {}", args[0], 8, args[1], args[2], args[4],
                               args[3] != 0 ? 2 : 0, args[1] <= 24 && args[2] <= 24 ? 3 : 1);
        const std::int32_t usual = level_.game == Game::hexen ? 2 : args[2] == 8 ? 3 : 1;
        return fmt::format("crusher {} {} {} {} {} {} {}", args[0], args[1], args[2], args[2], args[3],
                           int{special == 104}, args[4] == 0 ? usual : args[4]);
    }

    // Without the arguments that the special does not read.
    [[nodiscard]] std::string action_fact(std::int32_t special, SpecialArgs args) const {
        if (is_one_of(special, {{104}, {168}, {284}})) return crusher_fact(special, args);
        constexpr std::pair<std::int32_t, std::size_t> unread[] = {{1, 3},   {5, 4},   {156, 1},
                                                                   {160, 4}, {208, 3}, {215, 0}};
        for (const auto& [each, place] : unread) {
            if (special == each) args[place] = 0;
        }
        if (special == 160) args[1] &= ~8;
        if (special == 181) args = {args[0] & 3, args[1] % 4 != 0 ? args[1] & 3 : args[0] >> 2 & 3};
        if ((special == 200 || special == 201) && args[4] % 4 == 0) args[4] &= ~4;
        if (special == 202) {
            const bool is_manual = args[0] == 0 || (args[2] & 128) != 0;
            args[2] = is_manual ? args[2] | 128 : args[2] & ~64;
            if (args[2] % 2 != 0) args[3] = 0;
        }
        return fmt::format("special {} {} {} {} {} {}", special, args[0], args[1], args[2], args[3], args[4]);
    }

    [[nodiscard]] Facts load(const Sector& sector) const {
        std::int32_t special = sector.special;
        if (level_.specials == SpecialStyle::hexen) {
            if (space_ == "HEXEN" && !is_one_of(special, {{0, 4}, {26, 27}, {40, 51}})) special = 0;
            special = static_cast<std::int16_t>(special) & 0x1FFFF;
        } else {
            special &= space_ == "HERETIC"                          ? 63
                       : space_ == "STRIFE"                         ? 31
                       : is_raven(table_) || table_ == Game::strife ? 0xFFF
                                                                    : 0x3FFF;
            const bool is_dropped = (space_ == "DOOM" && is_one_of(special & 31, {{15}, {17, 24}})) ||
                                    (space_ == "HERETIC" && special == 17) ||
                                    (space_ == "STRIFE" && is_one_of(special, {{19, 24}}));
            special = hexen_sector_special(is_dropped ? special & ~31 : special, table_).value_or(0);
        }
        if ((special & 0x83FF) == 115) special ^= 115 | 0x8100;  // two ways to say instant death
        return {fmt::format("special {}", special), fmt::format("tag {}", sector.tag)};
    }

    [[nodiscard]] Facts load(Thing thing) const {
        Facts facts = {fmt::format("type {} id {} height {}", thing.type, thing.id, thing.height)};
        if (is_as_hexen_) thing.flags &= mask(ThingFlag::friendly) - 1 + mask(ThingFlag::dormant);
        for (const FlagKey& key : thing_flag_keys) {
            if (key.key.starts_with("class") && level_.game != Game::hexen) continue;
            if (reads(key.key) && ((thing.flags & key.flag) == 0) == key.when_false)
                facts.emplace(key.key == "strifeally" ? "friend" : key.key);
        }
        if (level_.specials == SpecialStyle::doom && space_ != "ZDOOMTRANSLATED") return facts;
        if (level_.specials == SpecialStyle::doom && thing.special != 0) {
            const Action action = game_definitions(table_).specials.zdoom_action_of(thing.special).value_or(Action{});
            thing.special = action.special;
            std::ranges::replace_copy(action.args, thing.args.begin(), Action::tag, std::int32_t{thing.args[0]});
        }
        if (thing.special != 0 || thing.args != SpecialArgs{}) facts.insert(action_fact(thing.special, thing.args));
        return facts;
    }

    const Level& level_;
    std::string space_;
    bool is_lax_, is_as_hexen_;
    Game table_;
};

}  // namespace

LoadedMap load_as_gzdoom(const Level& level, const MapRules& rules) {
    return Loader(level, rules).load();
}

}  // namespace cleave::detail::test
