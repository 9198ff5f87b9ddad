// Choosing and loading the art that goes with an input.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "formats/input.hpp"

namespace cleave {

struct ArtOptions {
    std::string iwad;
    std::vector<std::string> files;
};

struct LoadedArt {
    Art art;
    std::string iwad;  // empty if none was found
    bool was_searched_for = false;
    std::optional<Game> named_game;    // of the IWAD that the user named, or that the input is
    std::optional<Game> guessed_game;  // of the IWAD that the search found
};

using ArchiveOpener = std::function<ArchivePtr(const std::string& path)>;

// Throws if a file that the user named cannot be read. The maps take their game from an IWAD that the user named: one
// that the search found proves nothing.
LoadedArt load_art(const ArtOptions& options, Input& opened, const ArchiveOpener& opener = {});

// The IWAD that the user named, or else the first that the search finds for such a map; null if it finds none.
ArchivePtr open_iwad_for(const std::string& named, const Archive& input, const std::string& map_name);

}  // namespace cleave
