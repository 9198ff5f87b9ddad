#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "cleave/options.hpp"

namespace cleave::detail::inline wolf3d {

std::string_view tile_game_name(TileGame game);  // "wolf", "spear" or "noah"

enum class Compass : std::uint8_t { north, east, south, west };

constexpr std::array<Compass, 4> compass_points{Compass::north, Compass::east, Compass::south, Compass::west};

std::string_view compass_name(Compass point);

constexpr Compass opposite(Compass point) {
    return static_cast<Compass>((static_cast<int>(point) + 2) % 4);
}

// x grows to the east and y to the south.
struct TileCell {
    int x = 0, y = 0;

    [[nodiscard]] constexpr TileCell towards(Compass way, int steps = 1) const {
        if (way == Compass::east || way == Compass::west) return {way == Compass::east ? x + steps : x - steps, y};
        return {x, way == Compass::south ? y + steps : y - steps};
    }
    bool operator==(const TileCell&) const = default;
};

using TilePlane = std::vector<std::uint16_t>;

// The games take no other width or height.
constexpr int game_tile_map_size = 64;

// One level as its editor saved it. meanings.hpp says what the numbers mean.
struct TileMap {
    int slot = 0;
    std::string name;  // the file's own bytes: escape it before showing it
    int width = 0, height = 0;
    // Walls, doors and floor codes; objects; a plane that the games leave unused. Each is width * height, row by row.
    std::array<TilePlane, 3> planes;
    TileGame game = TileGame::wolf;
    Origin origin;

    [[nodiscard]] bool contains(TileCell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    }
    [[nodiscard]] bool is_on_edge(TileCell cell) const {
        return cell.x == 0 || cell.y == 0 || cell.x == width - 1 || cell.y == height - 1;
    }
    [[nodiscard]] std::size_t index(TileCell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(cell.x);
    }
    // Planes 0 and 1. Both are 0 outside the map, which in plane 0 is solid.
    [[nodiscard]] std::uint16_t tile(TileCell cell) const { return contains(cell) ? planes[0][index(cell)] : 0; }
    [[nodiscard]] std::uint16_t object(TileCell cell) const { return contains(cell) ? planes[1][index(cell)] : 0; }
    // Every cell, in scan order.
    [[nodiscard]] std::vector<TileCell> cells() const;
};

// What a level is called in messages, by --map and in a WAD: slot 0 is MAP01.
std::string tile_map_label(int slot);

// A level that could not be read. The others of its set are not affected.
struct BadTileMap {
    int slot = 0;
    Diagnostic failure;
};

struct TileSet {
    std::string path;        // of the file that holds the levels
    std::string vswap_path;  // empty if no VSWAP lies beside it
    TileGame game = TileGame::wolf;
    std::vector<TileMap> maps;  // by slot
    std::vector<BadTileMap> bad_maps;
};

}  // namespace cleave::detail::inline wolf3d
