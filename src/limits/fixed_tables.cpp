#include "limits/fixed_tables.hpp"

#include <algorithm>
#include <map>

#include "game/specials/special_names.hpp"
#include "level/lines.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline limits {
namespace {

using enum TableOverflow;

template <class Id, class Item, class Test>
std::vector<Id> ids_where(const Table<Id, Item>& items, Test test) {
    std::vector<Id> ids;
    for (const Id id : items.ids()) {
        if (test(items[id])) ids.push_back(id);
    }
    return ids;
}

std::vector<ThingId> things_of_types(const Level& level, std::int32_t first, std::int32_t last) {
    return ids_where(level.things, [&](const Thing& thing) { return thing.type >= first && thing.type <= last; });
}

// For each way to play the level, the flags that keep a thing out if it has any, or all of the second set.
struct LeftOut {
    std::uint32_t by_any = 0, by_all = ~0U;
};

std::vector<LeftOut> ways_to_play(const Level& level) {
    using enum ThingFlag;
    const auto has = [&](int type) {
        return std::ranges::find(level.things, type, &Thing::type) != level.things.end();
    };
    const bool has_coop = has(first_player_start + 1), has_deathmatch = has(deathmatch_start);
    if (level.game != Game::hexen) return {{has_coop || has_deathmatch ? 0 : mask(not_single)}};
    std::vector<LeftOut> ways = {
        {mask(not_single, not_fighter)}, {mask(not_single, not_cleric)}, {mask(not_single, not_mage)}};
    if (has_coop) ways.push_back({mask(not_coop), mask(not_fighter, not_cleric, not_mage)});
    if (has_deathmatch) ways.push_back({mask(not_deathmatch)});
    return ways;
}

// The most of them that appear together; with `needed`, only where one of those appears too.
std::vector<ThingId> most_spawned(const Level& level, const std::vector<ThingId>& things,
                                  const std::vector<ThingId>* needed = nullptr) {
    std::vector<ThingId> most;
    for (const LeftOut way : ways_to_play(level)) {
        for (const ThingFlag skill : {ThingFlag::skill4, ThingFlag::skill3, ThingFlag::skill1}) {
            const auto is_absent = [&](ThingId id) {
                const Thing& thing = level.things[id];
                return !thing.has(skill) || (thing.flags & way.by_any) != 0 || (thing.flags & way.by_all) == way.by_all;
            };
            if (needed != nullptr && std::ranges::all_of(*needed, is_absent)) continue;
            std::vector<ThingId> spawned = things;
            std::erase_if(spawned, is_absent);
            if (spawned.size() > most.size()) most = std::move(spawned);
        }
    }
    return most;
}

bool is_listed_scroller(Game game, std::int32_t special) {
    if (game == Game::hexen) return special >= zdoom::Scroll_Texture_Left && special <= zdoom::Scroll_Texture_Down;
    constexpr std::int32_t strife_up = 142, strife_down = 143, strife_right = 149;
    return special == doom_line::Scroll_Left || (game == Game::heretic && special == doom_line::Heretic_Scroll_Right) ||
           (game == Game::strife && is_any_of(special, {strife_up, strife_down, strife_right}));
}

// Starts, polyobjects' things and sound sequences never become objects.
bool has_listed_id(const Thing& thing) {
    constexpr SpecialRange no_objects[] = {{1, 4}, {deathmatch_start}, {1400, 1409}, {3000, 3002}, {9100, 9103}};
    return thing.id != 0 && !in_ranges(no_objects, thing.type);
}

class TableCounter {
public:
    explicit TableCounter(const Level& level) : level_(level) {}

    std::vector<TableUse> full;

    void add(std::string_view items, std::ptrdiff_t limit, TableOverflow overflow, std::vector<ThingId> things) {
        const std::ptrdiff_t count = std::ssize(things);
        if (count <= limit) return;
        const FixedPoint at = level_.things[things.begin()[limit]].at;
        full.push_back({items, count, limit, overflow, {}, std::move(things), at});
    }

