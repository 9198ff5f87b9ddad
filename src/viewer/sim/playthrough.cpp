#include "viewer/sim/playthrough.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/things/spawned_things.hpp"
#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "nodes/locate.hpp"
#include "viewer/sim/collision.hpp"

namespace cleave::detail::inline viewer {
namespace {

// One game's player. Thrusts are for walking, then running, in 32nds of a unit per tic.
struct PlayerClass {
    double height, eye_height, jump;
    std::array<double, 2> forward, sideways;
};
constexpr PlayerClass doom_player{
    player_height, view_height, 8, {25, 50}, {24, 40}};  // Heretic's and Strife's players are the same
constexpr PlayerClass fighter{64, view_height_in(Game::hexen), 9, {29, 60}, {27, 59}};

constexpr double ground_friction = 29.0 / 32;
constexpr double stop_speed = 1.0 / 16;
constexpr double max_speed = 30;  // along each axis
constexpr double air_control = 1.0 / 256;
constexpr double use_range = 64;
constexpr double max_pitch = 89;
constexpr int teleport_reaction_time = 18;
constexpr int tics_to_die_in_last_sector = 160;

double clamp_control(double control) {
    return std::isfinite(control) ? std::clamp(control, -1.0, 1.0) : 0;
}
double clamp_coordinate(double coordinate) {
    return std::isfinite(coordinate) ? std::clamp(coordinate, -max_coordinate, max_coordinate) : 0;
}

}  // namespace

class Playthrough::Impl {
public:
    Impl(const Level& level, const Tree& tree, const Art& art, int skill)
        : world(
              level, [&](FixedPoint at) { return sector_at(level, tree, at); }, art, skill),
          collision_world(world, tree, art),
          collider_(collision_world),
          level_(level),
          class_(level.game == Game::hexen ? fighter : doom_player) {
        body.height = class_.height;
        return_to_start();
    }

    TicReport tick(const Controls& controls) {
        last_eye = eye();
        world.tick(body);
        if (is_flying) {
            fly(controls);
        } else {
            walk(controls);
        }
        const bool uses = controls.use && !held_.use;
        if ((uses && !use()) || (controls.shoot && !held_.shoot)) shoot();
        held_ = controls;
        take_keys();
        return std::exchange(report_, {});
    }

    [[nodiscard]] Eye eye() const { return {body.at, body.z + eye_height_, body.degrees, pitch}; }

    void face(double degrees, double upward) {
        if (!std::isfinite(degrees) || !std::isfinite(upward)) return;
        body.degrees = degrees - 360 * std::floor(degrees / 360);
        pitch = std::clamp(upward, -max_pitch, max_pitch);
    }

    void set_flying(bool flying) {
        if (flying == is_flying || (!flying && collision_world.is_void(body.at))) return;
        is_flying = flying;
        place(eye());
        // A flight may end inside a closed door or a pillar that is only a raised floor.
        if (!is_flying && collider_.check_position(body).clearance.height() < body.height) stand_near(body.at);
    }

    void place(const Eye& where) {
        face(where.degrees, where.pitch);
        put(where.at, clamp_coordinate(where.z) - class_.eye_height);
        is_flying = is_flying || collision_world.is_void(body.at);
        if (!is_flying) update_touched_sectors(collider_.check_position(body));
    }

    // False if there is no room nearby; the player then flies at the point.
    bool stand_near(Vec2 point) {
        constexpr int rings = 48, directions = 16;
        constexpr double spacing = 8;
        for (int ring = 0; ring <= rings; ++ring) {
            for (int turn = 0; turn < (ring == 0 ? 1 : directions); ++turn) {
                if (stand_if_room(point + direction(radians(360.0 * turn / directions)) * (ring * spacing)))
                    return true;
            }
        }
        put(point, floor_under(point));
        is_flying = true;
        return false;
    }

