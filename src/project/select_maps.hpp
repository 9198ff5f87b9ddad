#pragma once

#include <string>
#include <vector>

#include "formats/map_lumps.hpp"

namespace cleave::detail::inline project {

// Whether `wanted` names each of the maps of `file`: every map if it is empty. Each entry is a comma-separated list of
// names and ranges ("MAP01,MAP07-MAP11") in any letter case. Throws if there is no map, or none of a given name.
std::vector<bool> choose_maps(const std::vector<MapLumps>& maps, const std::vector<std::string>& wanted,
                              const std::string& file);

// The names and ranges in `lists`, one by one and in capitals.
std::vector<std::string> wanted_items(const std::vector<std::string>& lists);

// For messages: "MAP01, MAP02, MAP03".
std::string list_names(const std::vector<MapLumps>& maps);

// It says what there is instead, and which of those may have been meant.
Error no_such_map(const std::string& name, const std::vector<MapLumps>& maps, const std::string& file);

}  // namespace cleave::detail::inline project
