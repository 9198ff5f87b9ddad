#pragma once

#include <optional>
#include <vector>

#include "base/bytes.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline nodes {

struct ListedLines {
    std::vector<bool> is_listed;  // for each line, in any block
    bool has_misplaced = false;   // some listed line does not exist, or is absent from a block that it runs through
};

// An empty one is not, nor one so large that its offsets have wrapped: ports make their own for both.
bool is_damaged_blockmap(Bytes lump);

// What a BLOCKMAP lump says of the level's lines. Nothing if it is empty or damaged, or its offsets have wrapped.
std::optional<ListedLines> lines_in_blockmap(Bytes lump, const Level& level);

}  // namespace cleave::detail::inline nodes
