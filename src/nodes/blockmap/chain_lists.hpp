#pragma once

#include "nodes/blockmap/block_lists.hpp"

namespace cleave::detail::inline nodes {

struct ChainLimits {
    std::int64_t reads = 0;  // the entries that all the blocks may have in all, not counting the first 0 of each
    std::int64_t work = 0;   // about how many entries the search may look at
};

// Puts the lists into chains that take few words, by simulated annealing in whole numbers. Throws Cancelled.
std::vector<ListChain> chain_lists(const BlockLists& lists, const ExtraLines& extras, std::uint32_t lines,
                                   ChainLimits limits);

}  // namespace cleave::detail::inline nodes
