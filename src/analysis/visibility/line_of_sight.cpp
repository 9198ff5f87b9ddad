#include "analysis/visibility/line_of_sight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "game/measures.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline analysis {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

struct Ray {
    Vec2 from;
    double z = 0;
    Vec2 along;  // of length 1
};

// Follows a ray through the plan's triangles, narrowing the range of slopes that clear every floor and ceiling.
class Tracer {
public:
    Tracer(const Level& level, const Regions& regions, const Reach& reach)
        : level_(level), regions_(regions), reach_(reach) {}

    // The ray starts on `entry` and runs into the triangle on its left.
    [[nodiscard]] bool meets_an_eye(const Ray& ray, HalfEdgeId entry) const {
        constexpr int max_triangles = 512;
        constexpr double nearest = 1.0 / 64;
        const Triangulation& plan = regions_.plan;
        double lowest = -endless;
        double highest = endless;
        double entered = nearest;
        for (int step = 0; step < max_triangles; ++step) {
            const RegionId region = regions_.left_of[entry];
            const std::optional<SectorId> id = regions_.regions[region].physical;
            if (!id) return false;
            const HalfEdgeId second = plan.next(entry);
            const HalfEdgeId exit = leftward(ray, plan.head(second)) > 0 ? second : plan.next(second);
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
            const auto [least, most] = slopes(sector.floor + standing_eye);
            const bool is_in_range = least <= highest && most >= lowest;
            if (reach_.regions[region] == Access::reached && is_in_range) return true;
            entry = twin(exit);
            entered = left;
        }
        return true;
    }

private:
    [[nodiscard]] double leftward(const Ray& ray, PointId point) const {
        return cross(ray.along, to_units(regions_.plan.position(point)) - ray.from);
    }

    [[nodiscard]] double distance_to(const Ray& ray, HalfEdgeId half) const {
        const auto ahead = [&](PointId point) {
            return dot(ray.along, to_units(regions_.plan.position(point)) - ray.from);
        };
        const PointId from = regions_.plan.origin(half);
        const PointId to = regions_.plan.head(half);
        const double width = leftward(ray, from) - leftward(ray, to);
        return width == 0 ? ahead(from) : std::lerp(ahead(from), ahead(to), leftward(ray, from) / width);
    }

    const Level& level_;
    const Regions& regions_;
    const Reach& reach_;
};

bool is_seen_along(const Tracer& tracer, const Triangulation& plan, HalfEdgeId half, HeightSpan span) {
    constexpr int directions = 24;
    const Vec2 from = to_units(plan.position(plan.origin(half)));
    const Vec2 to = to_units(plan.position(plan.head(half)));
    const double heading = (to - from).angle();
    for (int turn = 0; turn < directions; ++turn) {
        const double angle = heading + std::numbers::pi * (turn + 0.5) / directions;
        Ray ray{.along = direction(angle)};
        for (const double share : {0.1, 0.5, 0.9}) {
            ray.from = {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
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
    const Tracer tracer(level, regions, reach);
    return std::ranges::any_of(regions.of_line[wall.line], [&](const Stretch& stretch) {
        const Access access = reach.regions[regions.beside(stretch, wall.facing)];
        if (access != Access::seen) return access == Access::reached;
        const HalfEdgeId half = regions.edges[stretch.edge].half;
        const HalfEdgeId facing_left = stretch.matching(wall.facing) == Facing::front ? twin(half) : half;
        return is_seen_along(tracer, regions.plan, facing_left, wall.span);
    });
}

}  // namespace cleave::detail::inline analysis
