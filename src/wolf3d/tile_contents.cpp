#include "wolf3d/tile_contents.hpp"

#include <set>

#include "wolf3d/meanings.hpp"

namespace cleave::detail::inline wolf3d {

TileContents tile_contents(const TileMap& map) {
    TileContents contents;
    std::set<int> areas;
    for (const TileCell cell : map.cells()) {
        const TileMeaning tile = tile_at(map, cell);
        if (tile.area) areas.insert(*tile.area);
        if (tile.kind == TileKind::door) contents.doors.push_back(cell);
        if (tile.lock != TileLock::none) contents.locked_doors.push_back(cell);
        const ObjectKind object = object_at(map, cell).kind;
        if (object == ObjectKind::start) contents.starts.push_back(cell);
        if (object == ObjectKind::push_wall) contents.push_walls.push_back(cell);
        if (object == ObjectKind::static_object) contents.static_objects.push_back(cell);
        if (object == ObjectKind::enemy) contents.enemies.push_back(cell);
    }
    contents.areas = areas.size();
    return contents;
}

}  // namespace cleave::detail::inline wolf3d
