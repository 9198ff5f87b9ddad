#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file_reader.hpp"

namespace cleave::detail::inline archive {

// The value of an environment variable; empty if it is not set.
using Environment = std::function<std::string(const char* name)>;

// E1M1 and the like, in capitals.
bool is_episode_map(std::string_view name);

// Where engines keep their IWADs, in the order of the search. They need not exist.
std::vector<std::string> iwad_folders(const std::string& input, const Environment& environment);

// The files in `folders` that have the name of a known IWAD, in any letter case. The one that best suits a map called
// `map_name` comes first; between equals, the one in the earlier folder.
std::vector<std::string> find_iwads(const std::vector<std::string>& folders, const std::string& map_name,
                                    const FileReader& reader = FileReader());

// "heretic", "hexen" or "strife", by an IWAD's file name; empty for any other.
std::string_view other_game_of(const std::string& path);

// What `--iwad doom2` or `--iwad doom2.wad` means: `name` itself, unless it is a bare name that only `folders` have.
std::string locate_iwad(const std::vector<std::string>& folders, const std::string& name,
                        const FileReader& reader = FileReader());

}  // namespace cleave::detail::inline archive
