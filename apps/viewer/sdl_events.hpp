#pragma once

#include <vector>

#include "viewer/core/input.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {

// Empties SDL's queue, and translates the events that the core has a use for.
std::vector<InputEvent> poll_events(const Window& window);

}  // namespace cleave::detail::inline viewer
