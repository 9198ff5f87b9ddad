// Morton codes, which are places on a Z-order curve, and an order in which to visit points sorted by them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "geom/fixed.hpp"

namespace cleave::detail::inline geom {

// Points with near keys are near each other, and only equal points share one.
constexpr std::uint64_t z_order(FixedPoint point) {
    const auto every_other_bit = [](Fixed coordinate) {
        std::uint64_t bits = static_cast<std::uint32_t>(coordinate) ^ 0x8000'0000U;
        bits = (bits | bits << 16) & 0x0000'FFFF'0000'FFFFU;
        bits = (bits | bits << 8) & 0x00FF'00FF'00FF'00FFU;
        bits = (bits | bits << 4) & 0x0F0F'0F0F'0F0F'0F0FU;
        bits = (bits | bits << 2) & 0x3333'3333'3333'3333U;
        return (bits | bits << 1) & 0x5555'5555'5555'5555U;
    };
    return every_other_bit(point.x) | every_other_bit(point.y) << 1;
}

// Visits 0 to count - 1 in ever finer rounds. Incremental constructions go quadratic on sorted input and miss the
// cache on shuffled input; this order avoids both.
template <class Visit>
void visit_coarse_to_fine(std::size_t count, Visit visit) {
    constexpr std::size_t refinement = 4;
    std::size_t stride = 1;
    while (stride * refinement <= count) stride *= refinement;
    for (; stride > 0; stride /= refinement) {
        for (std::size_t step = 1; step * stride <= count; ++step) {
            if (step % refinement != 0) visit(step * stride - 1);
        }
    }
}

}  // namespace cleave::detail::inline geom
