// Whose way of putting TEXTURE1's patches together a map was made for.
#pragma once

#include <string_view>

#include "archive/load_order.hpp"
#include "art/lumps/binary_definitions.hpp"
#include "cleave/options.hpp"

namespace cleave::detail::inline art {

// `zdoom` if the map, or anything that is loaded with it, needs such a port.
Compositing compositing_for(const LoadOrder& files, MapFormat format);

// A few textures are the same for every map.
Compositing compositing_of(std::string_view name, const BinaryDefinition& definition, Compositing of_map);

}  // namespace cleave::detail::inline art
