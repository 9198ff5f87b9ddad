#pragma once

#include <cmath>
#include <cstdint>

namespace cleave::detail::inline geom {

using Fixed = std::int32_t;  // 16.16
constexpr Fixed fixed_one = 1 << 16;

constexpr double to_units(std::int64_t fixed) {
    return static_cast<double>(fixed) / fixed_one;
}

// To the nearest 1/65536. `units` must lie in -32768 to 32767.
inline Fixed to_fixed(double units) {
    return static_cast<Fixed>(std::lrint(units * fixed_one));
}

struct FixedPoint {
    Fixed x = 0, y = 0;
    bool operator==(const FixedPoint&) const = default;
};

constexpr bool is_whole(FixedPoint point) {
    return ((point.x | point.y) & (fixed_one - 1)) == 0;
}

}  // namespace cleave::detail::inline geom
