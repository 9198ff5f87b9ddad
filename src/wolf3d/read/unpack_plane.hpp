// The two compressions of TED5's planes: Carmack's LZ77 variant, and RLEW, a run-length coding of words. The games
// trust the data; here every count and every copy is checked.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// Gives a whole RLEW stream.
ByteBuffer expand_carmack(Bytes compressed, const Origin& at);

TilePlane expand_rlew(Bytes compressed, std::uint16_t tag, std::size_t cells, const Origin& at);

}  // namespace cleave::detail::inline wolf3d
