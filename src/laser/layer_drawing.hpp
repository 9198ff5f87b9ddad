#pragma once

#include <string>

#include "laser/stack.hpp"

namespace cleave {

// An SVG of the layer's parts in place.
std::string layer_drawing(const Stack& stack, const Layer& layer);

}  // namespace cleave
