#include "check/tile_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "check/checked_map.hpp"
#include "wolf3d/convert/placement.hpp"
#include "wolf3d/meanings.hpp"
#include "wolf3d/reach.hpp"
#include "wolf3d/tile_contents.hpp"
#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline check {
namespace {

// The 4-connected groups of cells that `belongs` accepts, by flood fill. Each begins with its first cell in scan order.
template <class Belongs>
std::vector<std::vector<TileCell>> connected_components(const TileMap& map, Belongs belongs) {
    std::vector<std::vector<TileCell>> groups;
    std::vector<bool> is_visited(map.planes[0].size());
    const auto visit = [&](TileCell cell) {
        if (!map.contains(cell) || is_visited[map.index(cell)] || !belongs(cell)) return false;
        is_visited[map.index(cell)] = true;
        return true;
    };
    for (const TileCell first : map.cells()) {
        if (!visit(first)) continue;
        std::vector<TileCell>& group = groups.emplace_back(1, first);
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const Compass direction : compass_points) {
                if (const TileCell cell = group[next].towards(direction); visit(cell)) group.push_back(cell);
            }
        }
    }
    return groups;
}

class TileChecker {
public:
    explicit TileChecker(const TileMap& map) : map_(map), contents_(tile_contents(map)) {
        const std::optional<TileCell> start = contents_.start();
        if (start && !is_wall(*start)) reach_ = reach_from(map, *start);
    }

    Findings run() && {
        check_starts();
        check_edge();
        for (const TileCell door : contents_.doors) check_door(door);
        for (const TileCell wall : contents_.push_walls) check_push_wall(wall);
        for (const TileLock lock : {TileLock::gold, TileLock::silver, TileLock::keyless}) check_lock(lock);
        check_exit();
        check_floor_codes();
        check_objects();
        check_limits();
        check_trace();
        sort_findings(findings_);
        return std::move(findings_);
    }

private:
    static constexpr FindingKind error = FindingKind::error, warning = FindingKind::warning;

    void add(Code code, FindingKind kind, std::optional<TileCell> cell, std::string message) {
        findings_.push_back({.code = code, .kind = kind, .message = std::move(message), .cell = cell});
        if (cell) findings_.back().at = cell_centre(map_, *cell);
    }

    [[nodiscard]] bool is_noah() const { return map_.game == TileGame::noah; }
    [[nodiscard]] bool is_wall(TileCell cell) const { return tile_at(map_, cell).kind == TileKind::wall; }
    // With no start, nothing is known to be out of reach.
    [[nodiscard]] bool is_reached(TileCell cell) const {
        return map_.contains(cell) && (!reach_ || reach_->cells[map_.index(cell)]);
    }
    [[nodiscard]] bool is_beside_reach(TileCell cell) const {
        return std::ranges::any_of(compass_points,
                                   [&](Compass direction) { return is_reached(cell.towards(direction)); });
    }
    // The map does not say which keys Noah's bosses drop, or whether they end the level.
    [[nodiscard]] bool has_noah_boss() const {
        return is_noah() && std::ranges::any_of(contents_.enemies, [&](TileCell cell) {
                   return object_at(map_, cell).enemy == TileEnemy::boss;
               });
    }
    [[nodiscard]] bool has_found(Code code) const {
        return std::ranges::find(findings_, code, &Finding::code) != findings_.end();
    }

    void check_starts() {
        if (contents_.starts.empty()) {
            add("no-player-start", error, std::nullopt,
                "The level has no start. Put one of the objects 19 to 22 on a floor.");
            return;
        }
        const TileCell used = contents_.starts.back();
        if (is_wall(used)) add("thing-in-void", error, used, "The start is inside a wall. Move it to a floor.");
        if (contents_.starts.size() == 1) return;
        add("several-starts", warning, contents_.starts.front(),
            fmt::format("The level has {} starts, and the game uses only the last, in {}. Remove the others.",
                        contents_.starts.size(), cell_text(used)));
    }

    void check_edge() {
        for (const auto& gap :
             connected_components(map_, [&](TileCell cell) { return map_.is_on_edge(cell) && !is_wall(cell); })) {
            const bool matters = std::ranges::any_of(gap, [&](TileCell cell) { return is_reached(cell); });
            // Noah's levels must be traced, which no open edge allows.
            add("open-edge", matters || is_noah() ? error : warning, gap.front(),
                fmt::format(
                    "The map's edge has no wall for {}. {} Put a wall there.", counted(gap.size(), "cell"),
                    matters ? "The player can see and walk out of the level." : "The player cannot get to it."));
        }
    }

