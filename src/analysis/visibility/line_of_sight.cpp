#include "analysis/visibility/line_of_sight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "game/measures.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline analysis {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

struct Ray {
    Vec2 from;
    double z = 0;
    Vec2 along;  // of length 1
};

// Follows a ray through the triangulation, narrowing the range of slopes that clear every floor and ceiling.
class SightTracer {
public:
    SightTracer(const Level& level, const Regions& regions, const Reach& reach)
        : level_(level), regions_(regions), reach_(reach) {}

    // The ray starts on `entry` and runs into the triangle on its left.
    [[nodiscard]] bool meets_an_eye(const Ray& ray, HalfEdgeId entry) const {
        constexpr int max_triangles = 512;
        constexpr double nearest = 1.0 / 64;
        const Triangulation& triangulation = regions_.triangulation;
        double lowest = -infinite;
        double highest = infinite;
        double entered = nearest;
        for (int step = 0; step < max_triangles; ++step) {
            const RegionId region = regions_.left_of[entry];
            const std::optional<SectorId> id = regions_.regions[region].physical;
            if (!id) return false;
            const HalfEdgeId second = triangulation.next(entry);
            const HalfEdgeId exit = leftward(ray, triangulation.head(second)) > 0 ? second : triangulation.next(second);
            const double left = std::max(entered, distance_to(ray, exit));
            const auto slopes = [&](double height) {
                return std::minmax({(height - ray.z) / entered, (height - ray.z) / left});
            };
            const Sector& sector = level_.sectors[*id];
            const bool may_move = reach_.may_move[number(*id)];
            if (!may_move) {
                lowest = std::max(lowest, slopes(sector.floor).second);
                highest = std::min(highest, slopes(sector.ceiling).first);
            }
            if (lowest >= highest) return false;
            const auto [least, most] = slopes(sector.floor + view_height);
            const bool is_in_range = least <= highest && most >= lowest;
            if (reach_.regions[region] == Access::reached && is_in_range) return true;
            entry = twin(exit);
            entered = left;
        }
        return true;
    }

private:
    [[nodiscard]] double leftward(const Ray& ray, PointId point) const {
        return cross(ray.along, to_units(regions_.triangulation.position(point)) - ray.from);
    }

    [[nodiscard]] double distance_to(const Ray& ray, HalfEdgeId half) const {
        const auto ahead = [&](PointId point) {
            return dot(ray.along, to_units(regions_.triangulation.position(point)) - ray.from);
        };
        const PointId from = regions_.triangulation.origin(half);
        const PointId to = regions_.triangulation.head(half);
        const double width = leftward(ray, from) - leftward(ray, to);
        return width == 0 ? ahead(from) : std::lerp(ahead(from), ahead(to), leftward(ray, from) / width);
    }

    const Level& level_;
    const Regions& regions_;
    const Reach& reach_;
};

bool is_seen_along(const SightTracer& tracer, const Triangulation& triangulation, HalfEdgeId half, HeightSpan span) {
    constexpr int directions = 24;
    const Vec2 from = to_units(triangulation.position(triangulation.origin(half)));
    const Vec2 to = to_units(triangulation.position(triangulation.head(half)));
    const double heading = (to - from).angle();
    for (int turn = 0; turn < directions; ++turn) {
        const double angle = heading + std::numbers::pi * (turn + 0.5) / directions;
        Ray ray{.along = direction(angle)};
        for (const double fraction : {0.1, 0.5, 0.9}) {
            ray.from = {std::lerp(from.x, to.x, fraction), std::lerp(from.y, to.y, fraction)};
            for (const double rise : {0.05, 0.5, 0.95}) {
                ray.z = std::lerp(span.bottom, span.top, rise);
                if (tracer.meets_an_eye(ray, half)) return true;
            }
        }
    }
    return false;
}

}  // namespace

bool is_in_sight(const Level& level, const Regions& regions, const Reach& reach, const ShownWall& wall) {
    const SightTracer tracer(level, regions, reach);
    return std::ranges::any_of(regions.of_line[wall.line], [&](const LineSpan& line_span) {
        const Access access = reach.regions[regions.beside(line_span, wall.facing)];
        if (access != Access::seen) return access == Access::reached;
        const HalfEdgeId half = regions.edges[line_span.edge].half;
        const HalfEdgeId facing_left = line_span.matching(wall.facing) == Facing::front ? twin(half) : half;
        return is_seen_along(tracer, regions.triangulation, facing_left, wall.span);
    });
}

}  // namespace cleave::detail::inline analysis
