#include "viewer/sim/collision.hpp"

#include <algorithm>
#include <array>

#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "level/lines.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr double skin = 1.0 / 256;  // left between a body and what stopped it
constexpr double rounding_slack = 1e-7;
constexpr double steepest_climb = 1.03;  // 46 degrees

Vec2 middle_of(const Body& body) {
    return {body.x, body.y};
}

Body shifted(const Body& body, Vec2 by) {
    return {body.x + by.x, body.y + by.y, body.z, body.degrees, body.radius, body.height, {}};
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
    const Vec2 offset = middle_of(body) - (line.from + half);
    const Vec2 normal = line.normal();
    return {separation_along(normal, offset, body.radius * (std::abs(normal.x) + std::abs(normal.y))),
            separation_along({1, 0}, offset, body.radius + std::abs(half.x)),
            separation_along({0, 1}, offset, body.radius + std::abs(half.y))};
}

std::array<Separation, 2> separations(const Fixture& thing, const Body& body) {
    const Vec2 offset = middle_of(body) - thing.at;
    const double reach = body.radius + thing.radius;
    return {separation_along({1, 0}, offset, reach), separation_along({0, 1}, offset, reach)};
}

bool is_clear(const Separation& separation) {
    return separation.gap >= -rounding_slack;
}

// What must be added to a move along an axis to keep it out of something.
struct Rebuff {
    Vec2 axis;
    double depth = 0;
    bool is_flush = false;  // along a wall's own normal, not round its end
};

Rebuff rebuff_by(const Separation& before, Vec2 move, bool is_flush) {
    return {before.axis, skin - before.gap - dot(before.axis, move), is_flush};
}

std::optional<Rebuff> rebuff_by(const PlacedLine& wall, const Body& body, Vec2 move) {
    const std::array<Separation, 3> before = separations(wall, body);
    const auto* const clear = std::ranges::find_if(before, is_clear);
    if (clear != before.end()) return rebuff_by(*clear, move, clear == before.begin());
    const Vec2 away = middle_of(body) - wall.nearest_to(middle_of(body));
    const Vec2 axis = away.length() > rounding_slack ? away * (1 / away.length()) : wall.normal();
    if (dot(axis, move) >= -rounding_slack) return std::nullopt;
    return Rebuff{axis, -dot(axis, move), true};
}

// Of all that a move runs into, what to slide along first. A wall's face comes before any end, or else the joints
// of a straight wall would catch.
std::optional<Rebuff> first_rebuff(const Footing& after, const Body& body, Vec2 move) {
    std::optional<Rebuff> first;
    const auto offer = [&](const Rebuff& rebuff) {
        if (!first || std::pair(rebuff.is_flush, rebuff.depth) > std::pair(first->is_flush, first->depth))
            first = rebuff;
    };
    for (const PlacedLine& wall : after.walls) {
        if (const std::optional<Rebuff> rebuff = rebuff_by(wall, body, move)) offer(*rebuff);
    }
    for (const Fixture& thing : after.obstacles) {
        for (const Separation& before : separations(thing, body)) {
            if (is_clear(before)) offer(rebuff_by(before, move, false));
        }
    }
    const Clearance& ground = after.clearance;
    const double steepness = ground.rise.length();
    if (!first && steepness > steepest_climb && ground.floor > body.z && dot(ground.rise, move) > rounding_slack)
        offer({ground.rise * (-1 / steepness), dot(ground.rise, move) / steepness});
    return first;
}

bool admits(const Clearance& clearance, const Body& body) {
    return clearance.floor - body.z <= max_step_height + rounding_slack &&
           clearance.ceiling - std::max(clearance.floor, body.z) >= body.height - rounding_slack;
}

// Something solid in the air is a floor to a body that is more above it than below, and otherwise a ceiling.
Clearance clearance_beside(HeightSpan solid, Vec2 rise, const Body& body) {
    if (solid.bottom + solid.top < 2 * body.z + body.height) return {.floor = solid.top, .rise = rise};
    return {.ceiling = solid.bottom};
}

std::vector<Fixture> touched_among(const std::vector<Fixture>& fixtures, double widest, const Body& body) {
    std::vector<Fixture> touched;
    const double reach = widest + body.radius;
    auto each = std::ranges::lower_bound(fixtures, body.x - reach, {}, [](const Fixture& one) { return one.at.x; });
    for (; each != fixtures.end() && each->at.x < body.x + reach; ++each) {
        if (std::ranges::none_of(separations(*each, body), is_clear)) touched.push_back(*each);
    }
    return touched;
}

