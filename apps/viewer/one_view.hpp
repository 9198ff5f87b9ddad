#pragma once

#include "cli/command_line.hpp"

namespace cleave::detail::inline viewer {

// --screenshot and --time: the level alone, from one place, with no one at the keys.
void draw_one_view(const cli::Request& request);

}  // namespace cleave::detail::inline viewer