    void return_to_start() {
        is_flying = false;
        const std::optional<SpawnedThing> start = spawn_start(
            level_, world.sectors().planes, [&](FixedPoint at) { return collision_world.sector_at(to_units(at)); });
        face(start ? start->degrees : 0, 0);
        if (start && !collision_world.is_void(to_units(start->at))) {
            land(to_units(start->at), start->offset);
        } else if (!start || !stand_near(to_units(start->at))) {
            is_flying = false;
            stand_anywhere();
        }
    }

    World world;
    CollisionWorld collision_world;
    Body body;
    double pitch = 0;
    Eye last_eye;
    bool is_flying = false;
    KeyRing keys;
    std::vector<ThingId> taken;

private:
    [[nodiscard]] double floor_under(Vec2 point) const {
        const std::optional<SectorId> sector = collision_world.sector_at(point);
        return sector ? collision_world.plane({*sector, SectorPlane::floor}).at(point) : 0;
    }

    void put(Vec2 point, double feet) {
        body.at = {clamp_coordinate(point.x), clamp_coordinate(point.y)};
        body.z = feet;
        body.sectors.clear();
        velocity_ = {};
        vertical_speed_ = 0;
        reaction_time_ = 0;
        is_grounded_ = false;
        eye_height_ = class_.eye_height;
        last_eye = eye();
    }

    void land(Vec2 point, double above_floor) {
        put(point, floor_under(point) + above_floor);
        if (!is_flying) settle(collider_.check_position(body));
        last_eye = eye();
    }

    bool stand_if_room(Vec2 point) {
        if (!collider_.fits({point, floor_under(point), 0, body.radius, body.height, {}})) return false;
        land(point, 0);
        return true;
    }

    void stand_anywhere() {
        const Tree& tree = collision_world.tree();
        for (const SubsectorId subsector : tree.subsectors.ids()) {
            Vec2 sum;
            for (const Seg& seg : tree.segs_of(subsector))
                sum = sum + to_units(tree.vertex(level_, seg.from)) + to_units(tree.vertex(level_, seg.to));
            if (tree.subsectors[subsector].count > 0 && stand_if_room(sum * (0.5 / tree.subsectors[subsector].count)))
                return;
        }
        const Bounds extent = bounds(level_).value_or(Bounds{});
        stand_near((to_units(extent.low) + to_units(extent.high)) * 0.5);
    }

    void update_touched_sectors(const PositionCheck& position) {
        body.sectors.clear();
        const auto add = [&](std::optional<SectorId> sector) {
            if (sector && std::ranges::find(body.sectors, *sector) == body.sectors.end())
                body.sectors.push_back(*sector);
        };
        add(collision_world.sector_at(body.at));
        for (const PlacedLine& line : position.lines) {
            if (line.is_polyobject) continue;
            for (const Facing facing : both_facings) add(level_.sector(level_.lines[line.id], facing));
        }
    }

    // Keeps the body between floor and ceiling, and the eye under the ceiling.
    void settle(const PositionCheck& position) {
        const Clearance& clearance = position.clearance;
        if (body.z + body.height > clearance.ceiling) {
            body.z = clearance.ceiling - body.height;
            vertical_speed_ = std::min(vertical_speed_, 0.0);
        }
        is_grounded_ = body.z <= clearance.floor;
        steepness_ = clearance.floor_gradient.length();
        if (is_grounded_) {
            body.z = clearance.floor;
            vertical_speed_ = 0;
        }
        eye_height_ = std::max(1.0, std::min(eye_height_, clearance.ceiling - eye_headroom - body.z));
        update_touched_sectors(position);
    }