    void check_door(TileCell door) {
        const Compass along = tile_at(map_, door).runs_north_south ? Compass::north : Compass::west;
        const Compass across = along == Compass::north ? Compass::west : Compass::north;
        const auto is_framed = [&](Compass direction) {
            return is_wall(door.towards(direction)) && is_wall(door.towards(opposite(direction)));
        };
        if (is_framed(along)) return;
        const std::string_view needed = along == Compass::north ? "north and south" : "west and east";
        if (is_framed(across)) {
            // MAPTRACE shapes a door by its neighbours, whatever its number says.
            add("door-without-walls", is_noah() ? warning : error, door,
                fmt::format("Door {} is turned the wrong way: it needs walls to its {}, and has them on the other "
                            "sides. Use door {}.",
                            map_.tile(door), needed, map_.tile(door) ^ 1));
            return;
        }
        add("door-without-walls", error, door,
            fmt::format(
                "Door {} needs walls to its {}, and has none to its {}, so it has no frame to slide in. Add the wall.",
                map_.tile(door), needed, compass_name(is_wall(door.towards(along)) ? opposite(along) : along)));
    }

    void check_push_wall(TileCell wall) {
        const std::optional<Compass> slot = is_noah() ? slot_direction(map_, wall) : std::nullopt;
        const TileCell landing = slot ? wall.towards(*slot, push_wall_travel) : wall;
        if (is_noah() && !slot) {
            add("stuck-push-wall", error, wall,
                "The push wall has no slot beside it. Put object 99 in the cell that it should slide into.");
        } else if (!is_wall(wall)) {
            add("stuck-push-wall", warning, wall,
                "The push wall's mark is not on a wall, so there is nothing to push. Put a wall under it.");
        } else if (std::ranges::none_of(compass_points,
                                        [&](Compass direction) { return can_push(map_, wall, direction); })) {
            add("stuck-push-wall", error, wall,
                fmt::format(
                    "The push wall cannot move{}. It needs a place to stand on one side, and clear floor on the other.",
                    slot ? fmt::format(" {}, to its slot", compass_name(*slot)) : ""));
        } else if (slot && tile_at(map_, landing).kind != TileKind::floor) {
            add("stuck-push-wall", warning, wall,
                fmt::format("The push wall slides two cells {}, and the second is not floor. Make room for it.",
                            compass_name(*slot)));
        }
    }

    void check_lock(TileLock lock) {
        std::vector<TileCell> doors = contents_.locked_doors;
        std::erase_if(doors, [&](TileCell door) { return tile_at(map_, door).lock != lock; });
        if (doors.empty()) return;
        const auto first_reached = std::ranges::find_if(doors, [&](TileCell door) { return is_beside_reach(door); });
        const TileCell shown = first_reached == doors.end() ? doors.front() : *first_reached;
        const std::string door_count = counted(doors.size(), "door");
        if (lock == TileLock::keyless) {
            add("missing-key", error, shown,
                fmt::format("The game has no key for doors 96 to 99, so {} can never open. Use a gold or silver lock.",
                            door_count));
            return;
        }
        const std::string_view key_name = lock == TileLock::gold ? "gold" : "silver";
        const std::vector<TileCell> cells = map_.cells();
        const auto key = std::ranges::find(cells, lock, [&](TileCell cell) { return key_at(map_, cell); });
        const FindingKind kind = has_noah_boss() ? warning : error;
        if (key == cells.end()) {
            add("missing-key", kind, shown,
                fmt::format("The level has no {} key, so {} can never open. Add the key.", key_name, door_count));
        } else if (reach_ && first_reached != doors.end() && !reach_->keys.contains(lock)) {
            add("unreachable-key", kind, *key,
                fmt::format("The player cannot get to the {} key, which the door in {} needs. Move the key, or open a "
                            "way to it.",
                            key_name, cell_text(shown)));
        }
    }

    // Nothing if the cell has no exit; else whether the player can take it.
    [[nodiscard]] std::optional<bool> exit_works(TileCell cell) const {
        if (tile_at(map_, cell).is_switch)
            return is_reached(cell.towards(Compass::west)) || is_reached(cell.towards(Compass::east));
        const ObjectMeaning object = object_at(map_, cell);
        const bool is_exit = object.kind == ObjectKind::exit || object.kind == ObjectKind::secret_exit ||
                             object.ends_level || object.pickup == TilePickup::spear;
        if (!is_exit) return std::nullopt;
        return is_wall(cell) ? is_beside_reach(cell) : is_reached(cell);
    }

    void check_exit() {
        if (has_noah_boss()) return;
        std::optional<TileCell> out_of_reach;
        for (const TileCell cell : map_.cells()) {
            const std::optional<bool> works = exit_works(cell);
            if (works.value_or(false)) return;
            if (works && !out_of_reach) out_of_reach = cell;
        }
        if (!out_of_reach) {
            add("no-exit", warning, std::nullopt,
                fmt::format("The level has no exit. Add {}.",
                            is_noah() ? "object 100" : "wall 21, with floor to its east or west"));
        } else if (!has_found("missing-key") && !has_found("unreachable-key")) {
            add("no-exit", warning, out_of_reach,
                fmt::format("The player cannot get to any exit{}. Open a way to it.",
                            is_noah() ? "" : "; a switch works only from its east or west"));
        }
    }

