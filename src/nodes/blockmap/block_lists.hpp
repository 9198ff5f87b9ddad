#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nodes/blockmap/blockmap.hpp"
#include "nodes/blockmap/extra_lines.hpp"
#include "nodes/blockmap/write_blockmap.hpp"

namespace cleave::detail::inline nodes {

enum class BlockListId : std::uint32_t {};

// The blocks that have just the same lines.
struct BlockList {
    std::span<const LineId> lines;
    std::int64_t blocks = 0;
    BlockBox box;
};

// A blockmap's distinct lists. It points into the blockmap.
struct BlockLists {
    explicit BlockLists(const Blockmap& blockmap);

    const Blockmap* grid;
    Table<BlockListId, BlockList> lists;
    std::vector<BlockListId> of_block;
};

// Lists that are stored up to one 0xFFFF. Each part of it starts with a 0 and holds those lines of its lists that no
// later part has. A block points at its list's part, and reads on through the later ones.
struct ListInChain {
    BlockListId list{};
    bool starts_part = true;
};
using ListChain = std::vector<ListInChain>;

// Each list must be in one chain, and no chain empty.
BlockmapLump write_chains(const BlockLists& lists, std::span<const ListChain> chains);

}  // namespace cleave::detail::inline nodes
