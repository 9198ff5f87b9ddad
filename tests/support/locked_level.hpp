#pragma once

#include "support/sketch.hpp"

namespace cleave::detail::test {

// From west to east: a hall with the start and the blue key (things 0 and 1), a blue door, and a room with an exit
// switch in its east wall. The key is absent on skills 1 and 2.
Level locked_level();

}  // namespace cleave::detail::test
