// The floors that a solid shows, in map units.
#pragma once

#include <optional>

#include "analysis/regions/regions.hpp"
#include "analysis/sectors/slopes.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline print {

struct SolidFloor {
    Plane plane;
    double low = 0, high = 0;  // the floor is held between these
    bool is_door = false;
};

struct SolidFloors {
    Table<RegionId, std::optional<SolidFloor>> of;  // nothing where a wall may stand
    Bounds bounds;
    double low = 0, high = 0;
    std::size_t sectors_left_out = 0;
};

// Throws Error if there is none.
SolidFloors find_solid_floors(const Level& level, const Regions& regions, const SolidOptions& options);

}  // namespace cleave::detail::inline print
