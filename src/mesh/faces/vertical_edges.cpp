#include "mesh/faces/vertical_edges.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline mesh {
namespace {

// Slopes that are meant to meet miss by the rounding of their equations.
constexpr double height_epsilon = 1. / 128;

template <class Visit>
void for_each_plane(const MeshSectors& resolved, SectorId sector, Visit visit) {
    const ResolvedSector& resolved_sector = resolved.sectors[sector];
    visit(resolved_sector.floor.plane);
    visit(resolved_sector.ceiling.plane);
    if (resolved_sector.has_sky) visit(resolved.tops[sector]);
    for (const ResolvedFloor3D& floor_3d : resolved_sector.floors_3d) {
        visit(floor_3d.top.plane);
        visit(floor_3d.bottom.plane);
    }
    if (const ResolvedSector* water = resolved.under_water_of(sector)) visit(water->floor.plane);
}

// As fractions of the distance from `from` to `to`, ascending.
std::vector<double> crossings_of(std::span<const Plane> planes, FixedPoint from, FixedPoint to) {
    std::vector<double> found;
    for (std::size_t first = 0; first < planes.size(); ++first) {
        for (const Plane& second : planes.first(first)) {
            const double at_start = planes[first].at(from) - second.at(from);
            const double at_end = planes[first].at(to) - second.at(to);
            if (std::min(at_start, at_end) < -height_epsilon && std::max(at_start, at_end) > height_epsilon) {
                found.push_back(at_start / (at_start - at_end));
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

VerticalEdges::VerticalEdges(const Regions& regions, const MeshSectors& resolved) {
    positions_.rows.reserve(regions.triangulation.point_count());
    for (const PointId point : IdRange<PointId>{regions.triangulation.point_count()})
        positions_.add(regions.triangulation.position(point));
    for (const SectorId sector : resolved.sectors.ids()) {
        for_each_plane(resolved, sector, [&](const Plane& plane) { has_slopes_ |= !plane.is_level(); });
    }

    PointSectors point_sectors;
    point_sectors.reserve(std::size_t{2} * regions.edges.size());
    for (const Edge& edge : regions.edges) {
        if (const auto sector = resolved.seen_in[edge.front]) point_sectors.emplace_back(edge.from, *sector);
        if (const auto sector = resolved.seen_in[edge.back]) point_sectors.emplace_back(edge.to, *sector);
        if (has_slopes_) add_crossings(edge, resolved, point_sectors);
    }
    const Groups<PointId, SectorId> sectors(positions_.size(), point_sectors);

    std::vector<Groups<PointId, double>::Member> heights;
    heights.reserve(2 * point_sectors.size());
    std::vector<double> here;
    for (const PointId point : positions_.ids()) {
        here.clear();
        for (const SectorId sector : sectors[point]) {
            for_each_plane(resolved, sector, [&](const Plane& plane) { here.push_back(plane.at(positions_[point])); });
        }
        std::ranges::sort(here);
        for (std::size_t at = 0; at < here.size(); ++at) {
            if (at == 0 || here[at] - here[at - 1] > (has_slopes_ ? height_epsilon : 0))
                heights.emplace_back(point, here[at]);
        }
    }
    heights_ = {positions_.size(), heights};
}

void VerticalEdges::add_crossings(const Edge& edge, const MeshSectors& resolved, PointSectors& point_sectors) {
    std::vector<SectorId> sectors;
    std::vector<Plane> planes;
    for (const Facing facing : both_facings) {
        if (const auto sector = resolved.seen_in[edge.region(facing)]) sectors.push_back(*sector);
    }
    for (const SectorId sector : sectors)
        for_each_plane(resolved, sector, [&](const Plane& plane) { planes.push_back(plane); });
    if (std::ranges::all_of(planes, &Plane::is_level)) return;

    const FixedPoint from = positions_[edge.from];
    const FixedPoint to = positions_[edge.to];
    std::vector<PointId> points;
    for (const double along : crossings_of(planes, from, to)) {
        const FixedPoint at = point_along({from, to}, along);
        if (at == to || at == (points.empty() ? from : positions_[points.back()])) continue;
        points.push_back(positions_.add(at));
        for (const SectorId sector : sectors) point_sectors.emplace_back(points.back(), sector);
    }
    if (points.empty()) return;
    crossings_[{edge.to, edge.from}] = {points.rbegin(), points.rend()};
    crossings_[{edge.from, edge.to}] = std::move(points);
}

// Of nearly equal heights, the lowest was kept.
double VerticalEdges::snapped(PointId point, double height) const {
    const std::span<const double> all = heights_[point];
    const auto above = std::ranges::upper_bound(all, height);
    return above == all.begin() ? height : *std::prev(above);
}

std::span<const double> VerticalEdges::cuts(PointId point, double bottom, double top) const {
    const std::span<const double> all = heights_[point];
    // Counting a few is quicker than searching, whose branches cannot be predicted.
    constexpr std::size_t few = 16;
    if (all.size() <= few) {
        std::size_t below = 0, end = 0;
        for (const double height : all) {
            below += std::size_t{height < bottom};
            end += std::size_t{height <= top};
        }
        return all.first(end).subspan(below);
    }
    return {std::ranges::lower_bound(all, bottom), std::ranges::upper_bound(all, top)};
}

std::span<const PointId> VerticalEdges::between(PointId from, PointId to) const {
    if (!has_crossings()) return {};
    const auto found = crossings_.find({from, to});
    return found == crossings_.end() ? std::span<const PointId>() : found->second;
}

}  // namespace cleave::detail::inline mesh
