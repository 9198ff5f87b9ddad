#include "viewer/sim/collision.hpp"

#include <algorithm>
#include <array>

#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "level/line_keys.hpp"
#include "level/lines.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr double skin_width = 1.0 / 256;  // left between a body and what stopped it
constexpr double rounding_slack = 1e-7;
constexpr double max_walkable_slope = 1.03;  // 46 degrees

Body shifted(const Body& body, Vec2 by) {
    return {body.at + by, body.z, body.degrees, body.radius, body.height, {}};
}

// How far a box is clear of a shape along one axis, which points toward the box. Negative where they overlap.
struct Separation {
    Vec2 axis;
    double gap = 0;
};

Separation separation_along(Vec2 axis, Vec2 offset, double reach) {
    const double apart = dot(axis, offset);
    return {apart < 0 ? axis * -1 : axis, std::abs(apart) - reach};
}

// The box touches the line unless one of these has a gap.
std::array<Separation, 3> separations(const PlacedLine& line, const Body& body) {
    const Vec2 half = (line.to - line.from) * 0.5;
    const Vec2 offset = body.at - (line.from + half);
    const Vec2 normal = line.normal();
    return {separation_along(normal, offset, body.radius * (std::abs(normal.x) + std::abs(normal.y))),
            separation_along({1, 0}, offset, body.radius + std::abs(half.x)),
            separation_along({0, 1}, offset, body.radius + std::abs(half.y))};
}

std::array<Separation, 2> separations(const CollisionThing& thing, const Body& body) {
    const Vec2 offset = body.at - thing.at;
    const double reach = body.radius + thing.radius;
    return {separation_along({1, 0}, offset, reach), separation_along({0, 1}, offset, reach)};
}

bool is_clear(const Separation& separation) {
    return separation.gap >= -rounding_slack;
}

// What must be added to a move along an axis to keep it out of something.
struct Pushback {
    Vec2 axis;
    double depth = 0;
    bool is_face = false;  // along a wall's own normal, not round its end
};

Pushback pushback_from(const Separation& before, Vec2 move, bool is_face) {
    return {before.axis, skin_width - before.gap - dot(before.axis, move), is_face};
}

std::optional<Pushback> pushback_from(const PlacedLine& wall, const Body& body, Vec2 move) {
    const std::array<Separation, 3> before = separations(wall, body);
    const auto clear = std::ranges::find_if(before, is_clear);
    if (clear != before.end()) return pushback_from(*clear, move, clear == before.begin());
    const Vec2 away = body.at - wall.nearest_to(body.at);
    const Vec2 axis = away.length() > rounding_slack ? away * (1 / away.length()) : wall.normal();
    if (dot(axis, move) >= -rounding_slack) return std::nullopt;
    return Pushback{axis, -dot(axis, move), true};
}

// Of all that a move runs into, what to slide along first. A wall's face comes before any end, or else the player
// would catch on the vertices of a straight wall.
std::optional<Pushback> first_pushback(const PositionCheck& after, const Body& body, Vec2 move) {
    std::optional<Pushback> first;
    const auto consider = [&](const Pushback& pushback) {
        if (!first || std::pair(pushback.is_face, pushback.depth) > std::pair(first->is_face, first->depth))
            first = pushback;
    };
    for (const PlacedLine& wall : after.blocking_lines) {
        if (const std::optional<Pushback> pushback = pushback_from(wall, body, move)) consider(*pushback);
    }
    for (const CollisionThing& thing : after.blocking_things) {
        for (const Separation& before : separations(thing, body)) {
            if (is_clear(before)) consider(pushback_from(before, move, false));
        }
    }
    const Clearance& ground = after.clearance;
    const double steepness = ground.floor_gradient.length();
    if (!first && steepness > max_walkable_slope && ground.floor > body.z &&
        dot(ground.floor_gradient, move) > rounding_slack)
        consider({ground.floor_gradient * (-1 / steepness), dot(ground.floor_gradient, move) / steepness});
    return first;
}

bool has_room_for(const Clearance& clearance, const Body& body) {
    return clearance.floor - body.z <= max_step_height + rounding_slack &&
           clearance.ceiling - std::max(clearance.floor, body.z) >= body.height - rounding_slack;
}

// Something solid in the air is a floor to a body that is more above it than below, and otherwise a ceiling.
Clearance clearance_beside(HeightSpan solid, Vec2 floor_gradient, const Body& body) {
    if (solid.bottom + solid.top < 2 * body.z + body.height)
        return {.floor = solid.top, .floor_gradient = floor_gradient};
    return {.ceiling = solid.bottom};
}

