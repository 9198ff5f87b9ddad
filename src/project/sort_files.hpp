// What each of some files is for, when the user has given them all at once and said nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "platform/file_reader.hpp"

namespace cleave::detail::inline project {

constexpr const char* settings_name = "cleave.toml";

struct SortedFile {
    enum class Role : std::uint8_t {
        maps,      // a WAD, an archive or a folder that has some
        tiles,     // stands for a whole tile set
        iwad,      // a whole game, which may be the input too
        art,       // has no maps: textures, or a DEHACKED patch
        palette,   // for a tile set
        settings,  // a project's cleave.toml
        other,     // the rest of a tile set, a text file, or something damaged
    };

    std::string path;
    Role role = Role::other;
    std::optional<Game> game;           // of an IWAD, or of the first map
    std::optional<Diagnostic> failure;  // why one of the others did not open
};

// In the order given.
std::vector<SortedFile> sort_files(const std::vector<std::string>& paths, const FileReader& reader = FileReader());

}  // namespace cleave::detail::inline project
