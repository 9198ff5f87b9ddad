#include "mesh/faces/vertical_edges.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline mesh {
namespace {

// Slopes that are meant to meet miss by the rounding of their equations.
constexpr double same_height = 1. / 128;

template <class Visit>
void for_each_plane(const MeshSectors& resolved, SectorId sector, Visit visit) {
    const ResolvedSector& room = resolved.sectors[sector];
    visit(room.floor.plane);
    visit(room.ceiling.plane);
    if (room.has_sky) visit(resolved.tops[sector]);
    for (const ResolvedFloor3D& slab : room.floors_3d) {
        visit(slab.top.plane);
        visit(slab.bottom.plane);
    }
    if (const ResolvedSector* water = resolved.under_water_of(sector)) visit(water->floor.plane);
}

// As fractions of the way along, rising.
std::vector<double> crossings_of(std::span<const Plane> planes, FixedPoint from, FixedPoint to) {
    std::vector<double> found;
    for (std::size_t first = 0; first < planes.size(); ++first) {
        for (const Plane& second : planes.first(first)) {
            const double at_start = planes[first].at(from) - second.at(from);
            const double at_end = planes[first].at(to) - second.at(to);
            if (std::min(at_start, at_end) < -same_height && std::max(at_start, at_end) > same_height) {
                found.push_back(at_start / (at_start - at_end));
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

Posts::Posts(const Regions& regions, const MeshSectors& resolved) {
    positions_.rows.reserve(regions.triangulation.point_count());
    for (const PointId point : IdRange<PointId>{regions.triangulation.point_count()})
        positions_.add(regions.triangulation.position(point));
    for (const SectorId sector : resolved.sectors.ids()) {
        for_each_plane(resolved, sector, [&](const Plane& plane) { has_slopes_ |= !plane.is_level(); });
    }

    Meetings meetings;
    meetings.reserve(std::size_t{2} * regions.edges.size());
    for (const Edge& edge : regions.edges) {
        if (const auto sector = resolved.seen_in[edge.front]) meetings.emplace_back(edge.from, *sector);
        if (const auto sector = resolved.seen_in[edge.back]) meetings.emplace_back(edge.to, *sector);
        if (has_slopes_) add_crossings(edge, resolved, meetings);
    }
    const Groups<PointId, SectorId> sectors(positions_.size(), meetings);

    std::vector<Groups<PointId, double>::Member> heights;
    heights.reserve(2 * meetings.size());
    std::vector<double> here;
    for (const PointId post : positions_.ids()) {
        here.clear();
        for (const SectorId sector : sectors[post]) {
            for_each_plane(resolved, sector, [&](const Plane& plane) { here.push_back(plane.at(positions_[post])); });
        }
        std::ranges::sort(here);
        for (std::size_t at = 0; at < here.size(); ++at) {
            if (at == 0 || here[at] - here[at - 1] > (has_slopes_ ? same_height : 0))
                heights.emplace_back(post, here[at]);
        }
    }
    heights_ = {positions_.size(), heights};
}

void Posts::add_crossings(const Edge& edge, const MeshSectors& resolved, Meetings& meetings) {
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
    std::vector<PointId> posts;
    for (const double along : crossings_of(planes, from, to)) {
        const FixedPoint at{to_fixed(std::lerp(to_units(from.x), to_units(to.x), along)),
                            to_fixed(std::lerp(to_units(from.y), to_units(to.y), along))};
        if (at == to || at == (posts.empty() ? from : positions_[posts.back()])) continue;
        posts.push_back(positions_.add(at));
        for (const SectorId sector : sectors) meetings.emplace_back(posts.back(), sector);
    }
    if (posts.empty()) return;
    crossings_[{edge.to, edge.from}] = {posts.rbegin(), posts.rend()};
    crossings_[{edge.from, edge.to}] = std::move(posts);
}

// Of heights that count as one, the lowest was kept.
double Posts::settled(PointId post, double height) const {
    const std::span<const double> all = heights_[post];
    const auto above = std::ranges::upper_bound(all, height);
    return above == all.begin() ? height : *std::prev(above);
}

std::span<const double> Posts::cuts(PointId post, double bottom, double top) const {
    const std::span<const double> all = heights_[post];
    return {std::ranges::lower_bound(all, bottom), std::ranges::upper_bound(all, top)};
}

std::span<const PointId> Posts::between(PointId from, PointId to) const {
    const auto found = crossings_.find({from, to});
    return found == crossings_.end() ? std::span<const PointId>() : found->second;
}

}  // namespace cleave::detail::inline mesh
