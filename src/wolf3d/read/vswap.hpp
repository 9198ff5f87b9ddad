#pragma once

#include <optional>
#include <string>
#include <vector>

#include "art/picture.hpp"
#include "base/bytes.hpp"

namespace cleave::detail::inline wolf3d {

constexpr std::uint32_t vswap_picture_size = 64;

// The pictures of a tile game, each 64 by 64. A file may leave any of them out.
struct Vswap {
    std::vector<std::optional<Picture>> walls, sprites;
    Diagnostics warnings;  // one for each picture that is damaged, and so left out

    // Null if absent or out of range.
    [[nodiscard]] const Picture* wall(int page) const;
    [[nodiscard]] const Picture* sprite(int number) const;
};

// Throws if the list of chunks cannot be read.
Vswap read_vswap(Bytes bytes, const std::string& file);

// 256 colours of 6 or 8 bits, a PLAYPAL (its first palette), or a JASC text.
Palette read_tile_palette(Bytes bytes, const std::string& file);

}  // namespace cleave::detail::inline wolf3d
