#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file_reader.hpp"

namespace cleave::detail::inline archive {

// The value of an environment variable; empty if it is not set.
using Environment = std::function<std::string(const char* name)>;

// How likely it is to suit a mod that names none. A total conversion suits only those that name it.
enum class IwadKind : std::uint8_t { full_game, variant, other_game, only_if_named };

struct KnownIwad {
    std::string_view name;  // in capitals, without its extension
    Game game;
    IwadKind kind;
    std::string_view autoname;  // GZDoom's
};

// By its file name, in any letter case and with any extension or none. Null if it is not known.
const KnownIwad* known_iwad(std::string_view path);

// E1M1 and the like, in capitals.
bool is_episode_map(std::string_view name);

// Where engines keep their IWADs, in the order of the search. They need not exist.
std::vector<std::string> iwad_folders(const std::string& input, const Environment& environment);

// What the search for an IWAD goes by.
struct IwadWish {
    Game game = Game::doom2;
    bool has_episodes = false;  // its maps are called E1M1 and the like
    std::string declared{};     // the file that the mod names
};

// The files in `folders` that have the name of a known IWAD or the declared one, in any letter case. The one that suits
// best comes first; between equals, the one in the earlier folder.
std::vector<std::string> find_iwads(const std::vector<std::string>& folders, const IwadWish& wish,
                                    const FileReader& reader = FileReader());

// The first WAD, archive or patch in `folders` that has this file name, in any letter case. Empty if there is none.
std::string find_mod_file(const std::vector<std::string>& folders, const std::string& name, const FileReader& reader);

// What `--iwad doom2` or `--iwad doom2.wad` means: `name` itself, unless it is a bare name that only `folders` have.
std::string locate_iwad(const std::vector<std::string>& folders, const std::string& name,
                        const FileReader& reader = FileReader());

}  // namespace cleave::detail::inline archive
