// The syntaxes of MAPINFO and its variants.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "archive/load_order.hpp"
#include "game/maps/map_info.hpp"

namespace cleave::detail::inline game {

// A title that starts with this is a key of LANGUAGE.
constexpr char lookup_sign = '$';

// A name in MAPINFO, ZMAPINFO or UMAPINFO that stands for something in the loaded files.
struct InfoReference {
    enum class Kind : std::uint8_t { map, first_map, next, secret_next, sky, song };

    Kind kind{};
    std::string name;
    std::string map;  // whose definition has it; empty for defaults and episodes
    LumpName lump;
    std::size_t file = 0;
};

// All that the lumps say, with titles as they are written.
struct InfoLumps {
    std::map<std::string, MapInfos::Entry> by_map;
    std::map<int, std::string> by_level_number;
    std::string sky_flat;
    EditorNumbers editor_numbers;
    std::map<std::string, MapInfo> in_umapinfo;
    OtherPlays other_plays;
    std::string unknown_key;
    std::vector<InfoReference> references;  // but for those of a definition that a later one replaces
};

InfoLumps read_info_lumps(const LoadOrder& files);

}  // namespace cleave::detail::inline game
