// Sutherland-Hodgman clipping of the map's bounding box by half-planes.
#include "nodes/bsp/finish/close_cell.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace cleave::detail::inline nodes::bsp {
namespace {

// One side of a convex polygon. It ends where the next starts.
struct Border {
    ExactPoint start;
    DivlineId divline;
    Facing facing;
};
using CellOutline = std::vector<Border>;

CellOutline whole_map(const PartitionGeometry& geometry) {
    constexpr int clearance = 8;  // so that a cell at the map's edge has an area
    const auto line = [&](Axis axis, Fixed limit, int outward) {
        return geometry.axis_line(axis, std::clamp<int>(limit / fixed_one + outward * clearance, INT16_MIN, INT16_MAX));
    };
    const DivlineId west = line(Axis::north, geometry.extent().low.x, -1);
    const DivlineId north = line(Axis::east, geometry.extent().high.y, 1);
    const DivlineId east = line(Axis::north, geometry.extent().high.x, 1);
    const DivlineId south = line(Axis::east, geometry.extent().low.y, -1);
    return {{ExactPoint::of(south, west), west, Facing::front},
            {ExactPoint::of(west, north), north, Facing::front},
            {ExactPoint::of(north, east), east, Facing::back},
            {ExactPoint::of(east, south), south, Facing::back}};
}

// The part on the right of the divline, as `facing` runs along it. It may have no area, but is never empty.
CellOutline clipped(const PartitionGeometry& geometry, const CellOutline& polygon, DivlineId id, Facing facing) {
    const Divline divline = geometry.divline(id);
    const auto outwardness = [&](const Border& border) {
        const auto side =
            static_cast<int>(geometry.side_of_point(divline, border.start, geometry.position(border.start)));
        return facing == Facing::front ? side : -side;
    };
    CellOutline kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Border& border = polygon[index];
        const int from = outwardness(border);
        const int to = outwardness(polygon[(index + 1) % polygon.size()]);
        if (from < 0 || (from == 0 && to <= 0)) kept.push_back(border);
        if (from <= 0 && to > 0)
            kept.push_back({from == 0 ? border.start : ExactPoint::of(border.divline, id), id, facing});
        if (from > 0 && to < 0) kept.push_back({ExactPoint::of(border.divline, id), border.divline, border.facing});
    }
    return kept.empty() ? polygon : kept;
}

CellOutline cell_of(const PartitionGeometry& geometry, std::span<const LeafSeg> segs, const Ancestor* ancestors) {
    // From the root down, so that a border gets the first partition that made it, as the cell across it does.
    std::vector<const Ancestor*> path;
    for (; ancestors != nullptr; ancestors = ancestors->parent) path.push_back(ancestors);
    CellOutline cell = whole_map(geometry);
    for (; !path.empty(); path.pop_back()) {
        cell = clipped(geometry, cell, path.back()->divline,
                       path.back()->side == LineSide::right ? Facing::front : Facing::back);
    }
    for (const LeafSeg& seg : segs) cell = clipped(geometry, cell, seg.divline, seg.facing);
    return cell;
}

struct Placed {
    std::size_t border;
    double along;
    LeafSeg seg;
};

Placed place_on_border(const PartitionGeometry& geometry, const CellOutline& cell, const LeafSeg& seg) {
    const Divline own = geometry.divline(seg.divline);
    Placed best{.border = 0, .along = 0, .seg = seg};
    double least_error = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < cell.size(); ++index) {
        const Divline divline = geometry.divline(cell[index].divline);
        const double distance =
            (std::abs(divline.cross(to_units(seg.from))) + std::abs(divline.cross(to_units(seg.to)))) / divline.length;
        const bool same_way = (own.dx * divline.dx + own.dy * divline.dy > 0) == (seg.facing == cell[index].facing);
        const double error = distance + (same_way ? 0 : 1);
        if (error >= least_error) continue;
        least_error = error;
        best.border = index;
        best.along = divline.along(to_units(seg.from)) * (cell[index].facing == Facing::front ? 1 : -1);
    }
    return best;
}

// Snaps `point` to the first end of a seg that is within the tolerance.
FixedPoint welded(const PartitionGeometry& geometry, FixedPoint point, std::span<const LeafSeg> segs) {
    const double reach = geometry.tolerance() * fixed_one;
    for (const LeafSeg& seg : reach > 0 ? segs : std::span<const LeafSeg>{}) {
        for (const FixedPoint end : {seg.from, seg.to}) {
            const auto apart = [](double one, double other) { return std::abs(one - other); };
            if (std::max(apart(end.x, point.x), apart(end.y, point.y)) < reach) return end;
        }
    }
    return point;
}

}  // namespace

std::vector<LeafSeg> close_cell(const PartitionGeometry& geometry, std::span<const LeafSeg> segs,
                                const Ancestor* ancestors) {
    const CellOutline cell = cell_of(geometry, segs, ancestors);
    std::vector<Placed> placed;
    for (LeafSeg seg : segs) {
        seg.from = welded(geometry, seg.from, segs);
        seg.to = welded(geometry, seg.to, segs);
        placed.push_back(place_on_border(geometry, cell, seg));
    }
    std::ranges::stable_sort(placed, {}, [](const Placed& each) { return std::tie(each.border, each.along); });

    // Where segs overlap, the miniseg between them runs backward. That adds no area, and every line keeps its segs.
    std::vector<LeafSeg> loop;
    auto next = placed.begin();
    for (std::size_t index = 0; index < cell.size(); ++index) {
        LeafSeg gap{.from = welded(geometry, geometry.rounded_position(cell[index].start), segs),
                    .divline = cell[index].divline};
        loop.push_back(gap);
        for (; next != placed.end() && next->border == index; ++next) {
            loop.push_back(next->seg);
            gap.from = next->seg.to;
            loop.push_back(gap);
        }
    }
    for (std::size_t index = 0; index < loop.size(); ++index) loop[index].to = loop[(index + 1) % loop.size()].from;
    std::erase_if(loop, [](const LeafSeg& seg) { return !seg.is_real && seg.is_collapsed(); });
    return loop;
}

}  // namespace cleave::detail::inline nodes::bsp
