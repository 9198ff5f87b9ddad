#include "wolf3d/tile_map.hpp"

#include <fmt/core.h>

namespace cleave::detail::inline wolf3d {

std::string_view tile_game_name(TileGame game) {
    constexpr std::array<std::string_view, 3> names{"wolf", "spear", "noah"};
    return names[static_cast<std::size_t>(game)];
}

std::string_view compass_name(Compass point) {
    constexpr std::array<std::string_view, 4> names{"north", "east", "south", "west"};
    return names[static_cast<std::size_t>(point)];
}

std::vector<TileCell> TileMap::cells() const {
    std::vector<TileCell> all;
    all.reserve(planes[0].size());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) all.push_back({x, y});
    }
    return all;
}

std::string tile_map_label(int slot) {
    return fmt::format("MAP{:02}", slot + 1);
}

}  // namespace cleave::detail::inline wolf3d
