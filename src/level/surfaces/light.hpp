#pragma once

#include <cstdint>

namespace cleave::detail::inline level {

struct Light {
    static constexpr int full = 255;
    static constexpr std::uint32_t white = 0xFFFFFF;

    int level = full;              // 0 to 255, or beyond
    std::uint32_t colour = white;  // sRGB, as 0xRRGGBB
    bool operator==(const Light&) const = default;
};

}  // namespace cleave::detail::inline level
