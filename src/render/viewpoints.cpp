#include "render/viewpoints.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/things/spawned_things.hpp"
#include "game/measures.hpp"
#include "geom/vec2.hpp"
#include "nodes/locate.hpp"

namespace cleave::detail::inline render {
namespace {

constexpr double retreat_step = 8, farthest_retreat = 160;

FixedPoint retreated(FixedPoint from, double angle, double distance) {
    const auto within_map = [](double units) { return to_fixed(std::clamp(units, -max_coordinate, max_coordinate)); };
    return {within_map(to_units(from.x) + distance * std::cos(angle)),
            within_map(to_units(from.y) + distance * std::sin(angle))};
}

bool has_standing_room(const RenderLevel& render_level, FixedPoint at) {
    if (render_level.cells.empty() || is_in_void(render_level, at)) return false;
    const OptionalId<SectorId> sector = render_level.cells[subsector_at(*render_level.tree, at)].sector;
    return sector && render_level.rooms[*sector].ceiling - render_level.rooms[*sector].floor >= player_height;
}

// The place itself may be in a wall or a closed door, so the first steps need no room.
double room_to_retreat(const RenderLevel& render_level, FixedPoint from, double angle) {
    constexpr double clear_sight = 16;
    double reached = 0, highest_eye = 0;
    for (double distance = retreat_step; distance <= farthest_retreat; distance += retreat_step) {
        if (const FixedPoint at = retreated(from, angle, distance); has_standing_room(render_level, at)) {
            const double eye = standing_view(render_level, at, 0).z;
            highest_eye = reached > 0 ? std::max(highest_eye, eye) : eye;
            if (eye < highest_eye - clear_sight) break;  // a ledge would be in the way
            reached = distance;
        } else if (reached > 0 || distance > 3 * retreat_step) {
            break;
        }
    }
    return reached;
}

}  // namespace

// A subsector is convex, so the middle of its walls is inside the level.
FixedPoint point_inside(const RenderLevel& render_level) {
    const auto cell = std::ranges::max_element(render_level.cells, {},
                                               [](const RenderLevel::Cell& of) { return of.end_edge - of.first_edge; });
    if (cell == render_level.cells.end() || cell->first_edge == cell->end_edge) return {};
    double x = 0, y = 0;
    for (std::uint32_t edge = cell->first_edge; edge < cell->end_edge; ++edge) {
        x += render_level.edges[edge].x1 + render_level.edges[edge].x2;
        y += render_level.edges[edge].y1 + render_level.edges[edge].y2;
    }
    const double ends = 2.0 * (cell->end_edge - cell->first_edge);
    return {to_fixed(x / ends), to_fixed(y / ends)};
}

// A leaf reaches past its solid walls into the void.
Standpoint first_standpoint(const RenderLevel& render_level) {
    const Thing* start = find_start(*render_level.level);
    if (start == nullptr) return {point_inside(render_level)};
    return {start->at, static_cast<double>(spawn_degrees(*render_level.level, *start) % 360)};
}

bool is_in_void(const RenderLevel& render_level, FixedPoint at) {
    if (render_level.cells.empty()) return false;
    const RenderLevel::Cell& cell = render_level.cells[subsector_at(*render_level.tree, at)];
    for (std::uint32_t index = cell.first_edge; index < cell.end_edge; ++index) {
        const RenderLevel::Edge& edge = render_level.edges[index];
        const double east = edge.x2 - edge.x1, north = edge.y2 - edge.y1;
        const double behind = east * (to_units(at.y) - edge.y1) - north * (to_units(at.x) - edge.x1);
        if (edge.solid && behind > std::hypot(east, north)) return true;
    }
    return false;
}

View view_facing(const RenderLevel& render_level, FixedPoint place, std::optional<LineId> line) {
    using std::numbers::pi;
    constexpr double squareness_worth = 2 * farthest_retreat / 3;
    constexpr int directions = 16;
    double front = -pi / 2;
    if (line) {
        const Level& level = *render_level.level;
        const Vertex from = level.vertices[level.lines[*line].from], to = level.vertices[level.lines[*line].to];
        front += (to_units(to) - to_units(from)).angle();
    }
    double best_angle = front, best_room = 0, best_score = 0;
    for (int turn = 0; turn < directions; ++turn) {
        const double aside = 2 * pi * turn / directions, room = room_to_retreat(render_level, place, front + aside);
        const double score = room + (line ? squareness_worth * std::abs(std::cos(aside)) : 0);
        if (room == 0 || score <= best_score) continue;
        best_angle = front + aside;
        best_room = room;
        best_score = score;
    }
    const double distance = best_room > 3 * player_radius ? best_room - player_radius : best_room;
    return standing_view(render_level, retreated(place, best_angle, distance),
                         std::fmod(to_degrees(best_angle) + 540, 360));
}

}  // namespace cleave::detail::inline render
