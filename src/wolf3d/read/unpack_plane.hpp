// The two codings of TED5's planes. The games trust them; here every count and every copy is checked.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// Gives a whole RLEW stream.
ByteBuffer expand_carmack(Bytes coded, const Origin& at);

TilePlane expand_rlew(Bytes coded, std::uint16_t tag, std::size_t cells, const Origin& at);

}  // namespace cleave::detail::inline wolf3d