std::vector<CollisionThing> touched_among(const std::vector<CollisionThing>& things, double max_radius,
                                          const Body& body) {
    std::vector<CollisionThing> touched;
    const double reach = max_radius + body.radius;
    auto each =
        std::ranges::lower_bound(things, body.at.x - reach, {}, [](const CollisionThing& one) { return one.at.x; });
    for (; each != things.end() && each->at.x < body.at.x + reach; ++each) {
        if (std::ranges::none_of(separations(*each, body), is_clear)) touched.push_back(*each);
    }
    return touched;
}

// What the player would have shot out of the way does not block: monsters, barrels and Heretic's pods.
bool blocks_the_player(const ThingType& type) {
    return type.has(thing_traits::solid) && type.category != ThingCategory::monster &&
           type.category != ThingCategory::character && !type.has(thing_traits::destructible);
}

struct Extent {
    std::int32_t radius = 0, height = 0;
};

// Where things can be passed over, a decoration has ZDoom's height and not the original game's.
std::int32_t height_of(const ThingType& type) {
    const bool is_games_own = type.category == ThingCategory::decoration && !type.has(thing_traits::from_mod);
    const ThingType* in_zdoom = is_games_own ? built_in_class(type.class_name) : nullptr;
    return in_zdoom != nullptr ? in_zdoom->height : type.height;
}

Extent extent_of(const Thing& thing, const ThingType& type) {
    const auto given = [&](std::size_t arg, std::int32_t otherwise) {
        return type.has(thing_traits::sized_by_args) && thing.args[arg] > 0 ? thing.args[arg] : otherwise;
    };
    constexpr Extent hexen_bridge{32, 2};
    const bool has_balls = type.has(thing_traits::may_have_balls) && thing.args[2] != 0;
    const Extent usual = has_balls ? hexen_bridge : Extent{type.radius, height_of(type)};
    return {given(0, usual.radius), given(1, usual.height)};
}

}  // namespace

void Clearance::narrow(const Clearance& other) {
    if (other.floor > floor) {
        floor = other.floor;
        floor_gradient = other.floor_gradient;
    }
    ceiling = std::min(ceiling, other.ceiling);
}

Collider::Collider(const CollisionWorld& collision_world) : collision_world_(&collision_world) {
    const Level& level = collision_world.level();
    for (const SpawnedThing& spawned : collision_world.world().things()) {
        const Thing& thing = level.things[spawned.id];
        const ThingType* type = spawned.type;
        if (type == nullptr || !spawned.sector) continue;
        const bool is_key = type->category == ThingCategory::key && level.definitions().locks.key_of_thing(thing.type);
        const bool is_bridge = type->has(thing_traits::bridge);
        if (!is_key && !is_bridge && !blocks_the_player(*type)) continue;
        const Extent extent = extent_of(thing, *type);
        (is_key ? keys_ : solids_)
            .push_back({spawned.id,
                        type,
                        to_units(thing.at),
                        {*spawned.sector, spawned.support},
                        spawned.offset,
                        static_cast<double>(extent.radius),
                        static_cast<double>(extent.height),
                        things_are_infinitely_tall(level) && !is_bridge});
        max_radius_ = std::max<double>(max_radius_, extent.radius);
    }
    for (std::vector<CollisionThing>* things : {&solids_, &keys_})
        std::ranges::stable_sort(*things, {}, [](const CollisionThing& one) { return one.at.x; });
}

HeightSpan Collider::span_of(const CollisionThing& thing) const {
    const double feet = collision_world_->plane(thing.support).at(thing.at) + thing.offset;
    return {feet, feet + thing.height};
}

Clearance Collider::clearance_in(SectorId sector, Vec2 point, const Body& body) const {
    const Plane floor = collision_world_->plane({sector, SectorPlane::floor});
    Clearance clearance{floor.at(point), collision_world_->plane({sector, SectorPlane::ceiling}).at(point),
                        floor.gradient()};
    for (const ResolvedFloor3D& floor_3d : collision_world_->resolved(sector).floors_3d) {
        const HeightSpan solid = collision_world_->span_of(floor_3d, point);
        if (floor_3d.rule.is_solid && solid.top > floor.at(point))
            clearance.narrow(clearance_beside(solid, floor_3d.top.plane.gradient(), body));
    }
    return clearance;
}