    void fly(const Controls& controls) {
        constexpr double fly_speed = 10, fast_fly_speed = 30, response = 0.4;
        const double pace = controls.run ? fast_fly_speed : fly_speed;
        const Vec2 ahead = direction(radians(body.degrees));
        const Vec2 tilt = direction(radians(pitch)) * clamp_control(controls.forward);
        const Vec2 wanted = (ahead * tilt.x + ahead.right() * clamp_control(controls.strafe)) * pace;
        velocity_ = velocity_ + (wanted - velocity_) * response;
        vertical_speed_ += ((tilt.y + clamp_control(controls.rise)) * pace - vertical_speed_) * response;
        if (velocity_.length() + std::abs(vertical_speed_) < stop_speed) {
            velocity_ = {};
            vertical_speed_ = 0;
        }
        body.at = {clamp_coordinate(body.at.x + velocity_.x), clamp_coordinate(body.at.y + velocity_.y)};
        body.z = clamp_coordinate(body.z + vertical_speed_);
    }

    void walk(const Controls& controls) {
        constexpr double eye_recovery = 0.25;
        const double sunk = class_.eye_height - eye_height_;
        eye_height_ += std::min(sunk, std::max(sunk * eye_recovery, 0.5));

        const PositionCheck here = collider_.check_position(body);
        if (is_grounded_) body.z = here.clearance.floor;  // a lift carries the player down as well as up
        settle(here);

        const bool swims = collider_.is_in_water(body);
        const Vec2 thrust = thrust_of(controls, swims);
        velocity_ = {std::clamp(velocity_.x + thrust.x, -max_speed, max_speed),
                     std::clamp(velocity_.y + thrust.y, -max_speed, max_speed)};
        move_horizontally(velocity_ + conveyor_push() + polyobject_push(here));
        if (report_.teleported) return;

        if (is_grounded_ || swims) velocity_ = velocity_ * ground_friction;
        if (is_grounded_ && thrust == Vec2{} && velocity_.length() < stop_speed) velocity_ = {};
        move_vertically(controls, swims);
        check_exit_sector();
    }

    Vec2 thrust_of(const Controls& controls, bool swims) {
        if (reaction_time_ > 0) {
            --reaction_time_;
            return {};
        }
        const Vec2 ahead = direction(radians(body.degrees));
        const std::size_t pace = controls.run ? 1 : 0;
        const Vec2 thrust = ahead * (clamp_control(controls.forward) * class_.forward[pace]) +
                            ahead.right() * (clamp_control(controls.strafe) * class_.sideways[pace]);
        return thrust * ((is_grounded_ ? 1 : swims ? 0.5 : air_control) / 32);
    }

    void move_vertically(const Controls& controls, bool swims) {
        constexpr double swim_speed = 5, sink_speed = 0.5;
        // Found before the move, so that no fall is fast enough to pass through a 3D floor.
        const PositionCheck here = collider_.check_position(body);
        if (swims) {
            const double wanted =
                controls.jump ? 1 : clamp_control(controls.rise + controls.forward * direction(radians(pitch)).y);
            vertical_speed_ = (vertical_speed_ + wanted * swim_speed - sink_speed) / 2;
        } else if (is_grounded_ && controls.jump) {
            vertical_speed_ = class_.jump;
        }
        body.z += vertical_speed_;
        settle(here);
        if (!is_grounded_ && !swims) vertical_speed_ -= vertical_speed_ == 0 ? 2 : 1;
    }

    [[nodiscard]] Vec2 conveyor_push() const {
        for (const SectorId sector : body.sectors) {
            const Vec2 carry = world.carry(sector);
            if (carry != Vec2{} && body.z <= collision_world.plane({sector, SectorPlane::floor}).at(body.at))
                return carry;
        }
        return {};
    }

    // Pushes the player out of any polyobject that has moved into them.
    [[nodiscard]] Vec2 polyobject_push(const PositionCheck& here) const {
        Vec2 push;
        for (const PlacedLine& wall : here.blocking_lines) {
            if (!wall.is_polyobject || wall.facing(body.at) != Facing::front) continue;
            const Vec2 normal = wall.normal();
            const double depth =
                body.radius * (std::abs(normal.x) + std::abs(normal.y)) - dot(body.at - wall.from, normal);
            push = push + normal * std::clamp(depth - dot(push, normal), 0.0, Collider::max_step);
        }
        return push;
    }

