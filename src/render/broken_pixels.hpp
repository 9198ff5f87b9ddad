// Which pixels of a frame are wrong because of one wall or one place. The frame is 320 by 200, with no pitch.
#pragma once

#include <cstdint>
#include <span>

#include "analysis/tricks/tricks.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline render {

struct BrokenPixels {
    std::uint32_t undrawn = 0;  // a hall of mirrors
    std::uint32_t wrong = 0;    // drawn with what is not there
};

struct TracedFrame {
    const FrameLayout& layout;
    const RenderLevel& render_level;
    // As Renderer paints it in plain colours, which tells what masked middles cover. If it is empty, they cover
    // nothing.
    std::span<const std::uint8_t> picture;
};

// Of the pixels that these untextured walls leave open, those that nothing beyond them draws, and those that
// something does. One that is seen through several such parts belongs to the farthest. They are in
// the order of their lines, and all of one part.
BrokenPixels broken_by_walls(const TracedFrame& frame, std::span<const ShownWall> walls);

// In the columns that look at a segment, and from a little before it onwards: the pixels that nothing draws, and about
// how many show a floor or ceiling where the lines have another. Those of untextured walls are left out.
BrokenPixels broken_at_segment(const TracedFrame& frame, const Regions& regions, const Tricks& tricks, Vec2 from,
                               Vec2 to);

}  // namespace cleave::detail::inline render
