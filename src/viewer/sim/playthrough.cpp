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

// The player of one game. Thrusts are for walking, then running, in 32nds of a unit a tic.
struct Physique {
    double height, eye_height, jump;
    std::array<double, 2> forward, sideways;
};
constexpr Physique marine{
    player_height, view_height, 8, {25, 50}, {24, 40}};  // Heretic's and Strife's players are the same
constexpr Physique fighter{64, view_height_in(Game::hexen), 9, {29, 60}, {27, 59}};

constexpr double ground_friction = 29.0 / 32;
constexpr double slowest_drift = 1.0 / 16;
constexpr double top_speed = 30;  // along each axis
constexpr double air_control = 1.0 / 256;
constexpr double use_reach = 64;
constexpr double steepest_pitch = 89;
constexpr int tics_dazed_by_teleport = 18;
constexpr int tics_to_die_in_last_sector = 160;

double within_one(double control) {
    return std::isfinite(control) ? std::clamp(control, -1.0, 1.0) : 0;
}
double within_map(double coordinate) {
    return std::isfinite(coordinate) ? std::clamp(coordinate, -max_coordinate, max_coordinate) : 0;
}

}  // namespace

class Playthrough::Session {
public:
    Session(const Level& level, const Tree& tree, const Art& art, int skill)
        : world(
              level, [&](FixedPoint at) { return sector_at(level, tree, at); }, art, skill),
          terrain(world, tree, art),
          collider_(terrain),
          level_(level),
          physique_(level.game == Game::hexen ? fighter : marine) {
        body.height = physique_.height;
        return_to_start();
    }

