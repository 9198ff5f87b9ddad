// Builds a map for the original engine.
#pragma once

#include <vector>

#include "nodes/rebuild_map.hpp"

namespace cleave::detail::inline limits {

// How much of one of the engine's limits a map takes.
struct LimitUse {
    const char* word = nullptr;  // in JSON
    const char* title = nullptr;
    std::size_t before = 0;  // as it was stored, or without that as it is built by default
    std::size_t after = 0, limit = 0;
};

struct FittedMap {
    RebuiltMap built;
    std::vector<LimitUse> limits;
    bool keeps_stored_tree = false;
};

constexpr std::size_t usual_tree_trials = 4400;

// The tree is the one whose worst views cost least, and the blockmap the smallest. Each limit of the renderer that is
// still passed gets a warning. Throws if the engine could not load the result. `level` is the map's.
FittedMap fit_map(const Level& level, const MapLumps& map, RebuildOptions options, ThreadPool& pool,
                  std::size_t most_trials = usual_tree_trials);

}  // namespace cleave::detail::inline limits
