// What the vanilla and DeePBSP formats need beyond a Tree: integer vertices, angles and offsets.
#pragma once

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// Rounds the split vertices to the nearest unit, and drops the segs that this collapses unless a subsector needs one
// for its sector.
Tree with_integer_vertices(const Level& level, Tree tree);

// For each line's front and back, 65,536 to the turn. A seg takes its line's, so rounded ends cannot turn the wall.
using SideAngles = Table<LineId, std::array<std::uint16_t, 2>>;
SideAngles side_angles(const Level& level, bool honour_marks);

// How far along its side the seg starts.
std::uint16_t seg_offset(const Level& level, const Tree& tree, const Seg& seg);

}  // namespace cleave::detail::inline nodes
