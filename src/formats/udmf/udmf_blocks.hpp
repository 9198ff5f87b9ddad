#pragma once

#include <optional>
#include <string_view>

#include "formats/udmf/udmf_scanner.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

enum class BlockKind : std::uint8_t { other, vertex, linedef, sidedef, sector, thing };

// How much of a sidedef is wanted.
enum class SideDetail : std::uint8_t { all, sector };

// The blocks of one chunk of a TEXTMAP. Items and textures are numbered within the chunk; references to items
// are as the text gives them, unchecked.
struct UdmfChunk {
    const char* start = nullptr;
    const char* end = nullptr;
    Level items;
    std::optional<UdmfSyntaxError> error;
    BlockKind open_block = BlockKind::other;  // at the fault
};

// Reads from `start`, which lies between blocks, to the end of the first block that reaches `limit`.
UdmfChunk read_blocks(std::string_view text, const char* start, const char* limit, SideDetail detail);

}  // namespace cleave::detail::inline formats
