#pragma once

#include <optional>

#include "art/picture.hpp"

namespace cleave::detail::inline art {

// A lump of 8² to 256² bytes is that square; any other gives 64 by 64 from its start. Nothing if it is too short.
std::optional<Picture> read_flat(Bytes lump);

// Heretic and Hexen store whole screens as bare rows too. Nothing if it has not the size of one.
std::optional<Picture> read_raw_screen(Bytes lump);

}  // namespace cleave::detail::inline art
