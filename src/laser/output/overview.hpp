#pragma once

#include <cstddef>
#include <string>

#include "laser/sheets/presets.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

// Hues follow the Halton sequence in base 2, so neighbours differ widely however many layers there are.
HexColour layer_colour(std::size_t layer);

// For example "floors up to -24", or "walls".
std::string layer_description(const Layer& layer);

// The model from above at its true size, a colour to a layer, over a key. It is for looking at, not for cutting.
std::string overview_svg(const Stack& stack);

}  // namespace cleave::detail::inline laser
