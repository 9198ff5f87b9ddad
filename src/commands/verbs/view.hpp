// The rules of the view command, for the programs that can run it.
#pragma once

#include <string>

#include "base/error.hpp"
#include "cleave/command.hpp"

namespace cleave::detail::inline commands {

// Whether it opens a window for the user, instead of taking a screenshot or timing frames.
inline bool is_interactive(const ViewCommand& command) {
    return command.screenshot.empty() && command.timed_frames == 0;
}

// Throws for an option that will not do. Returns a warning for each that does nothing.
Diagnostics validate_view(const ViewCommand& command, const std::string& input, const OpenOptions& open);

}  // namespace cleave::detail::inline commands
