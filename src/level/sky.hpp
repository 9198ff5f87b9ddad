#pragma once

#include <string>
#include <string_view>

namespace cleave {

// Whether a floor or ceiling with this flat, named in capitals, shows the sky.
bool is_sky_flat(std::string_view flat);

// The wall texture that Doom or Doom II puts in a map's sky.
std::string sky_texture_name(std::string_view map);

// Every game has this one, for maps whose own is not defined.
constexpr const char* first_sky_texture = "SKY1";

}  // namespace cleave