// What the player would have shot out of the way does not block: monsters, barrels and Heretic's pods.
bool blocks_the_player(const ThingType& type) {
    constexpr std::int32_t barrel = 2035;
    return type.has(thing_traits::solid) && type.category != ThingCategory::monster &&
           type.category != ThingCategory::character && type.number != barrel;
}

struct Girth {
    std::int32_t radius = 0, height = 0;
};

// Nothing unless it is one of ZDoom's bridges. Two kinds take their size from their arguments.
std::optional<Girth> bridge_girth(const Thing& thing, const ThingType& type) {
    if (!type.has(thing_traits::from_zdoom)) return std::nullopt;
    const auto given = [&](std::size_t arg, std::int32_t usual) {
        return thing.args[arg] > 0 ? thing.args[arg] : usual;
    };
    switch (thing.type) {
        case 118:
            return Girth{36, 4};
        case 5061:
            return Girth{32, 8};
        case 5064:
            return Girth{16, 8};
        case 5065:
            return Girth{8, 8};
        case 9990:
            return Girth{given(0, 32), given(1, 4)};
        case 9991:
            return Girth{given(0, 32), given(1, 2)};
        default:
            return std::nullopt;
    }
}

}  // namespace

void Clearance::narrow(const Clearance& other) {
    if (other.floor > floor) {
        floor = other.floor;
        rise = other.rise;
    }
    ceiling = std::min(ceiling, other.ceiling);
}

Collider::Collider(const Terrain& terrain) : terrain_(&terrain) {
    const Level& level = terrain.level();
    for (const SpawnedThing& spawned : terrain.world().things()) {
        const Thing& thing = level.things[spawned.id];
        const ThingType* type = spawned.type;
        if (type == nullptr || !spawned.sector) continue;
        const bool is_key = type->category == ThingCategory::key && level.definitions().locks.key_of_thing(thing.type);
        const std::optional<Girth> bridge = bridge_girth(thing, *type);
        if (!is_key && !bridge && !blocks_the_player(*type)) continue;
        const Girth girth = bridge.value_or(Girth{type->radius, type->height});
        (is_key ? keys_ : solids_)
            .push_back({spawned.id,
                        type,
                        to_units(thing.at),
                        {*spawned.sector, spawned.support},
                        spawned.offset,
                        static_cast<double>(girth.radius),
                        static_cast<double>(girth.height),
                        things_are_infinitely_tall(level) && !bridge});
        widest_ = std::max<double>(widest_, girth.radius);
    }
    for (std::vector<Fixture>* fixtures : {&solids_, &keys_})
        std::ranges::stable_sort(*fixtures, {}, [](const Fixture& one) { return one.at.x; });
}

HeightSpan Collider::span_of(const Fixture& fixture) const {
    const double feet = terrain_->plane(fixture.support).at(fixture.at) + fixture.offset;
    return {feet, feet + fixture.height};
}

Clearance Collider::clearance_in(SectorId sector, Vec2 point, const Body& body) const {
    const Plane floor = terrain_->plane({sector, SectorPlane::floor});
    Clearance clearance{floor.at(point), terrain_->plane({sector, SectorPlane::ceiling}).at(point), floor.gradient()};
    for (const ResolvedFloor3D& slab : terrain_->resolved(sector).floors_3d) {
        const HeightSpan solid = terrain_->span_of(slab, point);
        if (slab.rule.is_solid && solid.top > floor.at(point))
            clearance.narrow(clearance_beside(solid, slab.top.plane.gradient(), body));
    }
    return clearance;
}

