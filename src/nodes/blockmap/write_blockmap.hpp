#pragma once

#include "base/bytes.hpp"
#include "nodes/blockmap/blockmap.hpp"

namespace cleave::detail::inline nodes {

constexpr std::size_t blockmap_header_words = 4;
constexpr std::size_t most_blockmap_words = UINT16_MAX;
constexpr std::uint16_t end_of_block_list = 0xFFFF;

enum class BlockmapFit : std::uint8_t {
    every_engine,
    ports_only,  // a list starts past word 32,767, and the original engine takes offsets as signed
    too_large,   // the lump is empty, which tells a port to make its own
};

struct BlockmapLump {
    ByteBuffer bytes;
    BlockmapFit fit = BlockmapFit::every_engine;
    // The word at which the last list starts; the original engine reaches 32,767. Of a lump that is too large,
    // write_blockmap leaves it 0.
    std::size_t last_list = 0;
};

// Whether a stored lump has a grid whose lists the original engine can all reach.
bool is_original_blockmap(Bytes lump);

// As BlockmapLump::last_list, of a stored lump.
std::size_t last_block_list(Bytes lump);

// Blocks with the same lines share one list.
BlockmapLump write_blockmap(const Blockmap& blockmap);

}  // namespace cleave::detail::inline nodes
