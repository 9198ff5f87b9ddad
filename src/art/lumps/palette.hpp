#pragma once

#include <optional>

#include "archive/load_order.hpp"
#include "art/picture.hpp"

namespace cleave::detail::inline art {

// The first of PLAYPAL's. Nothing if that lump is absent or too short.
inline std::optional<Palette> read_palette(const LoadOrder& files) {
    const LoadOrder::Entry* lump = files.find("PLAYPAL");
    if (lump == nullptr || lump->bytes().size() < sizeof(Palette)) return std::nullopt;
    return Records<Palette>(lump->bytes())[0];
}

}  // namespace cleave::detail::inline art
