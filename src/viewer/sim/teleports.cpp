#include "viewer/sim/teleports.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "game/specials/special_names.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline viewer {
namespace {

struct LineSpan {
    double x, y, run_x, run_y;

    LineSpan(const Level& level, const Line& line)
        : x(to_units(level.vertices[line.from].x)),
          y(to_units(level.vertices[line.from].y)),
          run_x(to_units(level.vertices[line.to].x) - x),
          run_y(to_units(level.vertices[line.to].y) - y) {}
    [[nodiscard]] double length() const { return std::hypot(run_x, run_y); }
    [[nodiscard]] double degrees() const { return std::atan2(run_y, run_x) * 180 / std::numbers::pi; }
};

// Whether the nearest of the sector's own lines, both to the east and to the west, shows the sector to the point.
// Unlike a count of crossings, this holds for a sector that is on both sides of its lines.
bool lies_in(const MoverRules& mover_rules, SectorId sector, FixedPoint point) {
    const Level& level = mover_rules.level();
    std::array<double, 2> nearest = {HUGE_VAL, HUGE_VAL};
    std::array<bool, 2> faces = {false, false};
    for (const LineId id : mover_rules.index().lines_of(sector)) {
        const Line& line = level.lines[id];
        const LineSpan span(level, line);
        const double up = to_units(point.y) - span.y;
        if ((up >= 0) == (up >= span.run_y)) continue;
        const double ahead = span.x + span.run_x * up / span.run_y - to_units(point.x);
        const std::size_t way = ahead > 0 ? 1 : 0;
        if (std::abs(ahead) >= nearest[way]) continue;
        nearest[way] = std::abs(ahead);
        faces[way] = level.sector(line, (ahead > 0) == (span.run_y < 0) ? Facing::front : Facing::back) == sector;
    }
    return faces[0] && faces[1];
}

const Thing* find_destination(const MoverRules& mover_rules, const LineSpecial& special, int skill) {
    std::vector<const Thing*> spots;
    for (const Thing& thing : mover_rules.level().things) {
        if (is_teleport_destination(thing) && (special.thing_id == 0 || thing.id == special.thing_id) &&
            spawns(mover_rules.level(), thing, skill, PlayMode::single))
            spots.push_back(&thing);
    }
    if (special.tag == 0) return special.thing_id != 0 && !spots.empty() ? spots.front() : nullptr;
    for (const SectorId sector : mover_rules.index().tagged(special.tag)) {
        for (const Thing* spot : spots) {
            if (lies_in(mover_rules, sector, spot->at)) return spot;
        }
    }
    return nullptr;
}

double height_above_floor(const SectorStates& heights, const Body& body) {
    double floor = body.sectors.empty() ? body.z : -HUGE_VAL;
    for (const SectorId sector : body.sectors) floor = std::max(floor, heights[sector].floor);
    return std::max(0.0, body.z - floor);
}

// The body comes out of the other line's front, or if reversed its back, as far along and beyond as it went in.
std::optional<Teleport> line_to_line(const MoverRules& mover_rules, LineId entrance, const Cue& cue, const Body& body) {
    const Level& level = mover_rules.level();
    const LineSpan in(level, cue.line);
    for (const LineId id : mover_rules.index().lines_with_id(cue.meaning.tag)) {
        const LineSpan out(level, level.lines[id]);
        if (id == entrance || !level.lines[id].back || out.length() == 0 || in.length() == 0) continue;
        const bool is_reversed = cue.plain.args[2] != 0;
        const double x = body.x - in.x, y = body.y - in.y;
        const double along = (x * in.run_x + y * in.run_y) / (in.length() * in.length());
        constexpr double clear_of_line = 1.0 / 16;
        const double beyond = std::max((y * in.run_x - x * in.run_y) / in.length(), clear_of_line);
        const double part = is_reversed ? along : 1 - along, left = (is_reversed ? beyond : -beyond) / out.length();
        return Teleport{.x = out.x + out.run_x * part - out.run_y * left,
                        .y = out.y + out.run_y * part + out.run_x * left,
                        .degrees = body.degrees + out.degrees() - in.degrees() + (is_reversed ? 0 : 180),
                        .is_silent = true};
    }
    return std::nullopt;
}

// Mode 0 keeps the body's angle and 1 takes the destination's. 2 is Boom's turn, which goes the wrong way round
// unless it is a half or a whole one; 3 is the same put right.
double silent_degrees(const Level& level, const Cue& cue, const Thing& spot, const Body& body) {
    const std::int32_t mode = cue.plain.args[1];
    if (mode != 2 && mode != 3) return mode == 0 ? body.degrees : spot.angle;
    const double turn = LineSpan(level, cue.line).degrees() + 90 - spot.angle;
    return body.degrees + (mode == 2 ? turn : -turn);
}

}  // namespace

std::optional<Teleport> find_teleport(const MoverRules& mover_rules, const SectorStates& heights, LineId line,
                                      const Cue& cue, const Body& body, int skill) {
    constexpr std::int32_t spot_on_floor = 14;
    std::optional<Teleport> found;
    if (cue.meaning.target == TargetKind::lines) {
        found = line_to_line(mover_rules, line, cue, body);
        if (found) found->above_floor = height_above_floor(heights, body);
    } else if (const Thing* spot = find_destination(mover_rules, cue.meaning, skill)) {
        found = Teleport{to_units(spot->at.x), to_units(spot->at.y), static_cast<double>(spot->angle),
                         spot->type == spot_on_floor ? 0 : spot->height,
                         cue.plain.number == zdoom::Teleport_NoFog || cue.plain.number == zdoom::Teleport_NoStop};
        if (cue.plain.number == zdoom::Teleport_NoFog) {
            found->degrees = silent_degrees(mover_rules.level(), cue, *spot, body);
            if (cue.plain.args[3] != 0) found->above_floor = height_above_floor(heights, body);
        }
    }
    if (found) found->degrees -= 360 * std::floor(found->degrees / 360);
    return found;
}

}  // namespace cleave::detail::inline viewer
