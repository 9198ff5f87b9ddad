// The syntaxes of MAPINFO and its variants.
#pragma once

#include <map>
#include <string>

#include "archive/load_order.hpp"
#include "game/maps/map_info.hpp"

namespace cleave::detail::inline game {

// A title that starts with this is a key of LANGUAGE.
constexpr char lookup_sign = '$';

// All that the lumps say, with titles as they are written.
struct InfoLumps {
    std::map<std::string, MapInfos::Entry> by_map;
    std::map<int, std::string> by_level_number;
    std::string sky_flat;
    EditorNumbers editor_numbers;
};

InfoLumps read_info_lumps(const LoadOrder& files);

}  // namespace cleave::detail::inline game
