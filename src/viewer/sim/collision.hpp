// Collision of the player's box with lines and things, by separating axes, and sliding along what blocks it.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "level/things.hpp"
#include "viewer/sim/collision_world.hpp"

namespace cleave::detail::inline viewer {

// A thing that blocks the player or can be picked up.
struct CollisionThing {
    ThingId id{};
    const ThingType* type = nullptr;
    Vec2 at;
    PlaneOf support;
    double offset = 0;  // of its feet from that plane
    double radius = 0, height = 0;
    bool is_infinitely_tall = false;  // it blocks at any height, as in Doom
};

// The floor and ceiling that bound the player at a position.
struct Clearance {
    double floor = -std::numeric_limits<double>::infinity();
    double ceiling = std::numeric_limits<double>::infinity();
    Vec2 floor_gradient;

    [[nodiscard]] double height() const { return ceiling - floor; }
    void narrow(const Clearance& other);
};

// What the player's box touches at one position.
struct PositionCheck {
    Clearance clearance;
    std::vector<PlacedLine> lines;           // all that pass through its box
    std::vector<PlacedLine> blocking_lines;  // those of them that block it
    std::vector<CollisionThing> blocking_things;
};

// One short move, after sliding.
struct SlideMove {
    Vec2 moved, velocity;
    PositionCheck position;  // at its end
    std::vector<PlacedLine> bumped;
};

// As in the game, the player is a square box that stands on the highest floor under any part of it. The collision
// world must outlive this.
class Collider {
public:
    // Less than any radius, so that a line that the centre crosses still touches the box.
    static constexpr double max_step = 8;

    explicit Collider(const CollisionWorld& collision_world);

    [[nodiscard]] PositionCheck check_position(const Body& body) const;
    [[nodiscard]] bool fits(const Body& body) const;
    // A body that already overlaps a wall or a thing may move along it or away, but no further in.
    [[nodiscard]] SlideMove slide_move(const Body& body, Vec2 move, Vec2 velocity) const;

    [[nodiscard]] std::vector<CollisionThing> keys_touched(const Body& body) const;
    [[nodiscard]] bool is_in_water(const Body& body) const;

private:
    [[nodiscard]] Clearance clearance_in(SectorId sector, Vec2 point, const Body& body) const;
    // Nothing if the line blocks the player at every height.
    [[nodiscard]] std::optional<Clearance> clearance_across(const PlacedLine& placed, const Body& body) const;
    [[nodiscard]] HeightSpan span_of(const CollisionThing& thing) const;

    const CollisionWorld* collision_world_;
    std::vector<CollisionThing> solids_, keys_;  // from west to east
    double max_radius_ = 0;
};

}  // namespace cleave::detail::inline viewer
