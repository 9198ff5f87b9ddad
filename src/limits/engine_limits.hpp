// What an engine cannot load or hold, as far as that is known without playing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "formats/map_lumps.hpp"
#include "level/level.hpp"
#include "limits/fixed_tables.hpp"
#include "nodes/lumps/node_format.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline limits {

constexpr std::size_t max_blocks_across = 255;

struct BlockmapSize {
    std::size_t columns = 0, rows = 0;
};

struct ExceededLimits {
    bool wrong_map_format = false;  // and then nothing else was tested
    std::optional<NodeFormat> unsupported_nodes;
    std::optional<std::string> tree_overflow;  // what it has too much of
    std::optional<BlockmapSize> oversized_blockmap;
    bool unreadable_blockmap = false;
    bool short_reject = false;
    std::vector<TableUse> full_tables;
};

// Whether the target is the original engine or a port that only lifts its limits, and reads the level's format.
bool is_played_by_original(const Level& level, Target target);

// Why the target cannot load a tree, as in "40000 segs, past the limit of 32767".
std::optional<std::string> tree_overflow(const Level& level, const Tree& tree, Target target);

// `lumps` is null for a level that is in no file. What the map does not store is judged as cleave would build it.
ExceededLimits find_exceeded_limits(const Level& level, const MapLumps* lumps, Target target);

}  // namespace cleave::detail::inline limits
