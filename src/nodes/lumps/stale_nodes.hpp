// Whether a map has been edited since its nodes were built.
#pragma once

#include <functional>
#include <vector>

#include "formats/map_lumps.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// In map units, from the line's start. `across` is to its right.
struct LineOffset {
    double along, across;
};

LineOffset offset_from(const Level& level, const Line& line, FixedPoint point);

// The lines whose segs lie elsewhere, leave their boxes, or do not add up to them. Ascending.
std::vector<LineId> stale_lines(const Level& level, const Tree& tree, const std::function<bool(LineId)>& may_lack_segs);

// Whether the map has nodes, and they and its blockmap show no sign of an edit. This is stricter than stale_lines: an
// edit counts even if the old tree would still draw it well. `level` is the same map's.
bool nodes_fit(const MapLumps& map, const Level& level);

// Whether the stored blockmap has every line in its place, whatever the state of the nodes.
bool blockmap_fits(const MapLumps& map, const Level& level);

}  // namespace cleave::detail::inline nodes
