#pragma once

#include "cleave/options.hpp"
#include "laser/stack.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

// Takes any level, however broken, and options within their declared ranges. Throws Error if there is no floor to
// show, or if the options cannot be met.
Stack build_stack(const Level& level, const CutOptions& given, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