    // The floor before a secret exit has a code of its own by design.
    [[nodiscard]] bool counts_in_room(TileCell cell) const {
        const TileMeaning tile = tile_at(map_, cell);
        const bool is_at_switch = tile_at(map_, cell.towards(Compass::west)).is_switch ||
                                  tile_at(map_, cell.towards(Compass::east)).is_switch;
        return tile.area && !(tile.is_secret_exit && is_at_switch);
    }

    void check_floor_codes() {
        for (std::vector<TileCell>& room :
             connected_components(map_, [&](TileCell cell) { return tile_at(map_, cell).kind == TileKind::floor; })) {
            std::erase_if(room, [&](TileCell cell) { return !counts_in_room(cell); });
            std::map<int, std::size_t> uses;
            for (const TileCell cell : room) ++uses[map_.tile(cell)];
            if (uses.size() < 2) continue;
            const auto [usual, count] = *std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
            const TileCell outlier =
                *std::ranges::find_if(room, [&, code = usual](TileCell cell) { return map_.tile(cell) != code; });
            add("mixed-floor-codes", error, outlier,
                fmt::format("This room's floor code is {}, but it differs in {}, and is {} here. Enemies on one code "
                            "do not notice a player on another. "
                            "Use one code, or separate them with a door.",
                            usual, counted(room.size() - count, "cell"), map_.tile(outlier)));
        }
    }

    void check_objects() {
        std::map<int, std::vector<TileCell>> unknown;
        for (const TileCell cell : map_.cells()) {
            if (object_at(map_, cell).kind == ObjectKind::unknown) unknown[map_.object(cell)].push_back(cell);
        }
        for (const auto& [value, cells] : unknown) {
            add("unknown-thing", warning, cells.front(),
                fmt::format("Object {}, in {}, means nothing in {}. Remove it, or name the right game.", value,
                            counted(cells.size(), "cell"), tile_game_name(map_.game)));
        }
    }

    // The finding is placed at the first that does not fit.
    void check_count(std::span<const TileCell> cells, std::size_t max_count, std::string_view things) {
        if (cells.size() <= max_count) return;
        add("engine-limit", error, cells[max_count],
            fmt::format("The level has {} {}, and the game holds {}. Remove {}.", cells.size(), things, max_count,
                        cells.size() - max_count));
    }

    void check_limits() {
        if (map_.width != game_tile_map_size || map_.height != game_tile_map_size) {
            add("engine-limit", error, std::nullopt,
                fmt::format(
                    "The level is {0} by {1} cells, and the game loads only {2} by {2}. Resize it, or use a port.",
                    map_.width, map_.height, game_tile_map_size));
        }
        check_count(contents_.doors, 64, "doors");
        if (is_noah()) {
            check_count(contents_.push_walls, 128, "push walls");
        } else {
            // The game stops as its table of 400 fills, and the player takes one of the 150 actors.
            check_count(contents_.static_objects, 399, "static objects");
            check_count(contents_.enemies, 149, "enemies on the hardest skill");
        }
        const int areas = is_noah() ? 63 : 37;
        const std::vector<TileCell> cells = map_.cells();
        const auto beyond =
            std::ranges::find_if(cells, [&](TileCell cell) { return tile_at(map_, cell).area >= areas; });
        if (beyond == cells.end()) return;
        add("engine-limit", error, *beyond,
            fmt::format("Floor code {} is past the game's {} areas. Use a code up to {}.", map_.tile(*beyond), areas,
                        is_noah() ? 170 : 143));
    }

    // Noah's levels are played from their trees. One with an error may fail to trace, and would be reported twice.
    void check_trace() {
        if (!is_noah() || std::ranges::find(findings_, error, &Finding::kind) != findings_.end()) return;
        try {
            for (const Diagnostic& problem : trace_level(map_, TraceRule::search, {}).warnings) {
                add("engine-limit", error, std::nullopt,
                    fmt::format("As `cleave trace` compiles it, {}.", problem.message));
            }
        } catch (const Error& problem) {
            add("engine-limit", error, std::nullopt,
                fmt::format("`cleave trace` cannot compile it: {}.", problem.diagnostic().message));
        }
    }

    const TileMap& map_;
    TileContents contents_;
    std::optional<TileReach> reach_;
    Findings findings_;
};

}  // namespace

Findings check_tile_map(const TileMap& map) {
    return TileChecker(map).run();
}

}  // namespace cleave::detail::inline check
