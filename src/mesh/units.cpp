#include "mesh/units.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline mesh {
namespace {

// Light dims a texel's sRGB value, but a vertex colour multiplies its linear value.
std::uint16_t linear_shade(int light) {
    static const auto shades = [] {
        std::array<std::uint16_t, Light::full + 1> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const double linear = std::pow(static_cast<double>(level) / Light::full, 2.2);
            table[level] = static_cast<std::uint16_t>(std::lrint(linear * 0xFFFF));
        }
        return table;
    }();
    return shades[static_cast<std::size_t>(std::clamp(light, 0, Light::full))];
}

}  // namespace

std::array<std::uint16_t, 4> linear_colour(Light light) {
    const auto channel = [&](int shift) {
        const std::uint32_t tint = linear_shade(static_cast<int>(light.colour >> shift & 0xFF));
        return static_cast<std::uint16_t>(linear_shade(light.level) * tint / 0xFFFF);
    };
    return {channel(16), channel(8), channel(0), 0xFFFF};
}

}  // namespace cleave::detail::inline mesh