    TicReport tick(const Controls& controls) {
        last_eye = eye();
        report_.is_crushed = world.tick(body);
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

    [[nodiscard]] Vec2 at() const { return {body.x, body.y}; }
    [[nodiscard]] Eye eye() const { return {body.x, body.y, body.z + eye_height_, body.degrees, pitch}; }

    void face(double degrees, double upward) {
        if (!std::isfinite(degrees) || !std::isfinite(upward)) return;
        body.degrees = degrees - 360 * std::floor(degrees / 360);
        pitch = std::clamp(upward, -steepest_pitch, steepest_pitch);
    }

    void set_flying(bool flying) {
        if (flying == is_flying || (!flying && terrain.is_void(at()))) return;
        is_flying = flying;
        place(eye());
        // A flight may end inside a shut door or a pillar that is only a raised floor.
        if (!is_flying && collider_.footing(body).clearance.room() < body.height) stand_near(at());
    }

    void place(const Eye& where) {
        face(where.degrees, where.pitch);
        put({where.x, where.y}, within_map(where.z) - physique_.eye_height);
        is_flying = is_flying || terrain.is_void(at());
        if (!is_flying) note_sectors(collider_.footing(body));
    }

    // False if there is no room nearby; the player then flies at the point.
    bool stand_near(Vec2 point) {
        constexpr int rings = 48, spokes = 16;
        constexpr double spacing = 8;
        for (int ring = 0; ring <= rings; ++ring) {
            for (int spoke = 0; spoke < (ring == 0 ? 1 : spokes); ++spoke) {
                if (stand_if_room(point + direction(radians(360.0 * spoke / spokes)) * (ring * spacing))) return true;
            }
        }
        put(point, floor_under(point));
        is_flying = true;
        return false;
    }

    void return_to_start() {
        is_flying = false;
        const std::optional<SpawnedThing> start =
            spawn_start(level_, world.sectors().planes, [&](FixedPoint at) { return terrain.sector_at(to_units(at)); });
        face(start ? start->degrees : 0, 0);
        if (start && !terrain.is_void(to_units(start->at))) {
            land(to_units(start->at), start->offset);
        } else if (!start || !stand_near(to_units(start->at))) {
            is_flying = false;
            stand_anywhere();
        }
    }

    World world;
    Terrain terrain;
    Body body;
    double pitch = 0;
    Eye last_eye;
    bool is_flying = false;
    KeyRing keys;
    std::vector<ThingId> taken;

private:
    [[nodiscard]] double floor_under(Vec2 point) const {
        const std::optional<SectorId> sector = terrain.sector_at(point);
        return sector ? terrain.plane({*sector, SectorPlane::floor}).at(point) : 0;
    }

    void put(Vec2 point, double feet) {
        body.x = within_map(point.x);
        body.y = within_map(point.y);
        body.z = feet;
        body.sectors.clear();
        speed_ = {};
        climb_ = 0;
        dazed_ = 0;
        is_grounded_ = false;
        eye_height_ = physique_.eye_height;
        last_eye = eye();
    }

    void land(Vec2 point, double above_floor) {
        put(point, floor_under(point) + above_floor);
        if (!is_flying) settle(collider_.footing(body));
        last_eye = eye();
    }

    bool stand_if_room(Vec2 point) {
        if (!collider_.fits({point.x, point.y, floor_under(point), 0, body.radius, body.height, {}})) return false;
        land(point, 0);
        return true;
    }

    void stand_anywhere() {
        const Tree& tree = terrain.tree();
        for (const SubsectorId leaf : tree.subsectors.ids()) {
            Vec2 sum;
            for (const Seg& seg : tree.segs_of(leaf))
                sum = sum + to_units(tree.vertex(level_, seg.from)) + to_units(tree.vertex(level_, seg.to));
            if (tree.subsectors[leaf].count > 0 && stand_if_room(sum * (0.5 / tree.subsectors[leaf].count))) return;
        }
        const Bounds extent = bounds(level_).value_or(Bounds{});
        stand_near((to_units(extent.low) + to_units(extent.high)) * 0.5);
    }

    void note_sectors(const Footing& footing) {
        body.sectors.clear();
        const auto note = [&](std::optional<SectorId> sector) {
            if (sector && std::ranges::find(body.sectors, *sector) == body.sectors.end())
                body.sectors.push_back(*sector);
        };
        note(terrain.sector_at(at()));
        for (const PlacedLine& line : footing.lines) {
            if (line.is_polyobject) continue;
            for (const Facing facing : both_facings) note(level_.sector(level_.lines[line.id], facing));
        }
    }

    // Keeps the body between floor and ceiling, and the eye under the ceiling.
    void settle(const Footing& footing) {
        const Clearance& clearance = footing.clearance;
        if (body.z + body.height > clearance.ceiling) {
            body.z = clearance.ceiling - body.height;
            climb_ = std::min(climb_, 0.0);
        }
        is_grounded_ = body.z <= clearance.floor;
        steepness_ = clearance.rise.length();
        if (is_grounded_) {
            body.z = clearance.floor;
            climb_ = 0;
        }
        eye_height_ = std::max(1.0, std::min(eye_height_, clearance.ceiling - eye_headroom - body.z));
        note_sectors(footing);
    }

    void fly(const Controls& controls) {
        constexpr double cruise = 10, dash = 30, response = 0.4;
        const double pace = controls.run ? dash : cruise;
        const Vec2 ahead = direction(radians(body.degrees));
        const Vec2 tilt = direction(radians(pitch)) * within_one(controls.forward);
        const Vec2 wanted = (ahead * tilt.x + ahead.right() * within_one(controls.strafe)) * pace;
        speed_ = speed_ + (wanted - speed_) * response;
        climb_ += ((tilt.y + within_one(controls.rise)) * pace - climb_) * response;
        if (speed_.length() + std::abs(climb_) < slowest_drift) {
            speed_ = {};
            climb_ = 0;
        }
        body.x = within_map(body.x + speed_.x);
        body.y = within_map(body.y + speed_.y);
        body.z = within_map(body.z + climb_);
    }

    void walk(const Controls& controls) {
        constexpr double eye_recovery = 0.25;
        const double sunk = physique_.eye_height - eye_height_;
        eye_height_ += std::min(sunk, std::max(sunk * eye_recovery, 0.5));

        const Footing here = collider_.footing(body);
        if (is_grounded_) body.z = here.clearance.floor;  // a lift takes its rider down as well as up
        settle(here);

        const bool swims = collider_.is_in_water(body);
        const Vec2 thrust = thrust_of(controls, swims);
        speed_ = {std::clamp(speed_.x + thrust.x, -top_speed, top_speed),
                  std::clamp(speed_.y + thrust.y, -top_speed, top_speed)};
        travel(speed_ + conveyance() + shove_of_polyobjects(here));
        if (report_.teleported) return;

        if (is_grounded_ || swims) speed_ = speed_ * ground_friction;
        if (is_grounded_ && thrust == Vec2{} && speed_.length() < slowest_drift) speed_ = {};
        rise_or_fall(controls, swims);
        linger();
    }

    Vec2 thrust_of(const Controls& controls, bool swims) {
        if (dazed_ > 0) {
            --dazed_;
            return {};
        }
        const Vec2 ahead = direction(radians(body.degrees));
        const std::size_t gait = controls.run ? 1 : 0;
        const Vec2 thrust = ahead * (within_one(controls.forward) * physique_.forward[gait]) +
                            ahead.right() * (within_one(controls.strafe) * physique_.sideways[gait]);
        return thrust * ((is_grounded_ ? 1 : swims ? 0.5 : air_control) / 32);
    }

    void rise_or_fall(const Controls& controls, bool swims) {
        constexpr double stroke = 5, sinking = 0.5;
        // Found before the move, so that no fall is fast enough to pass through a 3D floor.
        const Footing here = collider_.footing(body);
        if (swims) {
            const double wanted =
                controls.jump ? 1 : within_one(controls.rise + controls.forward * direction(radians(pitch)).y);
            climb_ = (climb_ + wanted * stroke - sinking) / 2;
        } else if (is_grounded_ && controls.jump) {
            climb_ = physique_.jump;
        }
        body.z += climb_;
        settle(here);
        if (!is_grounded_ && !swims) climb_ -= climb_ == 0 ? 2 : 1;
    }

    [[nodiscard]] Vec2 conveyance() const {
        for (const SectorId sector : body.sectors) {
            const Vec2 carry = world.carry(sector);
            if (carry != Vec2{} && body.z <= terrain.plane({sector, SectorPlane::floor}).at(at())) return carry;
        }
        return {};
    }

    // Out of any polyobject that has moved into the body.
    [[nodiscard]] Vec2 shove_of_polyobjects(const Footing& here) const {
        Vec2 shove;
        for (const PlacedLine& wall : here.walls) {
            if (!wall.is_polyobject || wall.facing(at()) != Facing::front) continue;
            const Vec2 normal = wall.normal();
            const double depth =
                body.radius * (std::abs(normal.x) + std::abs(normal.y)) - dot(at() - wall.from, normal);
            shove = shove + normal * std::clamp(depth - dot(shove, normal), 0.0, Collider::longest_stride);
        }
        return shove;
    }

    // Some sectors end the level by wearing the player down.
    void linger() {
        const std::optional<SectorId> sector = terrain.sector_at(at());
        const std::optional<SectorSpecial> special =
            sector ? special_of(level_, level_.sectors[*sector]) : std::nullopt;
        if (is_grounded_ && special && special->ends_level && ++tics_dying_ % tics_to_die_in_last_sector == 0)
            report_.exit = LevelExit::normal;
    }

    void travel(Vec2 move) {
        constexpr double most_strides = 64;
        const double strides = std::ceil(move.length() / Collider::longest_stride);
        std::vector<LineId> pushed;
        for (int index = 0; index < std::min(strides, most_strides) && !report_.teleported; ++index) {
            const Vec2 from = at();
            const Stride stride = collider_.stride(body, move * (1 / strides), speed_);
            speed_ = stride.speed;
            advance(stride);
            for (const PlacedLine& line : stride.footing.lines) {
                if (line.facing(from) != line.facing(from + stride.moved))
                    touch(line.id, Touch::cross, line.facing(from));
            }
            for (const PlacedLine& wall : stride.bumped) {
                if (std::ranges::find(pushed, wall.id) != pushed.end()) continue;
                pushed.push_back(wall.id);
                touch(wall.id, Touch::push, wall.facing(from));
            }
        }
    }

    void advance(const Stride& stride) {
        const Clearance& ground = stride.footing.clearance;
        const double step = ground.floor - body.z;
        const double steepness = std::max(steepness_, ground.rise.length());
        const bool follows_slope =
            is_grounded_ && steepness > 0 && std::abs(step) <= steepness * stride.moved.length() + 1;
        body.x += stride.moved.x;
        body.y += stride.moved.y;
        if (follows_slope) {
            body.z = ground.floor;
        } else if (step > 0) {
            // The feet take a step at once, and the eye catches up.
            eye_height_ = std::max(eye_height_ - step, std::min(eye_height_, physique_.eye_height / 3));
        }
        settle(stride.footing);
    }

    void touch(LineId line, Touch how, Facing from) {
        if (report_.teleported || !world.answers(line, how)) return;
        Happening happening = world.set_off(line, how, from, body, keys);
        if (!happening.message.empty()) report_.messages.push_back(std::move(happening.message));
        if (happening.exit != LevelExit::none) {
            report_.exit = happening.exit;
            report_.next_map = happening.next_map;
        }
        if (happening.teleport) teleport(*happening.teleport);
    }

    void teleport(const TeleportArrival& to) {
        const Vec2 turn = direction(radians(to.degrees - body.degrees));
        const Vec2 turned_speed = speed_.rotated(turn);
        const double climb = climb_;
        face(to.degrees, pitch);
        land(to.at, to.above_floor);
        if (to.is_silent) {
            speed_ = turned_speed;
            climb_ = climb;
        } else {
            dazed_ = tics_dazed_by_teleport;
        }
        report_.teleported = true;
    }

    [[nodiscard]] bool is_shut(const Line& line) const {
        const std::optional<SectorId> front = level_.sector(line, Facing::front);
        const std::optional<SectorId> back = level_.sector(line, Facing::back);
        if (!front || !back) return true;
        const SectorStates& now = world.now().heights;
        return std::min(now[*front].ceiling, now[*back].ceiling) <= std::max(now[*front].floor, now[*back].floor);
    }

    // Whether there was anything in reach to use.
    bool use() {
        bool has_used = false;
        for (const LineCrossing& met : terrain.crossings(at(), direction(radians(body.degrees)), 0, use_reach)) {
            const LineId id = met.line.id;
            const Line& line = level_.lines[id];
            const bool answers = world.answers(id, Touch::use);
            // With Doom's specials, even a line that is meant to be walked over takes the press.
            const bool takes_press =
                answers || (level_.specials == SpecialStyle::doom && world.answers(id, Touch::cross));
            has_used = has_used || answers;
            touch(id, Touch::use, met.facing);
            if (takes_press ? !line.has(LineFlag::passes_use) : is_shut(line)) break;
        }
        return has_used;
    }

    void shoot() {
        constexpr double range = 2048;
        const std::optional<AimedSurface> hit = find_target(terrain, eye(), MaskedWalls::let_through);
        const double reach = hit ? std::min(range, (Vec2{hit->x, hit->y} - at()).length() + 0.01) : range;
        for (const LineCrossing& met : terrain.crossings(at(), direction(radians(body.degrees)), 0, reach))
            touch(met.line.id, Touch::shoot, met.facing);
    }

    void take_keys() {
        for (const Fixture& key : collider_.keys_touched(body)) {
            if (std::ranges::find(taken, key.id) != taken.end()) continue;
            taken.push_back(key.id);
            keys.add(level_.definitions().locks.key_of_thing(key.type->number).value_or(0));
            report_.taken.push_back(key.id);
            report_.messages.push_back(fmt::format("Picked up the {}", key.type->name));
        }
    }

    Collider collider_;
    const Level& level_;
    Physique physique_;
    Vec2 speed_;
    double climb_ = 0;
    double eye_height_ = 0;  // above the feet
    double steepness_ = 0;   // of the floor below
    bool is_grounded_ = false;
    int dazed_ = 0, tics_dying_ = 0;
    Controls held_;
    TicReport report_;
};

Playthrough::Playthrough(const Level& level, const Tree& tree, const Art& art, int skill)
    : session_(std::make_unique<Session>(level, tree, art, skill)) {}
Playthrough::Playthrough(Playthrough&&) noexcept = default;
Playthrough& Playthrough::operator=(Playthrough&&) noexcept = default;
Playthrough::~Playthrough() = default;

TicReport Playthrough::tick(const Controls& controls) {
    return session_->tick(controls);
}
void Playthrough::face(double degrees, double pitch) {
    session_->face(degrees, pitch);
}
void Playthrough::turn(double to_the_left, double upward) {
    face(session_->body.degrees + to_the_left, session_->pitch + upward);
}
void Playthrough::set_flying(bool flying) {
    session_->set_flying(flying);
}
bool Playthrough::is_flying() const {
    return session_->is_flying;
}
void Playthrough::place(const Eye& eye) {
    session_->place(eye);
}
void Playthrough::stand_at(double x, double y, double degrees) {
    face(degrees, 0);
    session_->stand_near({within_map(x), within_map(y)});
}
void Playthrough::return_to_start() {
    session_->return_to_start();
}

Eye Playthrough::eye(double fraction) const {
    const Eye& last = session_->last_eye;
    Eye now = session_->eye();
    now.x = std::lerp(last.x, now.x, fraction);
    now.y = std::lerp(last.y, now.y, fraction);
    now.z = std::lerp(last.z, now.z, fraction);
    return now;
}

Moment Playthrough::moment(double fraction) const {
    return blend(world().before(), world().now(), fraction);
}
const Body& Playthrough::body() const {
    return session_->body;
}
std::optional<SectorId> Playthrough::sector() const {
    const Terrain& terrain = session_->terrain;
    return terrain.is_void(session_->at()) ? std::nullopt : terrain.sector_at(session_->at());
}
std::optional<AimedSurface> Playthrough::target() const {
    return find_target(session_->terrain, eye());
}
KeyRing Playthrough::keys() const {
    return session_->keys;
}
void Playthrough::set_keys(KeyRing keys) {
    session_->keys = keys;
}
std::span<const ThingId> Playthrough::taken() const {
    return session_->taken;
}
const World& Playthrough::world() const {
    return session_->world;
}
World& Playthrough::world() {
    return session_->world;
}

}  // namespace cleave::detail::inline viewer
