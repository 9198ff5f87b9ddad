#pragma once

#include <utility>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

constexpr const char* freedoom_path = "/usr/share/games/doom/freedoom2.wad";

inline void add_square(MapData& data, double left, double bottom, double side, bool is_pillar) {
    const auto first = static_cast<Index>(data.vertices.size());
    data.vertices.insert(data.vertices.end(),
                         {{left, bottom}, {left, bottom + side}, {left + side, bottom + side}, {left + side, bottom}});
    for (Index corner = 0; corner < 4; ++corner) {
        Line line{.from = first + corner, .to = first + (corner + 1) % 4, .front = 0, .flags = 1};
        if (is_pillar) std::swap(line.from, line.to);
        data.lines.push_back(line);
    }
}

// Pillars of 64 x 64, 64 apart and 64 from the walls.
inline MapData pillared_hall(int pillars_across) {
    MapData data{.sides = {{.sector = 0, .middle = "startan2"}},
                 .sectors = {{.floor_flat = "FLOOR4_8", .ceiling_flat = "CEIL3_5"}},
                 .things = {{.at = {32, 32}, .degrees = 90, .type = 1}}};
    add_square(data, 0, 0, 128 * pillars_across + 64, false);
    for (int row = 0; row < pillars_across; ++row) {
        for (int column = 0; column < pillars_across; ++column) {
            add_square(data, 128 * column + 64, 128 * row + 64, 64, true);
        }
    }
    return data;
}

}  // namespace cleave::inline v1
