// How a running level looks at one instant.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline viewer {

// In a moment, a TextureId is one of Flipbook::names(), which begin with the level's own.
struct SectorLook {
    std::int32_t light = 0;
    TextureId floor_flat{}, ceiling_flat{};
    bool operator==(const SectorLook&) const = default;
};

struct SideLook {
    TextureId upper{}, middle{}, lower{};
    bool operator==(const SideLook&) const = default;
};

// Most scrollers keep one `rate` for ever. Those that a sector's height controls get new figures as it moves.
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

// How far the picture has moved east (x) and north (y), in map units. Several for one plane add up.
struct FlatScroll {
    SectorId sector{};
    SectorPlane plane{};
    Scroll scroll;
};

// A polyobject is turned anticlockwise about its anchor, which is then put at `at`.
struct PolyobjectPose {
    Vec2 anchor, at;
    double degrees = 0;

    // Where a point of its lines, as they are in the file, now is.
    [[nodiscard]] Vec2 place(FixedPoint drawn) const;
    bool operator==(const PolyobjectPose&) const = default;
};

struct Moment {
    double tic = 0;
    SectorStates heights;
    Table<SectorId, SectorLook> looks;
    std::map<SideId, SideLook> switched;  // only the sides that differ from the level's
    std::vector<WallScroll> wall_scrolls;
    std::vector<FlatScroll> flat_scrolls;
    std::vector<PolyobjectPose> polyobjects;  // in the order of find_polyobjects()

    [[nodiscard]] SideLook look_of(const Level& level, SideId side) const;
};

// The level as its file has it: nothing scrolls, and each polyobject is on its start spot.
Moment still_moment(const Level& level);

// `fraction` of the way from one tic to the next. Heights and polyobjects glide; all else is as in `after`.
Moment blend(const Moment& before, const Moment& after, double fraction);

}  // namespace cleave::detail::inline viewer