std::optional<Clearance> Collider::clearance_across(const PlacedLine& placed, const Body& body) const {
    constexpr double railing_height = 32;
    constexpr double max_seam_step = 1.0 / 16;
    const Level& level = collision_world_->level();
    const Line& line = level.lines[placed.id];
    const std::optional<SectorId> front = level.sector(line, Facing::front);
    const std::optional<SectorId> back = level.sector(line, Facing::back);
    if (!front || !back || (line.flags & player_blocking_flags) != 0) return std::nullopt;

    const Vec2 point = placed.nearest_to(body.at);
    Clearance across = placed.is_polyobject ? Clearance{} : clearance_in(*front, point, body);
    const Clearance behind = placed.is_polyobject ? Clearance{} : clearance_in(*back, point, body);
    // Where a slope meets its neighbour there is no step, and the floor under the body's centre decides.
    const bool is_seam =
        across.floor_gradient != behind.floor_gradient && std::abs(across.floor - behind.floor) < max_seam_step;
    across.narrow(behind);
    across.floor_gradient = {};
    if (line.has(LineFlag::railing)) {
        across.floor += railing_height;
    } else if (is_seam) {
        across.floor = Clearance{}.floor;
    }
    if (line_has(level, placed.id, "midtex3d")) {
        const HeightSpan solid = collision_world_->masked_span(placed.id, Facing::front);
        if (!solid.empty()) across.narrow(clearance_beside(solid, {}, body));
    }
    return across;
}

PositionCheck Collider::check_position(const Body& body) const {
    PositionCheck position;
    const std::optional<SectorId> sector = collision_world_->sector_at(body.at);
    position.clearance = sector ? clearance_in(*sector, body.at, body) : Clearance{.floor = body.z};
    for (const PlacedLine& line : collision_world_->lines_near(body.at, body.radius)) {
        if (std::ranges::any_of(separations(line, body), is_clear)) continue;
        position.lines.push_back(line);
        const std::optional<Clearance> across = clearance_across(line, body);
        if (!across || !has_room_for(*across, body)) position.blocking_lines.push_back(line);
        // A wall that the body was put into does not lift it, unless there is room on top.
        if (across && (across->height() >= body.height || across->floor <= body.z + max_step_height))
            position.clearance.narrow(*across);
    }
    for (const CollisionThing& thing : touched_among(solids_, max_radius_, body)) {
        const HeightSpan solid = span_of(thing);
        const double step = thing.type->has(thing_traits::bridge) ? max_step_height : skin_width;
        if (thing.is_infinitely_tall || (solid.top > body.z + step && solid.bottom < body.z + body.height)) {
            position.blocking_things.push_back(thing);
        } else {
            position.clearance.narrow(clearance_beside(solid, {}, body));
        }
    }
    return position;
}

bool Collider::fits(const Body& body) const {
    if (collision_world_->is_void(body.at)) return false;
    const PositionCheck here = check_position(body);
    return here.blocking_lines.empty() && here.blocking_things.empty() && has_room_for(here.clearance, body);
}

SlideMove Collider::slide_move(const Body& body, Vec2 move, Vec2 velocity) const {
    constexpr int max_slides = 4;
    SlideMove result;
    for (int slide = 0; slide < max_slides; ++slide) {
        PositionCheck after = check_position(shifted(body, move));
        result.bumped.insert(result.bumped.end(), after.blocking_lines.begin(), after.blocking_lines.end());
        if (const std::optional<Pushback> pushback = first_pushback(after, body, move)) {
            move = move + pushback->axis * pushback->depth;
            velocity = velocity - pushback->axis * std::min(0.0, dot(velocity, pushback->axis));
            continue;
        }
        // Each line may be passable alone, and yet one's floor and another's ceiling leave no room.
        const bool is_on_map = std::max(std::abs(body.at.x + move.x), std::abs(body.at.y + move.y)) <= max_coordinate;
        const double height = after.clearance.height() + rounding_slack;
        if (!is_on_map || (height < body.height && height < check_position(body).clearance.height())) break;
        return {move, velocity, std::move(after), std::move(result.bumped)};
    }
    result.position = check_position(body);
    return result;
}

std::vector<CollisionThing> Collider::keys_touched(const Body& body) const {
    const double reach_below = is_either_doom(collision_world_->level().game) ? 8 : 32;
    std::vector<CollisionThing> keys = touched_among(keys_, max_radius_, body);
    std::erase_if(keys, [&](const CollisionThing& key) {
        const double above_feet = span_of(key).bottom - body.z;
        return above_feet > body.height || above_feet < -reach_below;
    });
    return keys;
}

bool Collider::is_in_water(const Body& body) const {
    const Vec2 at = body.at;
    const std::optional<SectorId> sector = collision_world_->sector_at(at);
    const double waist = body.z + body.height / 2;
    return sector &&
           std::ranges::any_of(collision_world_->resolved(*sector).floors_3d, [&](const ResolvedFloor3D& floor_3d) {
               const HeightSpan span = collision_world_->span_of(floor_3d, at);
               return floor_3d.rule.is_swimmable && waist >= span.bottom && waist < span.top;
           });
}

}  // namespace cleave::detail::inline viewer
