#pragma once

#include "support/sketch.hpp"

namespace cleave::detail::test {

// Long thin sectors, low and high by turns, which meet at the origin and fill ten degrees.
inline Level fan_of(int sectors) {
    const auto tip = [&](int spoke) { return Vec2{4096, 720.0 * spoke / sectors}; };
    Sketch sketch;
    for (int spoke = 0; spoke < sectors; ++spoke)
        sketch.room({{0, 0}, tip(spoke), tip(spoke + 1)}, {.floor = 16.0 * (spoke % 2)});
    sketch.thing({4000, 300});
    return sketch.level;
}

}  // namespace cleave::detail::test
