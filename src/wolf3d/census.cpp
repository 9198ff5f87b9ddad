#include "wolf3d/census.hpp"

#include <set>

#include "wolf3d/meanings.hpp"

namespace cleave::detail::inline wolf3d {

TileCensus take_census(const TileMap& map) {
    TileCensus census;
    std::set<int> areas;
    for (const TileCell cell : map.cells()) {
        const TileMeaning tile = tile_at(map, cell);
        if (tile.area) areas.insert(*tile.area);
        if (tile.kind == TileKind::door) census.doors.push_back(cell);
        if (tile.lock != TileLock::none) census.locked_doors.push_back(cell);
        const ObjectKind object = object_at(map, cell).kind;
        if (object == ObjectKind::start) census.starts.push_back(cell);
        if (object == ObjectKind::push_wall) census.push_walls.push_back(cell);
        if (object == ObjectKind::fixture) census.fixtures.push_back(cell);
        if (object == ObjectKind::enemy) census.enemies.push_back(cell);
    }
    census.areas = areas.size();
    return census;
}

}  // namespace cleave::detail::inline wolf3d
