#pragma once

#include <span>

#include "command_line.hpp"

namespace cleave::detail::cli {

// It hands `arguments`, which are main's, over to cleave-view, so that this program never loads SDL.
Command view_command(std::span<char*> arguments);

}  // namespace cleave::detail::cli
