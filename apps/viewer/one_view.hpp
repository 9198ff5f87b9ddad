#pragma once

#include "cli/view_options.hpp"

namespace cleave::detail::inline viewer {

// --screenshot and --time: the level alone, from one place, with no one at the keys.
void draw_one_view(const cli::ViewOptions& options, const cli::Shot& shot);

}  // namespace cleave::detail::inline viewer
