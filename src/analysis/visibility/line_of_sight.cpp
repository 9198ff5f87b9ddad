#include "analysis/visibility/line_of_sight.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "game/measures.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A little less than from the middle of the screen to its top.
constexpr double steepest_sight = 0.55;

// The lines of sight from one height that have cleared every floor and ceiling so far.
struct SlopeRange {
    double z = 0;
    double lowest = -steepest_sight, highest = steepest_sight;

    [[nodiscard]] bool is_open() const { return lowest < highest; }
    [[nodiscard]] bool meets(double height, double distance) const {
        return lowest * distance <= height - z && height - z <= highest * distance;
    }
    void pass_through(const Sector& sector, double entered, double left) {
        lowest = std::max({lowest, (sector.floor - z) / entered, (sector.floor - z) / left});
        highest = std::min({highest, (sector.ceiling - z) / entered, (sector.ceiling - z) / left});
    }
};

using SlopeRanges = std::array<SlopeRange, 4>;

// Follows a ray through the triangulation.
class SightTracer {
public:
    SightTracer(const Level& level, const Regions& regions, const Reach& reach, Vec2 from, Vec2 along)
        : level_(level), regions_(regions), reach_(reach), from_(from), along_(along) {}

    // The ray starts in the triangle on the left of `start`.
    void trace(HalfEdgeId start, SlopeRanges ranges, std::vector<Vantage>& found) const {
        constexpr int max_triangles = 512;
        const Triangulation& triangulation = regions_.triangulation;
        HalfEdgeId entry = entry_of(start);
        double entered = 1.0 / 64;
        for (int step = 0; step < max_triangles && std::ranges::any_of(ranges, &SlopeRange::is_open); ++step) {
            const Region& region = regions_.regions[regions_.left_of[entry]];
            if (!region.physical) return;
            const HalfEdgeId second = triangulation.next(entry);
            const HalfEdgeId exit = leftward(triangulation.head(second)) > 0 ? second : triangulation.next(second);
            const double left = std::max(entered, distance_to(exit));
            const Sector& drawn = level_.sectors[region.drawn.value_or(*region.physical)];
            if (reach_.regions[regions_.left_of[entry]] == Access::reached) {
                for (SlopeRange& range : ranges) range.pass_through(drawn, entered, entered);
                add_vantages(level_.sectors[*region.physical], ranges, entered, left, found);
            }
            for (SlopeRange& range : ranges) range.pass_through(drawn, entered, left);
            entry = twin(exit);
            entered = left;
        }
    }

private:
    // The middle of the stretch, which finds narrow places, its near end, and those of a few fixed distances that are
    // in it.
    void add_vantages(const Sector& sector, const SlopeRanges& ranges, double entered, double left,
                      std::vector<Vantage>& found) const {
        if (sector.ceiling - sector.floor < player_height) return;
        const double eye = eye_z(level_.game, sector.floor, sector.ceiling);
        for (const double distance :
             {(entered + left) / 2, entered + 2 * player_radius, 28.0, 56.0, 112.0, 192.0, 384.0, 768.0, 1536.0}) {
            const auto sees = [&](const SlopeRange& range) { return range.meets(eye, distance); };
            if (distance >= entered && distance <= left && std::ranges::any_of(ranges, sees))
                found.push_back({from_ + along_ * distance, from_, eye});
        }
    }

    // The side of the triangle through which the ray would have come in.
    [[nodiscard]] HalfEdgeId entry_of(HalfEdgeId half) const {
        const Triangulation& triangulation = regions_.triangulation;
        for (int turn = 0; turn < 2; ++turn, half = triangulation.next(half)) {
            if (leftward(triangulation.origin(half)) > 0 && leftward(triangulation.head(half)) <= 0) break;
        }
        return half;
    }

    [[nodiscard]] double leftward(PointId point) const {
        return cross(along_, to_units(regions_.triangulation.position(point)) - from_);
    }

    [[nodiscard]] double distance_to(HalfEdgeId half) const {
        const auto ahead = [&](PointId point) {
            return dot(along_, to_units(regions_.triangulation.position(point)) - from_);
        };
        const PointId from = regions_.triangulation.origin(half);
        const PointId to = regions_.triangulation.head(half);
        const double width = leftward(from) - leftward(to);
        return width == 0 ? ahead(from) : std::lerp(ahead(from), ahead(to), leftward(from) / width);
    }

