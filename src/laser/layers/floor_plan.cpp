#include "laser/layers/floor_plan.hpp"

#include <fmt/core.h>

#include "analysis/regions/sector_at.hpp"
#include "analysis/route/reach.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "laser/layers/bands.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline laser {
namespace {

// In millimetres. A taller stack looks out of proportion.
constexpr double max_default_height = 24;

BoundingBox window_of(const Bounds& crop) {
    return {to_units(crop.low), to_units(crop.high)};
}

Shape cropped(const Shape& shape, const std::optional<Bounds>& crop) {
    return crop ? intersection(shape, {window_of(*crop).ring()}) : shape;
}

struct AreaMoments {
    double area = 0;
    Vec2 moment;  // the area times the centroid
};

AreaMoments area_moments(const Regions& regions, RegionId region) {
    const Triangulation& mesh = regions.triangulation;
    AreaMoments moments;
    for (const HalfEdgeId half : regions.triangles[region]) {
        const Vec2 a = to_units(mesh.position(mesh.origin(half)));
        const Vec2 b = to_units(mesh.position(mesh.head(half)));
        const Vec2 c = to_units(mesh.position(mesh.head(mesh.next(half))));
        const double area = cross(b - a, c - a) / 2;
        moments.area += area;
        moments.moment = moments.moment + (a + b + c) * (area / 3);
    }
    return moments;
}

// The regions that are shown, each with the sector whose floor it shows, and each sector's floor with the area that
// they give it.
struct Floors {
    std::vector<std::pair<RegionId, SectorId>> shown;
    Table<SectorId, FloorSample> sectors;
    std::size_t dropped = 0;
};

Floors find_floors(const Level& level, const Regions& regions, const CutOptions& options) {
    const Reach reach = options.exact ? Reach{} : find_reach(level, regions);
    const Access needed = std::array{Access::none, Access::seen, Access::reached}[number(options.rooms)];
    const Tricks tricks = find_tricks(level, regions);
    const ResolvedSectors resolved = resolve_sectors(level, find_planes(level, regions), {.tricks = &tricks});
    const SectorPlanes& planes = resolved.planes;
    Floors floors;
    floors.sectors.rows.resize(level.sectors.size());
    std::vector<AreaMoments> sector_moments(level.sectors.size());
    std::vector<bool> out_of_reach(level.sectors.size());
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> physical = regions.regions[region].physical;
        if (!physical) continue;
        const SectorId sector = options.exact ? *physical : regions.regions[region].drawn.value_or(*physical);
        const AreaMoments moments = area_moments(regions, region);
        const double area = options.crop
                                ? signed_area(cropped(shape_of(polygon_of(regions, region)), bounds(*options.crop)))
                                : moments.area;
        if (area <= 0 || moments.area <= 0) continue;
        if (!options.exact) {
            const FixedPoint centroid = to_fixed(moments.moment * (1 / moments.area));
            const bool is_shut = planes[sector].ceiling.at(centroid) <= planes[sector].floor.at(centroid);
            if (is_shut && !reach.may_move[number(sector)]) continue;  // closed for good, so it counts as a wall
            if (reach.sectors[*physical] < needed) out_of_reach[number(*physical)] = true;
            if (reach.regions[region] < needed) continue;
        }
        floors.shown.emplace_back(region, sector);
        floors.sectors[sector].area += area;
        AreaMoments& total = sector_moments[number(sector)];
        total = {total.area + moments.area, total.moment + moments.moment};
        floors.sectors[sector].height =
            options.exact ? level.sectors[sector].floor
                          : resolved.sectors[sector].floor.plane.at(to_fixed(total.moment * (1 / total.area)));
    }
    floors.dropped = static_cast<std::size_t>(std::ranges::count(out_of_reach, true));
    return floors;
}

// `other_layers` is the number of layers that are not height bands.
std::vector<double> band_tops(std::span<const FloorSample> floors, std::size_t other_layers,
                              const CutOptions& options) {
    if (!options.heights.empty()) return given_bands(floors, options.heights);
    if (options.layers == 0) {
        const auto max_count = static_cast<std::size_t>(std::clamp(max_default_height / options.thickness, 5.0, 12.0));
        return choose_bands(floors, default_band_count(floors, max_count - other_layers), options.bands);
    }
    if (options.layers <= other_layers && !floors.empty()) {
        throw Error(fmt::format("this model needs at least {} layers", other_layers + 1));
    }
    return choose_bands(floors, options.layers - other_layers, options.bands);
}

// Greedily joins edges into paths, taking the straightest continuation, and drops collinear points.
Strokes chain_edges(const Regions& regions, const std::vector<EdgeId>& edges) {
    struct End {
        PointId at, other;
        std::size_t edge;
    };
    std::vector<End> ends;
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const Edge& edge = regions.edges[edges[index]];
        ends.push_back({edge.from, edge.to, index});
        ends.push_back({edge.to, edge.from, index});
    }
    std::ranges::stable_sort(ends, {}, &End::at);
    const auto position = [&](PointId point) { return regions.triangulation.position(point); };
    const auto direction_of = [&](const End& end) {
        return (to_units(position(end.other)) - to_units(position(end.at))).normalized();
    };

    std::vector<bool> drawn(edges.size());
    const auto next_edge = [&](const End& last) {
        const End* best = nullptr;
        // The middle of a fan would be searched once for each spoke, so there the paths end.
        constexpr std::size_t max_choices = 64;
        const auto choices = std::ranges::equal_range(ends, last.other, {}, &End::at);
        if (choices.size() > max_choices) return best;
        for (const End& end : choices) {
            if (drawn[end.edge]) continue;
            if (best == nullptr || dot(direction_of(end) - direction_of(*best), direction_of(last)) > 0) best = &end;
        }
        return best;
    };
    Strokes paths;
    const auto draw_from = [&](const End* end) {
        Stroke& path = paths.emplace_back(1, position(end->at));
        for (; end != nullptr; end = next_edge(*end)) {
            drawn[end->edge] = true;
            const FixedPoint next = position(end->other);
            if (path.size() > 1 && twice_area(widen(path[path.size() - 2]), widen(path.back()), widen(next)) == 0) {
                path.pop_back();
            }
            path.push_back(next);
        }
    };
    // A path has to end where an odd number of edges meet, so those are the places to start.
    for (const bool only_odd : {true, false}) {
        for (const End& end : ends) {
            if (drawn[end.edge]) continue;
            if (!only_odd || std::ranges::equal_range(ends, end.at, {}, &End::at).size() % 2 == 1) draw_from(&end);
        }
    }
    return paths;
}

