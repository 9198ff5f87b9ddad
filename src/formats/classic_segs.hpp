// What the vanilla and DeePBSP formats need beyond a Tree: whole-number vertices, angles and offsets.
#pragma once

#include "bsp/tree.hpp"

namespace cleave {

// Rounds the split vertices to the nearest unit, and drops the segs that this collapses unless a leaf needs one for
// its sector.
Tree with_whole_vertices(const Level& level, Tree tree);

struct SegTexturing {
    std::uint16_t angle = 0;   // 65,536 to the turn
    std::uint16_t offset = 0;  // from the start of its side
};

// Both come from the seg's line, so rounded ends cannot turn the wall.
SegTexturing seg_texturing(const Level& level, const Tree& tree, const Seg& seg, bool honour_marks);

}  // namespace cleave