    const Level& level_;
    const Regions& regions_;
    const Reach& reach_;
    Vec2 from_, along_;
};

// The directions between `right` and `left` that pass an edge, from the triangle on its left.
struct SightWedge {
    HalfEdgeId edge{};
    Vec2 right, left;
};

// A ray through each opening by which sight from a point first enters a place within reach. An even fan would miss a
// far window. It widens from triangle to triangle (Bungiu et al., 2014).
std::vector<Vec2> rays_into_reach(const Level& level, const Regions& regions, const Reach& reach, Vec2 point,
                                  HalfEdgeId start) {
    constexpr std::size_t max_wedges = 2048, max_rays = 48;
    const Triangulation& triangulation = regions.triangulation;
    const auto whole = [&](HalfEdgeId edge) {
        return SightWedge{edge, to_units(triangulation.position(triangulation.origin(edge))) - point,
                          to_units(triangulation.position(triangulation.head(edge))) - point};
    };
    std::vector<SightWedge> wedges = {whole(start), whole(triangulation.next(start)),
                                      whole(triangulation.next(triangulation.next(start)))};
    std::vector<Vec2> rays;
    for (std::size_t next = 0; next < std::min(wedges.size(), max_wedges) && rays.size() < max_rays; ++next) {
        const SightWedge wedge = wedges[next];
        const HalfEdgeId entry = twin(wedge.edge);
        const std::optional<SectorId> id = regions.regions[regions.left_of[entry]].drawn;
        if (cross(wedge.right, wedge.left) <= 0 || !id || level.sectors[*id].ceiling <= level.sectors[*id].floor)
            continue;
        if (reach.regions[regions.left_of[entry]] == Access::reached) {
            rays.push_back((wedge.right.normalized() + wedge.left.normalized()).normalized());
            continue;
        }
        for (const HalfEdgeId edge : {triangulation.next(entry), triangulation.next(triangulation.next(entry))}) {
            SightWedge part = whole(edge);
            if (cross(part.right, wedge.right) > 0) part.right = wedge.right;
            if (cross(part.left, wedge.left) < 0) part.left = wedge.left;
            wedges.push_back(part);
        }
    }
    return rays;
}

}  // namespace

std::vector<Vantage> find_vantages(const Level& level, const Regions& regions, const Reach& reach,
                                   const SightTarget& target) {
    constexpr int directions = 25;
    std::vector<Vantage> found;
    if (target.from == target.to) return found;
    const Vec2 along = (target.to - target.from).normalized();
    for (const double fraction : {0.5, 0.1, 0.9}) {
        const Vec2 point = target.from + (target.to - target.from) * fraction + along.right() * (1.0 / 16);
        if (std::max(std::abs(point.x), std::abs(point.y)) > max_coordinate) continue;
        const HalfEdgeId start = regions.triangulation.locate(to_fixed(point)).half;
        const std::optional<SectorId> id = regions.regions[regions.left_of[start]].physical;
        if (!id || reach.regions[regions.left_of[start]] == Access::none) continue;
        const Sector& sector = level.sectors[*id];
        const HeightSpan span{std::max(target.span.bottom, sector.floor), std::min(target.span.top, sector.ceiling)};
        if (span.empty()) continue;
        const auto at = [&](double rise) { return std::lerp(span.bottom, span.top, rise); };
        const SlopeRanges ranges = {
            {{at(0.05)}, {at(0.5)}, {at(0.95)}, {std::clamp(sector.floor + view_height, at(0.01), at(0.99))}}};
        std::vector<Vec2> rays;
        if (reach.regions[regions.left_of[start]] != Access::reached)
            rays = rays_into_reach(level, regions, reach, point, start);
        for (int turn = 0; turn < directions; ++turn)
            rays.push_back(along.rotated(direction(-std::numbers::pi * (turn + 0.5) / directions)));
        for (const Vec2 ray : rays) {
            if (cross(ray, along) > 0) SightTracer(level, regions, reach, point, ray).trace(start, ranges, found);
        }
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
