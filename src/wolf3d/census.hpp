#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// What a tile map holds. Each list is in scan order.
struct TileCensus {
    std::vector<TileCell> starts, doors, locked_doors, push_walls, fixtures, enemies;
    std::size_t areas = 0;  // different floor codes

    // The games take the last of several.
    [[nodiscard]] std::optional<TileCell> start() const {
        return starts.empty() ? std::nullopt : std::optional(starts.back());
    }
};

TileCensus take_census(const TileMap& map);

}  // namespace cleave::detail::inline wolf3d
