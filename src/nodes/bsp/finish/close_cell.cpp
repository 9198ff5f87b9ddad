#include "nodes/bsp/finish/close_cell.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace cleave::detail::inline nodes::bsp {
namespace {

// One side of a convex polygon. It ends where the next starts.
struct Border {
    Point start;
    RayId ray;
    Facing facing;
};
using CellOutline = std::vector<Border>;

CellOutline whole_map(const Plan& plan) {
    constexpr int clearance = 8;  // so that a cell on the map's rim has an area
    const auto line = [&](Axis axis, Fixed edge, int outward) {
        return plan.axis_line(axis, std::clamp<int>(edge / fixed_one + outward * clearance, INT16_MIN, INT16_MAX));
    };
    const RayId west = line(Axis::north, plan.extent().low.x, -1);
    const RayId north = line(Axis::east, plan.extent().high.y, 1);
    const RayId east = line(Axis::north, plan.extent().high.x, 1);
    const RayId south = line(Axis::east, plan.extent().low.y, -1);
    return {{Point::of(south, west), west, Facing::front},
            {Point::of(west, north), north, Facing::front},
            {Point::of(north, east), east, Facing::back},
            {Point::of(east, south), south, Facing::back}};
}

// The part on the right of the ray, as `facing` runs along it. It may have no area, but is never empty.
CellOutline clipped(const Plan& plan, const CellOutline& polygon, RayId id, Facing facing) {
    const Ray ray = plan.ray(id);
    const auto outwardness = [&](const Border& border) {
        const auto hand = static_cast<int>(plan.hand(ray, border.start, plan.position(border.start)));
        return facing == Facing::front ? hand : -hand;
    };
    CellOutline kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Border& border = polygon[index];
        const int from = outwardness(border);
        const int to = outwardness(polygon[(index + 1) % polygon.size()]);
        if (from < 0 || (from == 0 && to <= 0)) kept.push_back(border);
        if (from <= 0 && to > 0) kept.push_back({from == 0 ? border.start : Point::of(border.ray, id), id, facing});
        if (from > 0 && to < 0) kept.push_back({Point::of(border.ray, id), border.ray, border.facing});
    }
    return kept.empty() ? polygon : kept;
}

CellOutline cell_of(const Plan& plan, std::span<const Edge> segs, const Ancestor* ancestors) {
    // From the root down: a border keeps the name of the partition that first made it, as its far side does.
    std::vector<const Ancestor*> path;
    for (; ancestors != nullptr; ancestors = ancestors->parent) path.push_back(ancestors);
    CellOutline cell = whole_map(plan);
    for (; !path.empty(); path.pop_back()) {
        cell = clipped(plan, cell, path.back()->ray, path.back()->hand == Hand::right ? Facing::front : Facing::back);
    }
    for (const Edge& seg : segs) cell = clipped(plan, cell, seg.ray, seg.facing);
    return cell;
}

struct Placed {
    std::size_t border;
    double along;
    Edge seg;
};

Placed place_on_border(const Plan& plan, const CellOutline& cell, const Edge& seg) {
    const Ray own = plan.ray(seg.ray);
    Placed best{.border = 0, .along = 0, .seg = seg};
    double least_misfit = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < cell.size(); ++index) {
        const Ray ray = plan.ray(cell[index].ray);
        const double distance =
            (std::abs(ray.leftness(to_units(seg.from))) + std::abs(ray.leftness(to_units(seg.to)))) / ray.length;
        const bool same_way = (own.dx * ray.dx + own.dy * ray.dy > 0) == (seg.facing == cell[index].facing);
        const double misfit = distance + (same_way ? 0 : 1);
        if (misfit >= least_misfit) continue;
        least_misfit = misfit;
        best.border = index;
        best.along = ray.along(to_units(seg.from)) * (cell[index].facing == Facing::front ? 1 : -1);
    }
    return best;
}

// The first of the segs' ends that is within the tolerance of `point` stands for it.
FixedPoint welded(const Plan& plan, FixedPoint point, std::span<const Edge> segs) {
    const double reach = plan.tolerance() * fixed_one;
    for (const Edge& seg : reach > 0 ? segs : std::span<const Edge>{}) {
        for (const FixedPoint end : {seg.from, seg.to}) {
            const auto apart = [](double one, double other) { return std::abs(one - other); };
            if (std::max(apart(end.x, point.x), apart(end.y, point.y)) < reach) return end;
        }
    }
    return point;
}

}  // namespace

std::vector<Edge> close_cell(const Plan& plan, std::span<const Edge> segs, const Ancestor* ancestors) {
    const CellOutline cell = cell_of(plan, segs, ancestors);
    std::vector<Placed> placed;
    for (Edge seg : segs) {
        seg.from = welded(plan, seg.from, segs);
        seg.to = welded(plan, seg.to, segs);
        placed.push_back(place_on_border(plan, cell, seg));
    }
    std::ranges::stable_sort(placed, {}, [](const Placed& each) { return std::tie(each.border, each.along); });

    // Where segs overlap, the miniseg between them runs backward. That adds no area, and every line keeps its segs.
    std::vector<Edge> loop;
    auto next = placed.begin();
    for (std::size_t index = 0; index < cell.size(); ++index) {
        Edge gap{.from = welded(plan, plan.rounded_position(cell[index].start), segs), .ray = cell[index].ray};
        loop.push_back(gap);
        for (; next != placed.end() && next->border == index; ++next) {
            loop.push_back(next->seg);
            gap.from = next->seg.to;
            loop.push_back(gap);
        }
    }
    for (std::size_t index = 0; index < loop.size(); ++index) loop[index].to = loop[(index + 1) % loop.size()].from;
    std::erase_if(loop, [](const Edge& edge) { return !edge.is_real && edge.is_collapsed(); });
    return loop;
}

}  // namespace cleave::detail::inline nodes::bsp
