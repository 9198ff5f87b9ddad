// Where floors and ceilings are, with every kind of ZDoom slope.
#pragma once

#include <functional>
#include <optional>

#include "geom/vec2.hpp"
#include "level/level.hpp"
#include "level/sector_plane.hpp"

namespace cleave::detail::inline analysis {

struct Plane {
    double height = 0;              // at the map's origin
    double rise_x = 0, rise_y = 0;  // for each map unit east and north

    [[nodiscard]] double at(Vec2 point) const { return height + rise_x * point.x + rise_y * point.y; }
    [[nodiscard]] double at(FixedPoint point) const { return at(to_units(point)); }
    [[nodiscard]] Vec2 gradient() const { return {rise_x, rise_y}; }
    [[nodiscard]] bool is_level() const { return rise_x == 0 && rise_y == 0; }
    bool operator==(const Plane&) const = default;
};

struct Planes {
    Plane floor, ceiling;

    [[nodiscard]] const Plane& of(SectorPlane which) const { return which == SectorPlane::floor ? floor : ceiling; }
    bool operator==(const Planes&) const = default;
};

using SectorPlanes = Table<SectorId, Planes>;

// The sector in which a thing at this point stands; nothing in the void.
using SectorAt = std::function<std::optional<SectorId>(FixedPoint)>;

// For an engine that has no slopes.
SectorPlanes flat_planes(const Level& level);

// A sector with no slope has its plain heights. So has one whose slope is undefined or as good as upright.
SectorPlanes find_planes(const Level& level, const SectorAt& sector_at);

}  // namespace cleave::detail::inline analysis
