#pragma once

#include <span>

namespace cleave::cli {

// Hands `arguments`, which are main's, over to cleave-view, so that this program never loads SDL.
[[noreturn]] void become_viewer(std::span<char*> arguments);

}  // namespace cleave::cli
