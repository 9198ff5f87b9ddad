// Where floors and ceilings are, with every kind of ZDoom slope.
#pragma once

#include <functional>
#include <optional>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

struct Plane {
    double height = 0;              // at the map's origin
    double rise_x = 0, rise_y = 0;  // for each map unit east and north

    [[nodiscard]] double at(FixedPoint point) const {
        return height + rise_x * to_units(point.x) + rise_y * to_units(point.y);
    }
    [[nodiscard]] bool is_level() const { return rise_x == 0 && rise_y == 0; }
    bool operator==(const Plane&) const = default;
};

struct Planes {
    Plane floor, ceiling;
    bool operator==(const Planes&) const = default;
};

using SectorPlanes = Table<SectorId, Planes>;

// The sector in which a thing at this point stands; nothing in the void.
using SectorAt = std::function<std::optional<SectorId>(FixedPoint)>;

// A sector with no slope has its plain heights. So has one whose slope is undefined or as good as upright.
SectorPlanes find_planes(const Level& level, const SectorAt& sector_at);

}  // namespace cleave::detail::inline analysis
