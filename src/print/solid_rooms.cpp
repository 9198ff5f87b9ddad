#include "print/solid_rooms.hpp"

#include <algorithm>
#include <limits>

#include "analysis/movers/movers.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "analysis/visibility/reach.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::array<FixedPoint, 3> corners_of(const Triangulation& plan, HalfEdgeId half) {
    return {plan.position(plan.origin(half)), plan.position(plan.head(half)),
            plan.position(plan.head(plan.next(half)))};
}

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

SolidRoom room_in(const Regions& regions, RegionId region, const Planes& real, const Plane& drawn_floor) {
    SolidRoom room{.floor = drawn_floor, .low = endless, .high = -endless, .is_door = true};
    for (const HalfEdgeId half : regions.triangles[region]) {
        for (const FixedPoint corner : corners_of(regions.triangulation, half)) {
            const double floor = drawn_floor.at(corner);
            room.low = std::min(room.low, floor);
            room.high = std::max(room.high, floor);
            if (real.ceiling.at(corner) > real.floor.at(corner)) room.is_door = false;
        }
    }
    return room;
}

// One bottomless pit or one needle must not set the height of the whole model.
void tame_extremes(const Regions& regions, SolidRooms& rooms) {
    constexpr double rare_share = 0.02, leeway = 256;
    struct Piece {
        double low, high, area;
    };
    std::vector<Piece> pieces;
    double total = 0;
    for (const RegionId id : rooms.of.ids()) {
        if (!rooms.of[id]) continue;
        Piece& piece = pieces.emplace_back(Piece{rooms.of[id]->low, rooms.of[id]->high, 0});
        for (const HalfEdgeId half : regions.triangles[id]) {
            piece.area += static_cast<double>(twice_area(corners_of(regions.triangulation, half)));
        }
        total += piece.area;
    }
    const auto first_common = [&](auto order, double Piece::*height) {
        std::ranges::stable_sort(pieces, order, height);
        double passed = 0;
        return *std::ranges::find_if(pieces, [&](Piece piece) {
            return (passed += piece.area) >= total * rare_share;
        }).*height;
    };
    const double lowest = first_common(std::less{}, &Piece::low) - leeway;
    const double highest = first_common(std::greater{}, &Piece::high) + leeway;
    rooms.low = endless;
    rooms.high = -endless;
    for (std::optional<SolidRoom>& room : rooms.of.rows) {
        if (!room) continue;
        room->low = std::clamp(room->low, lowest, highest);
        room->high = std::clamp(room->high, lowest, highest);
        rooms.low = std::min(rooms.low, room->low);
        rooms.high = std::max(rooms.high, room->high);
    }
}

std::optional<Bounds> bounds_of(const Regions& regions, const SolidRooms& rooms) {
    std::optional<Bounds> box;
    for (const Edge& edge : regions.edges) {
        if (!rooms.of[edge.front] && !rooms.of[edge.back]) continue;
        for (const PointId end : {edge.from, edge.to}) {
            const FixedPoint at = regions.triangulation.position(end);
            const auto [low, high] = box.value_or(Bounds{at, at});
            box = {{std::min(low.x, at.x), std::min(low.y, at.y)}, {std::max(high.x, at.x), std::max(high.y, at.y)}};
        }
    }
    return box;
}

}  // namespace

SolidRooms find_solid_rooms(const Level& level, const Regions& regions, const SolidOptions& options) {
    const Tricks tricks = find_tricks(level, regions);
    const ResolvedSectors resolved = resolve_sectors(level, find_planes(level, regions), {.tricks = &tricks});
    const Reach reach = find_reach(level, regions);
    const std::vector<bool> sinks = sinking_floors(level);

    SolidRooms rooms;
    for (const RegionId id : regions.regions.ids()) {
        const Region& region = regions.regions[id];
        if (!region.physical || (!options.all_rooms && reach.regions[id] == Access::none)) {
            rooms.of.add(std::nullopt);
            continue;
        }
        const SectorId sector = region.drawn.value_or(*region.physical);
        SolidRoom room = room_in(regions, id, resolved.planes[sector], resolved.sectors[sector].floor.plane);
        if (sinks[number(sector)]) room.is_door = false;
        rooms.of.add(room);
    }
    const std::optional<Bounds> box = bounds_of(regions, rooms);
    if (!box) throw Error(level.origin, "it has no floor to make a model of");
    rooms.bounds = *box;
    tame_extremes(regions, rooms);
    if (!options.all_rooms) {
        rooms.sectors_left_out = static_cast<std::size_t>(std::ranges::count(reach.sectors.rows, Access::none));
    }
    return rooms;
}

}  // namespace cleave::detail::inline print
