// Which parts a wall has and where their textures lie, by the engine's rules.
#pragma once

#include <cstdint>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// `solid` is the middle of a wall with nothing beyond it, `masked` the see-through middle of one with a sector beyond.
enum class WallPart : std::uint8_t { solid, upper, lower, masked };

struct HeightSpan {
    double bottom = 0, top = 0;

    [[nodiscard]] bool empty() const { return top <= bottom; }
    bool operator==(const HeightSpan&) const = default;
};

// The planes that a texture goes up and down with: of two floors the higher, of two ceilings the lower.
struct Pegging {
    bool to_floor = false;  // or else to a ceiling
    bool to_near = false, to_far = false;
    bool from_bottom = false;  // seen from abovee, or else hangs from it
};

// One side of a line, seen from the sector `near`. The sectors are given, not looked up, because a broken map's
// sidedefs name the wrong ones and a running game moves them.
struct Wall {
    const Line& line;
    const Side& side;
    const Sector& near;
    const Sector* far = nullptr;  // null for a solid wall
    // Both ceilings are sky, so sky takes the place of the upper part.
    bool between_skies = false;
    // Map units to one of the side's offset, which counts the texels of a scaled texture.
    double pan_x = 1, pan_y = 1;

    [[nodiscard]] TextureId texture(WallPart part) const;

    // What the part covers; empty if the wall has no such part. For `masked` it is the range that the texture may use.
    [[nodiscard]] HeightSpan span(WallPart part) const;
    // A masked texture does not repeat upwards, so it covers at most its own height. `raised` is an offset in map
    // units, beyond the side's own.
    [[nodiscard]] HeightSpan masked_span(double texture_height, double raised = 0) const;

    [[nodiscard]] Pegging pegging(WallPart part) const;
    // The height of the texture's top edge, with pegging and offset: height z lies this less z below it.
    [[nodiscard]] double texture_top(WallPart part, double texture_height) const;
    // How far into the texture, in map units, a distance from the side's left end is.
    [[nodiscard]] double column(double distance) const { return side.offset_x * pan_x + distance; }
};

// What the engine adds to the sector's light on a wall, so that corners show: walls that run exactly east to west are
// darker, and those that run north to south brighter.
int fake_contrast(Vertex from, Vertex to);

}  // namespace cleave::detail::inline level
