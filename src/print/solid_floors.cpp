#include "print/solid_floors.hpp"

#include <algorithm>
#include <limits>

#include "analysis/movers/movers.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/route/reach.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "geom/triangle.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// Sectors whose floor can sink are lifts and bars, and stand at their own height even when shut.
std::vector<bool> sinking_floors(const Level& level) {
    std::vector<bool> sinks(level.sectors.size());
    for (const Mover& mover : find_movers(level)) {
        for (const Motion& motion : mover.motions) {
            if (motion.plane == SectorPlane::floor && motion.to < motion.from) sinks[number(motion.sector)] = true;
        }
    }
    return sinks;
}

SolidFloor floor_in(const Regions& regions, RegionId region, const Planes& real, const Plane& drawn_floor) {
    SolidFloor floor{.plane = drawn_floor, .low = infinity, .high = -infinity, .is_door = true};
    for (const HalfEdgeId half : regions.triangles[region]) {
        for (const FixedPoint corner : triangle_positions(regions.triangulation, half)) {
            const double height = drawn_floor.at(corner);
            floor.low = std::min(floor.low, height);
            floor.high = std::max(floor.high, height);
            if (real.ceiling.at(corner) > real.floor.at(corner)) floor.is_door = false;
        }
    }
    return floor;
}

// One very deep pit or tall spike must not set the height of the whole model.
void clamp_outliers(const Regions& regions, SolidFloors& floors) {
    constexpr double outlier_fraction = 0.02, slack = 256;
    struct Piece {
        double low, high, area;
    };
    std::vector<Piece> pieces;
    double total = 0;
    for (const RegionId id : floors.of.ids()) {
        if (!floors.of[id]) continue;
        Piece& piece = pieces.emplace_back(Piece{floors.of[id]->low, floors.of[id]->high, 0});
        for (const HalfEdgeId half : regions.triangles[id]) {
            piece.area += static_cast<double>(twice_area(triangle_positions(regions.triangulation, half)));
        }
        total += piece.area;
    }
    const auto first_common = [&](auto order, double Piece::*height) {
        std::ranges::stable_sort(pieces, order, height);
        double passed = 0;
        return *std::ranges::find_if(pieces, [&](Piece piece) {
            return (passed += piece.area) >= total * outlier_fraction;
        }).*height;
    };
    const double lowest = first_common(std::less{}, &Piece::low) - slack;
    const double highest = first_common(std::greater{}, &Piece::high) + slack;
    floors.low = infinity;
    floors.high = -infinity;
    for (std::optional<SolidFloor>& floor : floors.of.rows) {
        if (!floor) continue;
        floor->low = std::clamp(floor->low, lowest, highest);
        floor->high = std::clamp(floor->high, lowest, highest);
        floors.low = std::min(floors.low, floor->low);
        floors.high = std::max(floors.high, floor->high);
    }
}

std::optional<Bounds> bounds_of(const Regions& regions, const SolidFloors& floors) {
    std::optional<Bounds> box;
    for (const Edge& edge : regions.edges) {
        if (!floors.of[edge.front] && !floors.of[edge.back]) continue;
        for (const PointId end : {edge.from, edge.to}) {
            const FixedPoint at = regions.triangulation.position(end);
            box = bounds_union(box.value_or(Bounds{at, at}), {at, at});
        }
    }
    return box;
}

}  // namespace

SolidFloors find_solid_floors(const Level& level, const Regions& regions, const SolidOptions& options) {
    const Tricks tricks = find_tricks(level, regions);
    const ResolvedSectors resolved = resolve_sectors(level, find_planes(level, regions), {.tricks = &tricks});
    const Reach reach = find_reach(level, regions);
    const std::vector<bool> sinks = sinking_floors(level);

    SolidFloors floors;
    for (const RegionId id : regions.regions.ids()) {
        const Region& region = regions.regions[id];
        if (!region.physical || (!options.all_rooms && reach.regions[id] == Access::none)) {
            floors.of.add(std::nullopt);
            continue;
        }
        const SectorId sector = region.drawn.value_or(*region.physical);
        SolidFloor floor = floor_in(regions, id, resolved.planes[sector], resolved.sectors[sector].floor.plane);
        if (sinks[number(sector)]) floor.is_door = false;
        floors.of.add(floor);
    }
    const std::optional<Bounds> box = bounds_of(regions, floors);
    if (!box) throw Error(level.origin, "it has no floor to make a model of");
    floors.bounds = *box;
    clamp_outliers(regions, floors);
    if (!options.all_rooms) {
        floors.sectors_left_out = static_cast<std::size_t>(std::ranges::count(reach.sectors.rows, Access::none));
    }
    return floors;
}

}  // namespace cleave::detail::inline print
