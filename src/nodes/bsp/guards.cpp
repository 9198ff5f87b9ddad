#include "nodes/bsp/guards.hpp"

#include <algorithm>
#include <set>

#include "analysis/regions/regions.hpp"
#include "level/polyobjects.hpp"
#include "nodes/bsp/costs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

Position mean_of(const std::vector<Position>& corners) {
    Position sum{0, 0};
    for (const Position corner : corners) sum = {sum.x + corner.x, sum.y + corner.y};
    return {sum.x / static_cast<double>(corners.size()), sum.y / static_cast<double>(corners.size())};
}

// A line through a convex shape parts its corners, so it cuts a spoke unless it runs through the hub. Three hubs that
// are not in line leave no way through.
void add_spokes(const std::vector<Position>& corners, Pieces& pieces) {
    const Position centre = mean_of(corners);
    for (std::size_t third = 0; third < 3; ++third) {
        const Position toward = corners[third * corners.size() / 3];
        const Position hub{(centre.x + toward.x) / 2, (centre.y + toward.y) / 2};
        for (const Position corner : corners) {
            Piece& spoke = pieces.emplace_back(Piece{.cut_cost = guard_cut_cost, .segs = 0, .kind = PieceKind::guard});
            spoke.start_at({}, hub);
            spoke.end_at({}, corner);
        }
    }
}

std::vector<Position> corners_at_start(const Level& level, const Polyobject& object) {
    const Position start = position_of(object.start);
    const Position anchor = position_of(object.anchor);
    std::vector<Position> corners;
    for (const LineId id : object.lines) {
        for (const VertexId end : {level.lines[id].from, level.lines[id].to}) {
            const Position drawn = position_of(level.vertices[end]);
            corners.push_back({std::clamp<double>(drawn.x + start.x - anchor.x, INT16_MIN, INT16_MAX),
                               std::clamp<double>(drawn.y + start.y - anchor.y, INT16_MIN, INT16_MAX)});
        }
    }
    return corners;
}

// Nothing unless the region can be one leaf.
std::vector<Position> convex_corners(const Plan& plan, const Polygon& polygon) {
    const Ring& ring = polygon.outline;
    if (!polygon.holes.empty()) return {};
    std::vector<Position> corners;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const WidePoint before = widen(ring[index]);
        const WidePoint corner = widen(ring[(index + 1) % ring.size()]);
        const WidePoint after = widen(ring[(index + 2) % ring.size()]);
        const double dent = -static_cast<double>(twice_area(before, corner, after)) / fixed_one / fixed_one;
        if (dent > plan.tolerance() * units_between(before, after)) return {};
        corners.push_back(position_of(ring[index]));
    }
    return corners;
}

}  // namespace

void add_polyobject_guards(const Plan& plan, LazyRegions& lazy_regions, Pieces& pieces) {
    const std::vector<Polyobject> objects = find_polyobjects(plan.level());
    if (objects.empty()) return;
    const Regions& regions = lazy_regions.get();
    std::set<RegionId> seen = {RegionId::outside};
    for (const Polyobject& object : objects) {
        const std::vector<Position> corners = corners_at_start(plan.level(), object);
        const RegionId region = regions.at(rounded(mean_of(corners)));
        const std::vector<Position> cell =
            seen.insert(region).second ? convex_corners(plan, polygon_of(regions, region)) : std::vector<Position>{};
        add_spokes(cell.empty() ? corners : cell, pieces);
    }
}

}  // namespace cleave::detail::inline nodes::bsp
