#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "laser/layers/bands.hpp"
#include "laser/stack.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

constexpr double shortest_model = 10, max_model_size = 5000;  // millimetres, either way
constexpr double thinnest_sheet = 0.1, thickest_sheet = 50;
constexpr unsigned max_layers = 64;

// Takes any level, however broken. Throws Error if it has no floor to show, or if the options cannot be met.
Stack build_stack(const Level& level, const CutOptions& given, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
