#include "support/random_level.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace cleave::detail::test {
namespace {

double unit_random(std::mt19937& random) {
    return static_cast<double>(random()) / 0x1p32;
}

Vec2 corner(const Terrain& terrain, int column, int row, std::mt19937& random) {
    const auto place = [&](int index, double size) {
        return (index - terrain.cells / 2.0 + (2 * unit_random(random) - 1) * terrain.jitter) * size;
    };
    const double x = place(column, terrain.cell_width);
    const double y = place(row, terrain.cell_height);
    const double turn = terrain.degrees * std::numbers::pi / 180;
    const double steps = terrain.fractions ? 1000 : 1;  // editors keep three decimals
    return {std::round((x * std::cos(turn) - y * std::sin(turn)) * steps) / steps,
            std::round((x * std::sin(turn) + y * std::cos(turn)) * steps) / steps};
}

}  // namespace

std::vector<Terrain> terrains() {
    return {{.name = "grid"},
            {.name = "diagonals", .diagonals = 0.5},
            {.name = "crooked", .jitter = 0.2, .diagonals = 0.3},
            {.name = "near_parallel", .cell_width = 5000, .cell_height = 12, .jitter = 0.1, .diagonals = 0.3},
            {.name = "rounded_turn", .diagonals = 0.3, .degrees = 17},
            {.name = "turned", .diagonals = 0.3, .degrees = 17, .fractions = true},
            {.name = "crooked_fractions", .jitter = 0.2, .diagonals = 0.3, .fractions = true},
            {.name = "near_parallel_fractions",
             .cell_width = 2000,
             .cell_height = 12,
             .jitter = 0.01,
             .diagonals = 0.3,
             .degrees = 31,
             .fractions = true}};
}

Level random_level(const Terrain& terrain, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::vector<Vec2>> corners;
    for (int row = 0; row <= terrain.cells; ++row) {
        corners.emplace_back();
        for (int column = 0; column <= terrain.cells; ++column)
            corners.back().push_back(corner(terrain, column, row, random));
    }
    Sketch sketch;
    const auto maybe_room = [&](const std::vector<Vec2>& outline) {
        if (unit_random(random) < 0.7) sketch.room(outline, {.floor = static_cast<double>(random() % 5 * 8)});
    };
    for (std::size_t row = 0; row + 1 < corners.size(); ++row) {
        for (std::size_t column = 0; column + 1 < corners.size(); ++column) {
            std::vector<Vec2> quad = {corners[row][column], corners[row + 1][column], corners[row + 1][column + 1],
                                      corners[row][column + 1]};
            if (unit_random(random) >= terrain.diagonals) {
                maybe_room(quad);
                continue;
            }
            const std::size_t first = random() % 2;
            maybe_room({quad[first], quad[first + 1], quad[first + 2]});
            maybe_room({quad[first + 2], quad[(first + 3) % 4], quad[first]});
        }
    }
    return sketch.level;
}

Level random_scribble(unsigned seed, bool fractions) {
    std::mt19937 random(seed);
    Sketch sketch;
    const std::vector<std::optional<SectorId>> sides = {sketch.sector(), sketch.sector(), sketch.sector(),
                                                        std::nullopt};
    const Terrain grid{
        .cells = 8, .cell_width = 16, .cell_height = 16, .degrees = fractions ? 17.0 : 0.0, .fractions = fractions};
    const auto anywhere = [&] {
        const auto column = static_cast<int>(random() % 9);
        return corner(grid, column, static_cast<int>(random() % 9), random);
    };
    sketch.line({0, 0}, {0, 16}, sides[0]);
    for (auto lines = random() % 60; lines > 0; --lines) {
        const Vec2 from = anywhere();
        const Vec2 to = anywhere();
        const std::optional<SectorId> front = sides[random() % 4];
        sketch.line(from, to, front, sides[random() % 4]);
    }
    return sketch.level;
}

}  // namespace cleave::detail::test