Strokes cropped_paths(const Strokes& paths, const BoundingBox& window) {
    Strokes kept;
    for (const Stroke& path : paths) {
        for (std::size_t corner = 1; corner < path.size(); ++corner) {
            const Vec2 from = to_units(path[corner - 1]);
            const Vec2 to = to_units(path[corner]);
            const Interval inside = window.clip_segment(from, to);
            if (inside.is_empty()) continue;
            const FixedPoint start = to_fixed(from + (to - from) * inside.low);
            if (kept.empty() || kept.back().back() != start) kept.push_back({start});
            kept.back().push_back(to_fixed(from + (to - from) * inside.high));
        }
    }
    return kept;
}

}  // namespace

FloorPlan find_floor_plan(const Level& level, const CutOptions& options) {
    FloorPlan plan{.regions = find_regions(level),
                   .crop = options.crop ? std::optional(bounds(*options.crop)) : std::nullopt};
    Floors floors = find_floors(level, plan.regions, options);
    if (floors.shown.empty() && !options.exact && !options.crop) {
        // In some test and title maps every sector is closed.
        floors = find_floors(level, plan.regions, {.exact = true});
    }
    if (floors.shown.empty()) {
        throw Error(level.origin, options.crop ? "has no floor to show within the crop" : "has no floor to show");
    }
    plan.sectors_dropped = floors.dropped;

    const auto damages = [&](SectorId sector) {
        return options.damaging && special_of(level, level.sectors[sector]).value_or(SectorSpecial{}).damages;
    };
    std::vector<FloorSample> safe;
    std::vector<FloorSample> damaging;
    for (const SectorId sector : level.sectors.ids()) {
        if (floors.sectors[sector].area > 0) (damages(sector) ? damaging : safe).push_back(floors.sectors[sector]);
    }
    plan.has_damaging_band = !damaging.empty();
    plan.heights = distinct_floors(safe);
    plan.band_tops = given_bands(damaging, {});
    const std::size_t first = plan.band_tops.size();
    const std::vector<double> tops = band_tops(safe, first + (options.style == StackStyle::carved ? 1 : 0), options);
    plan.band_tops.insert(plan.band_tops.end(), tops.begin(), tops.end());

    plan.floors.rows.resize(plan.regions.regions.size());
    for (const auto& [region, sector] : floors.shown) {
        const double floor = floors.sectors[sector].height;
        const auto band = static_cast<std::size_t>(std::ranges::lower_bound(tops, floor) - tops.begin());
        plan.floors[region] = {damages(sector) ? 0 : first + band, floor, sector};
    }
    return plan;
}

Shape floors_in_bands(const FloorPlan& plan, std::size_t first, std::size_t end) {
    const Triangulation& mesh = plan.regions.triangulation;
    const auto has_floor_on_left = [&](HalfEdgeId half) {
        const std::size_t band = plan.floors[plan.regions.left_of[half]].band;
        return band >= first && band < end;
    };
    Shape shape;
    std::vector<bool> visited(mesh.halves().count);
    for (const Edge& edge : plan.regions.edges) {
        if (has_floor_on_left(edge.half) == has_floor_on_left(twin(edge.half))) continue;
        Ring ring;
        for (HalfEdgeId half = has_floor_on_left(edge.half) ? edge.half : twin(edge.half); !visited[number(half)];) {
            visited[number(half)] = true;
            ring.push_back(mesh.position(mesh.origin(half)));
            half = mesh.next(half);
            while (has_floor_on_left(twin(half))) half = mesh.next(twin(half));
        }
        if (!ring.empty()) shape.push_back(std::move(ring));
    }
    return cropped(shape, plan.crop);
}

std::vector<Strokes> sector_borders(const FloorPlan& plan, Engraving engraving) {
    const Regions& regions = plan.regions;
    std::vector<std::vector<EdgeId>> edges(plan.band_tops.size());
    for (const EdgeId id : regions.edges.ids()) {
        const Edge& edge = regions.edges[id];
        const FloorPlan::RegionFloor& front = plan.floors[edge.front];
        const FloorPlan::RegionFloor& back = plan.floors[edge.back];
        if (engraving == Engraving::none || front.band != back.band || front.band == FloorPlan::solid) continue;
        if (engraving == Engraving::steps && front.floor == back.floor) continue;
        if (front.sector != back.sector) edges[front.band].push_back(id);
    }
    std::vector<Strokes> borders;
    for (const std::vector<EdgeId>& of_band : edges) {
        borders.push_back(chain_edges(regions, of_band));
        if (plan.crop) borders.back() = cropped_paths(borders.back(), window_of(*plan.crop));
    }
    return borders;
}

}  // namespace cleave::detail::inline laser
