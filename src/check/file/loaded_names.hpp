// The names that stand for something in a load order, though no lump or picture of it may have them.
#pragma once

#include <map>
#include <set>
#include <string>

#include "archive/load_order.hpp"

namespace cleave::detail::inline check {

// Each with the place of the last file that has it.
std::map<std::string, std::size_t> loaded_maps(const LoadOrder& files);

// Every lump, the files of music/ with and without their paths, and SNDINFO's aliases.
std::set<std::string> loaded_songs(const LoadOrder& files);

// The textures that ZDoom's ANIMDEFS and GLDEFS declare, and the engine makes at run time.
std::set<std::string> runtime_textures(const LoadOrder& files);

}  // namespace cleave::detail::inline check
