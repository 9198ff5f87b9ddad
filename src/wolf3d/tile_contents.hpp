#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// What a tile map contains. Each list is in scan order.
struct TileContents {
    std::vector<TileCell> starts, doors, locked_doors, push_walls, static_objects, enemies;
    std::size_t areas = 0;  // different floor codes

    // The games take the last of several.
    [[nodiscard]] std::optional<TileCell> start() const {
        return starts.empty() ? std::nullopt : std::optional(starts.back());
    }
};

TileContents tile_contents(const TileMap& map);

}  // namespace cleave::detail::inline wolf3d
