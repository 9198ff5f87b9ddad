#pragma once

#include "formats/map_lumps.hpp"
#include "level/level.hpp"

namespace cleave {

// Throws only on what cannot be read; bad references are recorded in the Level. A binary map's vertices end with the
// last one that a line uses: the rest are an earlier builder's split points.
Level read_level(const MapLumps& map);

}  // namespace cleave
