// The level's regions, each either solid or with a floor height and a band.
#pragma once

#include <limits>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "cleave/options.hpp"
#include "laser/measure.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

struct FloorPlan {
    static constexpr std::size_t solid = std::numeric_limits<std::size_t>::max();  // above every band
    struct RegionFloor {
        std::size_t band = solid;
        double floor = 0;
        SectorId sector{};  // whose floor is shown
    };

    Regions regions;
    Table<RegionId, RegionFloor> floors;
    std::vector<double> band_tops;
    bool has_damaging_band = false;    // it is the lowest
    std::vector<FloorSample> heights;  // the distinct floors of the other bands
    std::optional<Bounds> crop;
    std::size_t sectors_dropped = 0;
};

// Throws Error if no floor is left.
FloorPlan find_floor_plan(const Level& level, const CutOptions& options);

// The union of the regions in the bands `first` to `end` - 1, within the crop, in map units.
Shape floors_in_bands(const FloorPlan& plan, std::size_t first, std::size_t end);

// For each band, the borders between its sectors, each once, chained into long paths, within the crop, in map units.
std::vector<Strokes> sector_borders(const FloorPlan& plan, Engraving engraving);

}  // namespace cleave::detail::inline laser
