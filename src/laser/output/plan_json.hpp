#pragma once

#include <span>
#include <string>

#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

// "layer-01.svg" for layer 0.
std::string layer_file_name(std::size_t layer);

// plan.json, which relates a folder's drawings to map coordinates. `sheets` are file names.
std::string plan_json(const Stack& stack, std::span<const std::string> sheets);

}  // namespace cleave::detail::inline laser
