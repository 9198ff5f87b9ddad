#include "wolf3d/reach.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

bool is_push_wall(const TileMap& map, TileCell cell) {
    return object_at(map, cell).kind == ObjectKind::push_wall;
}

bool is_clear_floor(const TileMap& map, TileCell cell) {
    return tile_at(map, cell).kind == TileKind::floor && !object_at(map, cell).blocks;
}

bool can_enter(const TileMap& map, TileCell cell, Compass way) {
    const TileKind kind = tile_at(map, cell).kind;
    if (kind == TileKind::wall) return is_push_wall(map, cell) && can_push(map, cell, way);
    return !object_at(map, cell).blocks;
}

}  // namespace

bool can_push(const TileMap& map, TileCell cell, Compass way) {
    if (map.game == TileGame::noah && slot_direction(map, cell) != way) return false;
    const TileCell ahead = cell.towards(way);
    const TileCell behind = cell.towards(opposite(way));
    return (is_clear_floor(map, ahead) || is_push_wall(map, ahead)) &&
           (is_clear_floor(map, behind) || is_push_wall(map, behind) || tile_at(map, behind).kind == TileKind::door);
}

TileLock key_at(const TileMap& map, TileCell cell) {
    const ObjectMeaning object = object_at(map, cell);
    return object.key == TileLock::none ? object.drops : object.key;
}

TileReach reach_from(const TileMap& map, TileCell start) {
    TileReach reach{.cells = std::vector<bool>(map.planes[0].size())};
    std::vector<TileCell> to_visit{start};
    std::vector<TileCell> locked_out;
    while (!to_visit.empty()) {
        const TileCell cell = to_visit.back();
        to_visit.pop_back();
        if (reach.cells[map.index(cell)]) continue;
        if (const TileLock lock = tile_at(map, cell).lock; lock != TileLock::none && !reach.keys.contains(lock)) {
            locked_out.push_back(cell);
            continue;
        }
        reach.cells[map.index(cell)] = true;
        if (const TileLock key = key_at(map, cell); key != TileLock::none && reach.keys.insert(key).second) {
            to_visit.insert(to_visit.end(), locked_out.begin(), locked_out.end());
            locked_out.clear();
        }
        for (const Compass way : compass_points) {
            if (can_enter(map, cell.towards(way), way)) to_visit.push_back(cell.towards(way));
        }
    }
    return reach;
}

}  // namespace cleave::detail::inline wolf3d
