#pragma once

#include "formats/map_lumps.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline formats {

// Throws only on what cannot be read; bad references are recorded in the Level. A binary map's vertices end with the
// last one that a line uses: the rest are an earlier builder's split points.
Level read_level(const MapLumps& map);
// The same, with a large TEXTMAP parsed in parallel.
Level read_level(const MapLumps& map, ThreadPool& pool);
// The same, but sidedefs may lack all but their sectors. The rest is a third of the work, and no node builder needs it.
Level read_level_for_nodes(const MapLumps& map, ThreadPool& pool);
// What that would give for the lumps that write_level makes of `level`, in all that a node builder looks at.
Level as_read_back(Level level);

}  // namespace cleave::detail::inline formats
