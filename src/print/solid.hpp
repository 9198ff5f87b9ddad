// A level as one watertight solid, for a 3D printer.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline print {

// Lengths are in millimetres.
struct SolidOptions {
    // Walls that follow the floors beside them, or rooms carved into a block with a level top.
    enum class Style : std::uint8_t { walls, block };
    static constexpr double usual_size = 200, largest_size = 10'000;

    std::optional<double> width;         // west to east; without it, the longer side is `usual_size`
    double wall = 0.8;                   // the least thickness; 0 thickens nothing
    double base = 2;                     // under the lowest floor
    std::optional<double> height_scale;  // without it, the game's 1.2, or less to be no taller than long
    std::optional<double> wall_height;   // above the floor; without it, 96 map units and at least 2 mm
    Style style = Style::walls;
    bool doors_open = false;
    bool all_rooms = false;  // even those that a player can neither reach nor see
};

// In millimetres: x east, y north, z up, from the origin. No two vertices are equal, and each edge belongs to two
// triangles, which run along it in opposite directions, anticlockwise seen from outside.
struct Solid {
    using Point = std::array<float, 3>;
    std::vector<Point> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;

    Point size{};
    double mm_per_unit = 0, height_scale = 0;
    std::size_t sectors_left_out = 0;
};

// In cubic millimetres.
double volume(const Solid& solid);

// Takes any level, however broken. Throws Error if it has no floor, or cannot be made at that width.
// `heights` decide how far some floors and doors move.
Solid build_solid(const Level& level, const SolidOptions& options = {}, const TextureHeights& heights = {});

}  // namespace cleave::detail::inline print
