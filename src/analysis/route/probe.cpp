#include "analysis/route/probe.hpp"

#include <algorithm>
#include <numbers>

#include "geom/square.hpp"
#include "level/line_keys.hpp"

namespace cleave::detail::inline analysis {
namespace {

// How far the corner of a player's box is from its centre.
constexpr double overhang = player_radius * std::numbers::sqrt2;

double squared_distance_to(Vec2 point, Vec2 from, Vec2 to) {
    return (from + (to - from) * nearest_fraction(to - from, point - from) - point).squared_length();
}

// For segments that do not cross.
double distance_between(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return std::sqrt(std::min({squared_distance_to(a, c, d), squared_distance_to(b, c, d), squared_distance_to(c, a, b),
                               squared_distance_to(d, a, b)}));
}

// Whether some of the segment from c to d is on the left of the line through a and b, or within an overhang of it.
bool faces(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const double left = std::max(cross(b - a, c - a), cross(b - a, d - a));
    return left >= 0 || left * left <= overhang * overhang * (b - a).squared_length();
}

// How far a player has fallen as the last move of a flight begins: 0, 0, 2, 5, 9 and so on, a tic at a time.
double fall_in(double distance, JumpSpeed speed) {
    if (std::isinf(speed.up)) return -HUGE_VAL;
    const double tics = std::max(std::ceil(distance / speed.forward) - 1 - speed.up, 1.0);
    return tics * (tics + 1) / 2 - 1 - speed.up * (speed.up + 1) / 2;
}

}  // namespace

Probe::Probe(const NavMesh& nav, PlaneRanges& ranges, Causes& causes, Walk& walk, RouteBudget& budget)
    : nav_(nav),
      ranges_(ranges),
      causes_(causes),
      walk_(walk),
      budget_(budget),
      last_search_{std::vector<std::uint32_t>(nav.mesh.halves().count)} {}

void Probe::begin() {
    ++searches_;
    visits_.clear();
    awaited_.clear();
    awaits_height_ = is_out_of_range_ = false;
}

void Probe::visit(HalfEdgeId entry, std::optional<std::size_t> parent, double distance) {
    if (last_search_[entry] == searches_) return;
    for (const HalfEdgeId side : nav_.sides(entry)) last_search_[side] = searches_;
    visits_.push_back({entry, static_cast<std::uint32_t>(parent.value_or(visits_.size())), distance});
}

void Probe::start_beside(LineId line, Facing facing) {
    for (const LineSpan& span : nav_.regions.of_line[line]) visit(nav_.beside(span, facing));
}

Probe::Target Probe::target_of(LineId line) const {
    const Level& level = nav_.level;
    return {to_units(level.vertices[level.lines[line].from]), to_units(level.vertices[level.lines[line].to])};
}

bool Probe::meets_walk(HalfEdgeId side) {
    const std::optional<SectorId>& sector = nav_.sector(side);
    if (sector && !walk_.is_at(side)) awaited_.push_back(*sector);
    return walk_.is_at(side);
}

void Probe::await_moves(const NavEdge& border) {
    for (const SectorId sector : border.sectors) {
        if (!border.is_solid && nav_.is_movable[number(sector)]) awaited_.push_back(sector);
    }
}

// Breadth first. `needed` is the room that the lines on the way must have, as far as that is a cause.
template <class Decide>
std::optional<Approach> Probe::search(const Target& target, Opening needed, const Decide& decide) {
    for (std::size_t at = 0; at < visits_.size() && !budget_.is_spent(); ++at) {
        budget_.spend(1);
        for (const HalfEdgeId side : nav_.sides(visits_[at].entry)) {
            const bool is_way_in = visits_[at].parent != at && side == visits_[at].entry;
            const double distance = is_way_in
                                        ? visits_[at].distance
                                        : distance_between(nav_.from(side), nav_.to(side), target.from, target.to);
            const Onward onward = decide(side, distance, is_way_in);
            if (onward == Onward::go) visit(twin(side), at, distance);
            if (onward != Onward::found) continue;
            CauseId cause = walk_.cause(side);
            for (std::size_t back = at; visits_[back].parent != back; back = visits_[back].parent) {
                const OptionalId<EdgeId> edge = nav_.edge_of[visits_[back].entry];
                if (!edge || nav_.borders[*edge].is_solid) continue;
                const Opening has = ranges_.opening(nav_.borders[*edge]);
                const Opening room{std::min(needed.floor, has.ceiling - 1), std::max(needed.ceiling, has.floor + 1)};
                for (const SectorId sector : nav_.borders[*edge].sectors)
                    cause = causes_.both(cause, ranges_.cause_of_opening(sector, room));
            }
            return Approach{side, distance, cause};
        }
    }
    return std::nullopt;
}

std::optional<Approach> Probe::use(LineId line) {
    constexpr double use_range = 64;
    const Target target = target_of(line);
    const bool from_both_sides = line_has(nav_.level, line, "playeruseback");
    begin();
    start_beside(line, Facing::front);
    if (from_both_sides) start_beside(line, Facing::back);
    const Vec2 along = target.to - target.from;
    return search(target, Opening::wall(), [&](HalfEdgeId side, double distance, bool is_way_in) {
        const double in_front =
            std::max(cross(nav_.from(side) - target.from, along), cross(nav_.to(side) - target.from, along));
        if (distance > use_range || (in_front < 0 && !from_both_sides)) return Onward::stop;
        const OptionalId<EdgeId> edge = nav_.edge_of[side];
        // What keeps the walk from coming nearer keeps the centre a radius away.
        const bool is_held_off = edge && is_way_in && !walk_.has_crossed(side);
        if (distance <= use_range - (is_held_off ? player_radius / std::numbers::sqrt2 : 0) && meets_walk(side))
            return Onward::found;
        if (!edge) return Onward::go;
        const auto is_target = [&](const LineSpan& span) { return span.line == line; };
        if (std::ranges::any_of(nav_.regions.along_edge[*edge], is_target)) return Onward::stop;
        // Boom lets a press go on through such a line, even if it is a wall.
        const auto passes_use = [&](const LineSpan& span) {
            return nav_.level.lines[span.line].special != 0 && nav_.level.lines[span.line].has(LineFlag::passes_use);
        };
        if (std::ranges::all_of(nav_.regions.along_edge[*edge], passes_use)) return Onward::go;
        await_moves(nav_.borders[*edge]);
        return ranges_.opening(nav_.borders[*edge]).height() > 0 ? Onward::go : Onward::stop;
    });
}

std::optional<Approach> Probe::brush(const TriggerLine& trigger) {
    begin();
    const std::span<const LineSpan> spans = nav_.regions.of_line[trigger.line];
    if (spans.empty()) return std::nullopt;
    const NavEdge& own = nav_.borders[spans.front().edge];
    const Opening room = ranges_.opening(own);
    await_moves(own);
    if (own.blocks_players || room.height() < walk_.height()) return std::nullopt;
    start_beside(trigger.line, Facing::front);
    if (trigger.special.effect != Effect::teleport) start_beside(trigger.line, Facing::back);
    const auto is_passable = [&](const NavEdge& border) {
        await_moves(border);
        return !border.blocks_players && ranges_.opening(border).within(room).height() >= walk_.height();
    };
    const Opening needed{room.ceiling - walk_.height(), room.floor + walk_.height()};
    std::optional<Approach> found =
        search(target_of(trigger.line), needed, [&](HalfEdgeId side, double distance, bool) {
            if (distance > JumpSpeed::running) return Onward::stop;
            const OptionalId<EdgeId> edge = nav_.edge_of[side];
            if (meets_walk(side) && walk_.highest_feet(side) + max_step_height >= room.floor) return Onward::found;
            if (!nav_.sector(twin(side))) return Onward::stop;
            if (!edge) return Onward::go;
            // The box must get over each line on the way.
            const bool can_come =
                walk_.highest_feet(twin(side)) + max_step_height >= ranges_.opening(nav_.borders[*edge]).floor;
            return is_passable(nav_.borders[*edge]) && can_come && *edge != spans.front().edge ? Onward::go
                                                                                               : Onward::stop;
        });
    if (found)
        found->cause =
            causes_.both(found->cause, walk_.cause_of_room(own.sectors, room, walk_.highest_feet(found->from)));
    return found;
}

std::optional<Approach> Probe::grab(ThingId thing, JumpSpeed speed) {
    // Two boxes touch at the sum of their radii. A wall keeps the player's a radius away, but a move goes that far in.
    constexpr double usual_radius = 20;
    const ThingType* type = nav_.thing_types[thing];
    const double range = (type != nullptr ? type->radius : usual_radius) + player_radius;
    const Vec2 at = to_units(nav_.level.things[thing].at);
    const std::vector<HalfEdgeId> triangles = nav_.triangles_round(thing);
    begin();
    double floor = triangles.empty() ? -HUGE_VAL : HUGE_VAL;  // in the void only the nodes know
    SectorId lowest{};
    for (const HalfEdgeId triangle : triangles) {
        for (const HalfEdgeId side : nav_.sides(triangle)) {
            if (meets_walk(side)) return Approach{side, 0, walk_.cause(side)};
        }
        const SectorId sector = nav_.sector(triangle).value_or(SectorId{});
        if (ranges_.opening(sector).floor < floor) lowest = sector;
        floor = ranges_.opening(lowest).floor;
    }
    const double feet = floor - player_height;
    visit(nav_.thing_triangles[thing]);
    std::optional<Approach> found = search({at, at}, Opening::wall(), [&](HalfEdgeId side, double, bool) {
        if (!crosses_square(nav_.from(side), nav_.to(side), at, range)) return Onward::stop;
        return meets_walk(side) && walk_.highest_feet(side) >= feet ? Onward::found : Onward::go;
    });
    if (!found) {
        std::erase_if(visits_, [&](const Visit& each) { return !nav_.sector(each.entry); });
        for (std::uint32_t index = 0; index < visits_.size(); ++index) visits_[index].parent = index;
        found = fly({at, at}, feet, range * std::numbers::sqrt2 + overhang, speed, HUGE_VAL);
    }
    if (!found || triangles.empty()) return found;
    const Opening in_reach{walk_.highest_feet(found->from) + player_height, -HUGE_VAL};
    found->cause = causes_.both(found->cause, ranges_.cause_of_opening(lowest, in_reach));
    return found;
}

std::optional<Approach> Probe::jump(HalfEdgeId ledge, JumpSpeed speed, double range) {
    begin();
    visit(ledge);
    // The box stands on a floor until it has left it, and steps onto the next as soon as it touches.
    return fly({nav_.from(ledge), nav_.to(ledge)}, walk_.ledge(ledge).floor - max_step_height, 2 * overhang, speed,
               range);
}

bool Probe::can_fly_over(LineId line, double feet, JumpSpeed speed) {
    begin();
    start_beside(line, Facing::front);
    return fly(target_of(line), feet, 2 * overhang, speed, HUGE_VAL).has_value();
}

// A flight needs no run-up, and is taken to be as short as a straight one. At the top speed it may turn any corner, as
// by sliding along a wall; otherwise it crosses each side towards the target.
std::optional<Approach> Probe::fly(const Target& target, double feet, double slack, JumpSpeed speed, double range) {
    const bool may_turn = speed.forward >= JumpSpeed::fastest;
    const Opening needed{HUGE_VAL, feet + walk_.height()};
    std::optional<Approach> found = search(target, needed, [&](HalfEdgeId side, double distance, bool is_way_in) {
        const double least = feet + fall_in(distance - slack, speed);
        if (least > walk_.top()) {
            awaits_height_ = true;
            return Onward::stop;
        }
        if (distance > range) {
            is_out_of_range_ = true;
            return Onward::stop;
        }
        const SectorId sector = nav_.sector(side).value_or(SectorId{});
        const bool is_high_enough = walk_.highest_feet(side) >= least;
        if (is_high_enough && walk_.feet_at(side)) return Onward::found;
        if (is_high_enough || nav_.is_movable[number(sector)]) awaited_.push_back(sector);
        if (is_way_in || last_search_[twin(side)] == searches_ || !nav_.sector(twin(side))) return Onward::stop;
        if (!may_turn && !faces(nav_.from(side), nav_.to(side), target.from, target.to)) return Onward::stop;
        // One who flew over so high a floor could have landed on it, and left from there.
        if (ranges_.opening(sector).floor >= least && distance > slack) return Onward::stop;
        const Opening room = walk_.opening(side, awaited_);
        if (const OptionalId<EdgeId> edge = nav_.edge_of[side]; edge && nav_.borders[*edge].has_other_sectors)
            awaited_.push_back(sector);
        return room.ceiling - std::max(room.floor, least) >= walk_.height() ? Onward::go : Onward::stop;
    });
    if (!found) return found;
    const double least = feet + fall_in(found->distance - slack, speed);
    found->cause =
        causes_.both(found->cause, ranges_.cause_of_rise(nav_.sector(found->from).value_or(SectorId{}), least));
    return found;
}

}  // namespace cleave::detail::inline analysis