    // A line is in the list once for each slot that it takes.
    void add(std::string_view items, std::ptrdiff_t limit, TableOverflow overflow, std::vector<LineId> lines) {
        const std::ptrdiff_t count = std::ssize(lines);
        if (count <= limit) return;
        const FixedPoint at = midpoint(level_, lines.begin()[limit]);
        lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
        full.push_back({items, count, limit, overflow, std::move(lines), {}, at});
    }

    void add_heretics() {
        constexpr int first_sound = 1200, last_sound = 1299, boss_spot = 56, mace = 2002;
        // The first two are taken before any flag is looked at.
        add("ambient sounds", 8, stops, things_of_types(level_, first_sound, last_sound));
        add("boss spots", 8, stops, things_of_types(level_, boss_spot, boss_spot));
        add("mace spots", 8, stops, most_spawned(level_, things_of_types(level_, mace, mace)));
    }

    void add_hexens(const Tree* tree) {
        add("things with an id", 200, stops, most_spawned(level_, ids_where(level_.things, has_listed_id)));
        add("lines with an id", 64, stops, ids_where(level_.lines, [](const Line& line) {
                return line.special == zdoom::Line_SetIdentification && line.args[0] != 0;
            }));
        add_polyobjects(tree);
    }

private:
    [[nodiscard]] Table<LineId, std::size_t> segs_of_lines(const Tree* tree) const {
        Table<LineId, std::size_t> segs;
        for (const Line& line : level_.lines) segs.add(tree != nullptr ? 0 : line.back ? 2 : 1);
        if (tree == nullptr) return segs;
        for (const Seg& seg : tree->segs) {
            if (seg.line) ++segs[*seg.line];
        }
        return segs;
    }

    // Only one made of explicit lines has a limit, and the engine looks for no line later in the order than 63.
    void add_polyobjects(const Tree* tree) {
        constexpr std::int32_t last_order = 63;
        std::map<std::int32_t, std::vector<LineId>> polyobjects;
        for (const LineId id : level_.lines.ids()) {
            const Line& line = level_.lines[id];
            if (line.special == zdoom::Polyobj_ExplicitLine) polyobjects[line.args[0]].push_back(id);
        }
        for (const Line& line : level_.lines) {
            if (line.special == zdoom::Polyobj_StartLine) polyobjects.erase(line.args[0]);
        }
        const Table<LineId, std::size_t> segs = segs_of_lines(tree);
        for (auto& [polyobject, lines] : polyobjects) {
            const auto order = [&](LineId id) { return level_.lines[id].args[1]; };
            std::ranges::stable_sort(lines, {}, order);
            std::vector<LineId> slots;
            for (const LineId id : lines) slots.insert(slots.end(), order(id) <= last_order ? segs[id] : 0, id);
            const std::size_t told = full.size();
            add("segs in one polyobject", 64, stops, std::move(slots));
            if (full.size() == told && order(lines.back()) > last_order)
                add("explicit lines in one polyobject", last_order, ignores, lines);
        }
    }

    const Level& level_;
};

}  // namespace

std::vector<TableUse> find_full_tables(const Level& level, const Tree* tree) {
    TableCounter tables(level);
    tables.add("scrolling walls", level.game == Game::strife ? 96 : 64, overruns,
               ids_where(level.lines, [&](const Line& line) { return is_listed_scroller(level.game, line.special); }));
    tables.add("deathmatch starts", level.game == Game::hexen ? 16 : 10, ignores,
               things_of_types(level, deathmatch_start, deathmatch_start));
    if (level.game == Game::doom2) {
        // The spots are listed only once the thing that shoots at them wakes.
        constexpr int spawn_spot = 87, spawn_shooter = 89;
        const std::vector<ThingId> shooters = things_of_types(level, spawn_shooter, spawn_shooter);
        tables.add("spawn spots", 32, overruns,
                   most_spawned(level, things_of_types(level, spawn_spot, spawn_spot), &shooters));
    }
    if (level.game == Game::heretic) tables.add_heretics();
    if (level.game == Game::hexen) tables.add_hexens(tree);
    return std::move(tables.full);
}

}  // namespace cleave::detail::inline limits