    // Some sectors end the level once they have damaged the player enough, which MBF21's do at once.
    void check_exit_sector() {
        const std::optional<SectorId> sector = collision_world.sector_at(body.at);
        const std::optional<SectorSpecial> special =
            sector ? special_of(level_, level_.sectors[*sector]) : std::nullopt;
        if (!is_grounded_ || !special || !special->ends_level) return;
        if (special->engine == Engine::mbf21 || ++tics_dying_ % tics_to_die_in_last_sector == 0)
            report_.exit = special->ends_secretly ? LevelExit::secret : LevelExit::normal;
    }

    void move_horizontally(Vec2 move) {
        constexpr double max_steps = 64;
        const double steps = std::ceil(move.length() / Collider::max_step);
        std::vector<LineId> pushed;
        for (int index = 0; index < std::min(steps, max_steps) && !report_.teleported; ++index) {
            const Vec2 from = body.at;
            const SlideMove slide = collider_.slide_move(body, move * (1 / steps), velocity_);
            velocity_ = slide.velocity;
            advance(slide);
            for (const PlacedLine& line : slide.position.lines) {
                if (line.facing(from) != line.facing(from + slide.moved))
                    trigger(line.id, Trigger::cross, line.facing(from));
            }
            for (const PlacedLine& wall : slide.bumped) {
                if (std::ranges::find(pushed, wall.id) != pushed.end()) continue;
                pushed.push_back(wall.id);
                trigger(wall.id, Trigger::push, wall.facing(from));
            }
        }
    }

    void advance(const SlideMove& slide) {
        const Clearance& ground = slide.position.clearance;
        const double step = ground.floor - body.z;
        const double steepness = std::max(steepness_, ground.floor_gradient.length());
        const bool follows_slope =
            is_grounded_ && steepness > 0 && std::abs(step) <= steepness * slide.moved.length() + 1;
        body.at = body.at + slide.moved;
        if (follows_slope) {
            body.z = ground.floor;
        } else if (step > 0) {
            // The feet take a step at once, and the eye catches up.
            eye_height_ = std::max(eye_height_ - step, std::min(eye_height_, class_.eye_height / 3));
        }
        settle(slide.position);
    }

    void trigger(LineId line, Trigger type, Facing from) {
        if (report_.teleported || !world.can_activate(line, type)) return;
        ActivationResult result = world.activate(line, type, from, body, keys);
        if (!result.message.empty()) report_.messages.push_back(std::move(result.message));
        if (result.exit != LevelExit::none) {
            report_.exit = result.exit;
            report_.next_map = result.next_map;
        }
        if (result.teleport) teleport(*result.teleport);
    }

    void teleport(const TeleportArrival& to) {
        const Vec2 turn = direction(radians(to.degrees - body.degrees));
        const Vec2 turned_velocity = velocity_.rotated(turn);
        const double vertical_speed = vertical_speed_;
        face(to.degrees, pitch);
        land(to.at, to.above_floor);
        if (to.is_silent) {
            velocity_ = turned_velocity;
            vertical_speed_ = vertical_speed;
        } else {
            reaction_time_ = teleport_reaction_time;
        }
        report_.teleported = true;
    }

    [[nodiscard]] bool is_closed(const Line& line) const {
        const std::optional<SectorId> front = level_.sector(line, Facing::front);
        const std::optional<SectorId> back = level_.sector(line, Facing::back);
        if (!front || !back) return true;
        const SectorStates& now = world.now().heights;
        return std::min(now[*front].ceiling, now[*back].ceiling) <= std::max(now[*front].floor, now[*back].floor);
    }

    // Whether there was anything in reach to use.
    bool use() {
        bool has_used = false;
        for (const LineCrossing& crossing :
             collision_world.crossings(body.at, direction(radians(body.degrees)), 0, use_range)) {
            const LineId id = crossing.line.id;
            const Line& line = level_.lines[id];
            const bool can_activate = world.can_activate(id, Trigger::use);
            // With Doom's specials, even a walk-over line blocks the use action.
            const bool takes_press =
                can_activate || (level_.specials == SpecialStyle::doom && world.can_activate(id, Trigger::cross));
            has_used = has_used || can_activate;
            trigger(id, Trigger::use, crossing.facing);
            if (takes_press ? !line.has(LineFlag::passes_use) : is_closed(line)) break;
        }
        return has_used;
    }

