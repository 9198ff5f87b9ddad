// What a model shows of a level, in map units.
#pragma once

#include <optional>

#include "analysis/regions/regions.hpp"
#include "analysis/sectors/slopes.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline print {

struct SolidRoom {
    Plane floor;
    double low = 0, high = 0;  // the floor is held between these
    bool is_door = false;
};

struct SolidRooms {
    Table<RegionId, std::optional<SolidRoom>> of;  // nothing where a wall may stand
    Bounds bounds;
    double low = 0, high = 0;
    std::size_t sectors_left_out = 0;
};

// Throws Error if there is none.
SolidRooms find_solid_rooms(const Level& level, const Regions& regions, const SolidOptions& options);

}  // namespace cleave::detail::inline print
