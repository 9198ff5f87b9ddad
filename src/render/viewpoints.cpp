#include "render/viewpoints.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/things/spawned_things.hpp"
#include "game/measures.hpp"
#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "nodes/locate.hpp"

namespace cleave::detail::inline render {
namespace {

constexpr double step_back = 8, max_step_back = 160;

FixedPoint moved_along(FixedPoint from, double angle, double distance) {
    const auto within_map = [](double units) { return to_fixed(std::clamp(units, -max_coordinate, max_coordinate)); };
    return {within_map(to_units(from.x) + distance * trig::cos(angle)),
            within_map(to_units(from.y) + distance * trig::sin(angle))};
}

bool player_fits(const RenderLevel& render_level, FixedPoint at) {
    if (render_level.subsectors.empty() || is_in_void(render_level, at)) return false;
    const OptionalId<SectorId> sector = render_level.subsectors[subsector_at(*render_level.tree, at)].sector;
    return sector && render_level.sectors[*sector].ceiling - render_level.sectors[*sector].floor >= player_height;
}

// The target may be in a wall or a closed door, so the player need not fit at the first steps.
double clear_distance(const RenderLevel& render_level, FixedPoint from, double angle) {
    constexpr double max_drop = 16;
    double reached = 0, highest_eye = 0;
    for (double distance = step_back; distance <= max_step_back; distance += step_back) {
        if (const FixedPoint at = moved_along(from, angle, distance); player_fits(render_level, at)) {
            const double eye = standing_view(render_level, at, 0).z;
            highest_eye = reached > 0 ? std::max(highest_eye, eye) : eye;
            if (eye < highest_eye - max_drop) break;  // a ledge would be in the way
            reached = distance;
        } else if (reached > 0 || distance > 3 * step_back) {
            break;
        }
    }
    return reached;
}

}  // namespace

// A subsector is convex, so the middle of its walls is inside the level.
FixedPoint point_inside(const RenderLevel& render_level) {
    const auto subsector = std::ranges::max_element(
        render_level.subsectors, {}, [](const RenderSubsector& of) { return of.end_seg - of.first_seg; });
    if (subsector == render_level.subsectors.end() || subsector->first_seg == subsector->end_seg) return {};
    Vec2 sum;
    for (std::uint32_t seg = subsector->first_seg; seg < subsector->end_seg; ++seg)
        sum = sum + (render_level.segs[seg].from + render_level.segs[seg].to);
    const double ends = 2.0 * (subsector->end_seg - subsector->first_seg);
    return {to_fixed(sum.x / ends), to_fixed(sum.y / ends)};
}

ViewPosition start_position(const RenderLevel& render_level) {
    const Thing* start = find_start(*render_level.level);
    if (start == nullptr) return {point_inside(render_level)};
    return {start->at, static_cast<double>(spawn_degrees(*render_level.level, *start) % 360)};
}

// A subsector extends past its solid walls into the void.
bool is_in_void(const RenderLevel& render_level, FixedPoint at) {
    if (render_level.subsectors.empty()) return false;
    const RenderSubsector& subsector = render_level.subsectors[subsector_at(*render_level.tree, at)];
    for (std::uint32_t index = subsector.first_seg; index < subsector.end_seg; ++index) {
        const RenderSeg& seg = render_level.segs[index];
        const Vec2 along = seg.to - seg.from;
        if (seg.solid && cross(along, to_units(at) - seg.from) > along.length()) return true;
    }
    return false;
}

View view_facing(const RenderLevel& render_level, FixedPoint target, std::optional<LineId> line) {
    using std::numbers::pi;
    constexpr double head_on_weight = 2 * max_step_back / 3;
    constexpr int directions = 16;
    double front = -pi / 2;
    if (line) {
        const Level& level = *render_level.level;
        const Vertex from = level.vertices[level.lines[*line].from], to = level.vertices[level.lines[*line].to];
        front += (to_units(to) - to_units(from)).angle();
    }
    double best_angle = front, best_clearance = 0, best_score = 0;
    for (int turn = 0; turn < directions; ++turn) {
        const double turn_angle = 2 * pi * turn / directions,
                     clearance = clear_distance(render_level, target, front + turn_angle);
        const double score = clearance + (line ? head_on_weight * std::abs(trig::cos(turn_angle)) : 0);
        if (clearance == 0 || score <= best_score) continue;
        best_angle = front + turn_angle;
        best_clearance = clearance;
        best_score = score;
    }
    const double distance = best_clearance > 3 * player_radius ? best_clearance - player_radius : best_clearance;
    return standing_view(render_level, moved_along(target, best_angle, distance),
                         std::fmod(to_degrees(best_angle) + 540, 360));
}

}  // namespace cleave::detail::inline render