std::optional<Clearance> Collider::clearance_across(const PlacedLine& placed, const Body& body) const {
    constexpr double railing_height = 32;
    constexpr double seamless = 1.0 / 16;
    const Level& level = terrain_->level();
    const Line& line = level.lines[placed.id];
    const std::optional<SectorId> front = level.sector(line, Facing::front);
    const std::optional<SectorId> back = level.sector(line, Facing::back);
    if (!front || !back || (line.flags & player_blocking_flags) != 0) return std::nullopt;

    const Vec2 point = placed.nearest_to(middle_of(body));
    Clearance across = placed.is_polyobject ? Clearance{} : clearance_in(*front, point, body);
    const Clearance behind = placed.is_polyobject ? Clearance{} : clearance_in(*back, point, body);
    // Where a slope meets its neighbour there is no step, and the floor under the body's middle decides.
    const bool is_seam = across.rise != behind.rise && std::abs(across.floor - behind.floor) < seamless;
    across.narrow(behind);
    across.rise = {};
    if (line.has(LineFlag::railing)) {
        across.floor += railing_height;
    } else if (is_seam) {
        across.floor = Clearance{}.floor;
    }
    if (level.line_properties.flag(placed.id, "midtex3d")) {
        const HeightSpan solid = terrain_->masked_span(placed.id, Facing::front);
        if (!solid.empty()) across.narrow(clearance_beside(solid, {}, body));
    }
    return across;
}

Footing Collider::footing(const Body& body) const {
    Footing footing;
    const std::optional<SectorId> sector = terrain_->sector_at(middle_of(body));
    footing.clearance = sector ? clearance_in(*sector, middle_of(body), body) : Clearance{.floor = body.z};
    for (const PlacedLine& line : terrain_->lines_near(middle_of(body), body.radius)) {
        if (std::ranges::any_of(separations(line, body), is_clear)) continue;
        footing.lines.push_back(line);
        const std::optional<Clearance> across = clearance_across(line, body);
        if (!across || !admits(*across, body)) footing.walls.push_back(line);
        // A wall that the body was put into does not lift it, unless there is room on top.
        if (across && (across->room() >= body.height || across->floor <= body.z + max_step_height))
            footing.clearance.narrow(*across);
    }
    for (const Fixture& thing : touched_among(solids_, widest_, body)) {
        const HeightSpan solid = span_of(thing);
        if (thing.is_endless || (solid.top > body.z + skin && solid.bottom < body.z + body.height)) {
            footing.obstacles.push_back(thing);
        } else {
            footing.clearance.narrow(clearance_beside(solid, {}, body));
        }
    }
    return footing;
}

bool Collider::fits(const Body& body) const {
    if (terrain_->is_void(middle_of(body))) return false;
    const Footing here = footing(body);
    return here.walls.empty() && here.obstacles.empty() && admits(here.clearance, body);
}

Stride Collider::stride(const Body& body, Vec2 move, Vec2 speed) const {
    constexpr int most_slides = 4;
    Stride stride;
    for (int slide = 0; slide < most_slides; ++slide) {
        Footing after = footing(shifted(body, move));
        stride.bumped.insert(stride.bumped.end(), after.walls.begin(), after.walls.end());
        if (const std::optional<Rebuff> rebuff = first_rebuff(after, body, move)) {
            move = move + rebuff->axis * rebuff->depth;
            speed = speed - rebuff->axis * std::min(0.0, dot(speed, rebuff->axis));
            continue;
        }
        // Each line may let the body by, and yet one's floor and another's ceiling leave no room.
        const bool is_on_map = std::max(std::abs(body.x + move.x), std::abs(body.y + move.y)) <= max_coordinate;
        const double room = after.clearance.room() + rounding_slack;
        if (!is_on_map || (room < body.height && room < footing(body).clearance.room())) break;
        return {move, speed, std::move(after), std::move(stride.bumped)};
    }
    stride.footing = footing(body);
    return stride;
}

std::vector<Fixture> Collider::keys_touched(const Body& body) const {
    const double reach_below = is_either_doom(terrain_->level().game) ? 8 : 32;
    std::vector<Fixture> keys = touched_among(keys_, widest_, body);
    std::erase_if(keys, [&](const Fixture& key) {
        const double above_feet = span_of(key).bottom - body.z;
        return above_feet > body.height || above_feet < -reach_below;
    });
    return keys;
}

bool Collider::is_in_water(const Body& body) const {
    const Vec2 at = middle_of(body);
    const std::optional<SectorId> sector = terrain_->sector_at(at);
    const double waist = body.z + body.height / 2;
    return sector && std::ranges::any_of(terrain_->resolved(*sector).floors_3d, [&](const ResolvedFloor3D& slab) {
               const HeightSpan span = terrain_->span_of(slab, at);
               return !slab.rule.is_solid && slab.rule.is_seen_from_inside && waist >= span.bottom && waist < span.top;
           });
}

}  // namespace cleave::detail::inline viewer
