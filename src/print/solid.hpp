// A level as one watertight solid, for a 3D printer.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline print {

constexpr double usual_solid_size = 200, largest_solid_size = 10'000;  // millimetres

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
