#include "nodes/bsp/polyobject_guards.hpp"

#include <algorithm>
#include <set>

#include "analysis/regions/regions.hpp"
#include "level/polyobjects.hpp"
#include "nodes/bsp/pick/costs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

Vec2 mean_of(const std::vector<Vec2>& corners) {
    Vec2 sum{0, 0};
    for (const Vec2 corner : corners) sum = {sum.x + corner.x, sum.y + corner.y};
    return {sum.x / static_cast<double>(corners.size()), sum.y / static_cast<double>(corners.size())};
}

// A line through a convex shape separates its corners, so it cuts a spoke unless it runs through the hub. No line runs
// through all of three hubs that are not collinear.
void add_spokes(const std::vector<Vec2>& corners, BuildSegs& segs) {
    const Vec2 centre = mean_of(corners);
    for (std::size_t third = 0; third < 3; ++third) {
        const Vec2 toward = corners[third * corners.size() / 3];
        const Vec2 hub{(centre.x + toward.x) / 2, (centre.y + toward.y) / 2};
        for (const Vec2 corner : corners) {
            BuildSeg& spoke =
                segs.emplace_back(BuildSeg{.split_cost = guard_split_cost, .real_segs = 0, .kind = SegKind::guard});
            spoke.start_at({}, hub);
            spoke.end_at({}, corner);
        }
    }
}

std::vector<Vec2> corners_at_start(const Level& level, const Polyobject& object) {
    const Vec2 start = to_units(object.start);
    const Vec2 anchor = to_units(object.anchor);
    std::vector<Vec2> corners;
    for (const LineId id : object.lines) {
        for (const VertexId end : {level.lines[id].from, level.lines[id].to}) {
            const Vec2 drawn = to_units(level.vertices[end]);
            corners.push_back({std::clamp<double>(drawn.x + start.x - anchor.x, INT16_MIN, INT16_MAX),
                               std::clamp<double>(drawn.y + start.y - anchor.y, INT16_MIN, INT16_MAX)});
        }
    }
    return corners;
}

// Nothing unless the region can be one subsector.
std::vector<Vec2> convex_corners(const PartitionGeometry& geometry, const Polygon& polygon) {
    const Ring& ring = polygon.outline;
    if (!polygon.holes.empty()) return {};
    std::vector<Vec2> corners;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const WidePoint before = widen(ring[index]);
        const WidePoint corner = widen(ring[(index + 1) % ring.size()]);
        const WidePoint after = widen(ring[(index + 2) % ring.size()]);
        const double dent = -static_cast<double>(twice_area(before, corner, after)) / fixed_one / fixed_one;
        if (dent > geometry.tolerance() * units_between(before, after)) return {};
        corners.push_back(to_units(ring[index]));
    }
    return corners;
}

// All that stands in those cells counts, so they are found first, and then the regions over the whole of each.
const Regions& regions_of_start_cells(const Level& level, std::span<const Polyobject> objects, LazyRegions& regions) {
    std::vector<Bounds> boxes;
    for (const Polyobject& object : objects) {
        const FixedPoint centre = to_fixed(mean_of(corners_at_start(level, object)));
        boxes.push_back({centre, centre});
    }
    const Regions& at_centres = regions.within(boxes);
    std::set<RegionId> seen = {RegionId::outside};
    for (Bounds& box : boxes) {
        const RegionId cell = at_centres.at(box.low);
        if (!seen.insert(cell).second) continue;
        for (const FixedPoint corner : polygon_of(at_centres, cell).outline) box = bounds_union(box, {corner, corner});
    }
    return regions.within(boxes);
}

}  // namespace

void add_polyobject_guards(const PartitionGeometry& geometry, LazyRegions& lazy_regions, BuildSegs& segs) {
    const std::vector<Polyobject> objects = find_polyobjects(geometry.level());
    if (objects.empty()) return;
    const Regions& regions = regions_of_start_cells(geometry.level(), objects, lazy_regions);
    std::set<RegionId> seen = {RegionId::outside};
    for (const Polyobject& object : objects) {
        const std::vector<Vec2> corners = corners_at_start(geometry.level(), object);
        const RegionId region = regions.at(to_fixed(mean_of(corners)));
        const std::vector<Vec2> cell =
            seen.insert(region).second ? convex_corners(geometry, polygon_of(regions, region)) : std::vector<Vec2>{};
        add_spokes(cell.empty() ? corners : cell, segs);
    }
}

}  // namespace cleave::detail::inline nodes::bsp
