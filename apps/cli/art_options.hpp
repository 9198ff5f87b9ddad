// --iwad and --file, for every subcommand that needs art.
#pragma once

#include <string>
#include <vector>

#include "art/art.hpp"
#include "command_line.hpp"
#include "level/game.hpp"

namespace cleave::cli {

struct ArtOptions {
    std::string iwad;
    std::vector<std::string> files;
};

void declare_art(Flags& flags, ArtOptions& options);

struct LoadedArt {
    Art art;
    std::string iwad;  // empty if none was found
    bool was_searched_for = false;
    std::optional<Game> game;  // of an IWAD that the user named: one that the search found proves nothing
};

// Throws if a file that the user named cannot be read. `map_name` guides the search for an IWAD.
LoadedArt load_art(const ArtOptions& options, const ArchivePtr& input, const std::string& map_name);

// Once the work is done: the IWAD that the search chose, and one warning for all the missing art.
void report_art(const LoadedArt& loaded);

}  // namespace cleave::cli
