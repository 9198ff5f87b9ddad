// Where the player's box fits, and how it slides along what is in its way.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "level/things.hpp"
#include "viewer/sim/terrain.hpp"

namespace cleave::detail::inline viewer {

// A thing that blocks the player or can be picked up.
struct Fixture {
    ThingId id{};
    const ThingType* type = nullptr;
    Vec2 at;
    PlaneOf support;
    double offset = 0;  // of its feet from that plane
    double radius = 0, height = 0;
    bool is_endless = false;  // it blocks at any height, as in Doom
};

// The free height at a place.
struct Clearance {
    double floor = -std::numeric_limits<double>::infinity();
    double ceiling = std::numeric_limits<double>::infinity();
    Vec2 rise;  // of the floor

    [[nodiscard]] double room() const { return ceiling - floor; }
    void narrow(const Clearance& other);
};

// What a body meets at one place.
struct Footing {
    Clearance clearance;
    std::vector<PlacedLine> lines;  // all that pass through its box
    std::vector<PlacedLine> walls;  // those of them that bar it
    std::vector<Fixture> obstacles;
};

// One short move, after sliding.
struct Stride {
    Vec2 moved, speed;
    Footing footing;  // at its end
    std::vector<PlacedLine> bumped;
};

// As in the game, a body is a square box that stands on the highest floor under any part of it. It points to the
// terrain.
class Collider {
public:
    // Less than any radius, so that a line that the middle crosses still touches the box.
    static constexpr double longest_stride = 8;

    explicit Collider(const Terrain& terrain);

    [[nodiscard]] Footing footing(const Body& body) const;
    [[nodiscard]] bool fits(const Body& body) const;
    // A body that already overlaps a wall or a thing may move along it or away, but no further in.
    [[nodiscard]] Stride stride(const Body& body, Vec2 move, Vec2 speed) const;

    [[nodiscard]] std::vector<Fixture> keys_touched(const Body& body) const;
    [[nodiscard]] bool is_in_water(const Body& body) const;

private:
    [[nodiscard]] Clearance clearance_in(SectorId sector, Vec2 point, const Body& body) const;
    // Nothing if the line bars every body.
    [[nodiscard]] std::optional<Clearance> clearance_across(const PlacedLine& placed, const Body& body) const;
    [[nodiscard]] HeightSpan span_of(const Fixture& fixture) const;

    const Terrain* terrain_;
    std::vector<Fixture> solids_, keys_;  // from west to east
    double widest_ = 0;
};

}  // namespace cleave::detail::inline viewer
