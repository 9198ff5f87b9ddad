#pragma once

#include <string>
#include <vector>

#include "viewer/core/input.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {

struct PolledEvents {
    std::vector<InputEvent> events;  // those that the core has a use for
    std::string dropped_file;        // the first that was dropped on the window, if any
};

// Empties SDL's queue.
PolledEvents poll_events(const Window& window);

}  // namespace cleave::detail::inline viewer
