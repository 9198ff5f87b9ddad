// The state of a running level at one instant, as far as it can be seen.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline viewer {

// Here a TextureId indexes TextureAnimations::names(), which begin with the level's own.
struct SectorAppearance {
    std::int32_t light = 0;
    TextureId floor_flat{}, ceiling_flat{};
    bool operator==(const SectorAppearance&) const = default;
};

struct SideTextures {
    TextureId upper{}, middle{}, lower{};
    bool operator==(const SideTextures&) const = default;
};

// Most scrollers keep one `rate`. Those that a sector's height controls get new values as it moves.
struct Scroll {
    Vec2 start, rate;
    [[nodiscard]] Vec2 at(double tic) const { return start + rate * tic; }
};

// It adds to the side's offsets. Several may name one side, and then they add up.
struct WallScroll {
    SideId side{};
    Scroll scroll;
    bool upper = true, middle = true, lower = true;
};

// How far the flat has moved east (x) and north (y), in map units. Several for one plane add up.
struct FlatScroll {
    SectorId sector{};
    SectorPlane plane{};
    Scroll scroll;
};

// A polyobject is turned anticlockwise about its anchor, which is then put at `at`.
struct PolyobjectPose {
    Vec2 anchor, at;
    double degrees = 0;

    // The current position of a vertex, given its position in the file.
    [[nodiscard]] Vec2 place(FixedPoint drawn) const;
    bool operator==(const PolyobjectPose&) const = default;
};

struct WorldState {
    double tic = 0;
    SectorStates heights;
    Table<SectorId, SectorAppearance> appearance;
    std::map<SideId, SideTextures> switched;  // only the sides that differ from the level's
    std::vector<WallScroll> wall_scrolls;
    std::vector<FlatScroll> flat_scrolls;
    std::vector<PolyobjectPose> polyobjects;  // in the order of find_polyobjects()

    [[nodiscard]] SideTextures textures_of(const Level& level, SideId side) const;
};

// The level as its file has it: nothing scrolls, and each polyobject is on its start spot.
WorldState initial_world_state(const Level& level);

// `fraction` of the way from one tic to the next. Heights and polyobjects are interpolated; the rest is as in `after`.
WorldState interpolate(const WorldState& before, const WorldState& after, double fraction);

}  // namespace cleave::detail::inline viewer