    void shoot() {
        constexpr double range = 2048;
        const std::optional<AimedSurface> hit = find_target(collision_world, eye(), MaskedWalls::let_through);
        const double reach = hit ? std::min(range, (Vec2{hit->x, hit->y} - body.at).length() + 0.01) : range;
        for (const LineCrossing& crossing :
             collision_world.crossings(body.at, direction(radians(body.degrees)), 0, reach))
            trigger(crossing.line.id, Trigger::shoot, crossing.facing);
    }

    void take_keys() {
        for (const CollisionThing& key : collider_.keys_touched(body)) {
            if (std::ranges::find(taken, key.id) != taken.end()) continue;
            taken.push_back(key.id);
            keys.add(level_.definitions().locks.key_of_thing(key.type->number).value_or(0));
            report_.messages.push_back(fmt::format("Picked up the {}", key.type->name));
        }
    }

    Collider collider_;
    const Level& level_;
    PlayerClass class_;
    Vec2 velocity_;
    double vertical_speed_ = 0;
    double eye_height_ = 0;  // above the feet
    double steepness_ = 0;   // of the floor below
    bool is_grounded_ = false;
    int reaction_time_ = 0, tics_dying_ = 0;
    Controls held_;
    TicReport report_;
};

Playthrough::Playthrough(const Level& level, const Tree& tree, const Art& art, int skill)
    : impl_(std::make_unique<Impl>(level, tree, art, skill)) {}
Playthrough::Playthrough(Playthrough&&) noexcept = default;
Playthrough& Playthrough::operator=(Playthrough&&) noexcept = default;
Playthrough::~Playthrough() = default;

TicReport Playthrough::tick(const Controls& controls) {
    return impl_->tick(controls);
}
void Playthrough::face(double degrees, double pitch) {
    impl_->face(degrees, pitch);
}
void Playthrough::turn(double to_the_left, double upward) {
    face(impl_->body.degrees + to_the_left, impl_->pitch + upward);
}
void Playthrough::set_flying(bool flying) {
    impl_->set_flying(flying);
}
bool Playthrough::is_flying() const {
    return impl_->is_flying;
}
void Playthrough::place(const Eye& eye) {
    impl_->place(eye);
}
void Playthrough::return_to_start() {
    impl_->return_to_start();
}

Eye Playthrough::eye(double fraction) const {
    const Eye& last = impl_->last_eye;
    Eye now = impl_->eye();
    now.at = {std::lerp(last.at.x, now.at.x, fraction), std::lerp(last.at.y, now.at.y, fraction)};
    now.z = std::lerp(last.z, now.z, fraction);
    return now;
}

WorldState Playthrough::world_state(double fraction) const {
    return interpolate(world().before(), world().now(), fraction);
}
const Body& Playthrough::body() const {
    return impl_->body;
}
std::optional<SectorId> Playthrough::sector() const {
    const CollisionWorld& collision_world = impl_->collision_world;
    return collision_world.is_void(impl_->body.at) ? std::nullopt : collision_world.sector_at(impl_->body.at);
}
std::optional<AimedSurface> Playthrough::target() const {
    return find_target(impl_->collision_world, eye());
}
KeyRing Playthrough::keys() const {
    return impl_->keys;
}
void Playthrough::set_keys(KeyRing keys) {
    impl_->keys = keys;
}
std::span<const ThingId> Playthrough::taken() const {
    return impl_->taken;
}
const World& Playthrough::world() const {
    return impl_->world;
}
World& Playthrough::world() {
    return impl_->world;
}

}  // namespace cleave::detail::inline viewer
