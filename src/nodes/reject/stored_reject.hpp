// Whether a map's old REJECT may be kept. It can hold effects that its author set by hand, which nothing could make
// again. But after an edit it blinds monsters.
#pragma once

#include <string>
#include <vector>

#include "formats/map_lumps.hpp"
#include "nodes/reject/reject_bits.hpp"

namespace cleave::detail::inline nodes {

// A table with none hides nothing, whatever its size.
bool has_set_bit(Bytes bytes);

// Whether it is a table for this many sectors, perhaps with padding.
bool reject_fits(Bytes table, std::size_t sectors);

// Whether the table hides anything, fits, and is of the geometry that the map has: its stored nodes must vouch for
// that, and the caller be changing none of it. One that fails only the last two gets a warning.
bool should_keep_reject(const MapLumps& map, const Level& level, bool is_being_edited, Diagnostics& warnings);

}  // namespace cleave::detail::inline nodes
