#pragma once

#include <optional>
#include <vector>

#include "formats/map_lumps.hpp"
#include "formats/prune_plan.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

// The map's lumps, in their old order, without the items that it does not need. A record that stays changes only in
// its references, and REJECT follows the sectors. Gives nothing if no wall would be left.
std::optional<std::vector<Lump>> prune_map(const MapLumps& map, const PruneOptions& options, ThreadPool& pool);

// The lumps of a map with nothing to build: its own, and the built ones empty.
std::vector<Lump> unbuilt_lumps(const MapLumps& map);

}  // namespace cleave::detail::inline nodes
