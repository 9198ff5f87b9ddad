// Choosing and loading the art that goes with a project.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "cleave/art.hpp"
#include "project/known_definitions.hpp"
#include "project/project.hpp"

namespace cleave::detail::inline project {

struct LoadedArt {
    Art art;
    std::string iwad;  // empty if none was found
    bool was_searched_for = false;
    std::optional<Game> named_game;    // of the IWAD that the user named, or that the input is
    std::optional<Game> guessed_game;  // of the IWAD that the search found
    Diagnostics of_companions{};
    std::shared_ptr<KnownDefinitions> known = std::make_shared<KnownDefinitions>();

    // The game's, with what these files add. They are read once.
    [[nodiscard]] std::shared_ptr<const Definitions> definitions(Game game) const;
};

// The map with the definitions of the files that it is played with.
Level read_level(const MapLumps& map, const LoadedArt& loaded, ThreadPool& pool);

// The search for an IWAD goes by `map`. Throws if a file that the user named cannot be read.
LoadedArt load_art(const Project& project, const MapLumps& map, const ArtOptions& more = {});

// The art of all a project's maps. Each has the IWAD that the search would find for it alone.
class ProjectArt {
public:
    explicit ProjectArt(const Project& project, const ArtOptions& more = {});
    explicit ProjectArt(LoadedArt only);

    // From now on its art is what that engine loads.
    void load_as(Target target);

    // One for each IWAD.
    [[nodiscard]] const std::vector<LoadedArt>& all() const { return arts_; }
    // The first for a name that the project does not have.
    [[nodiscard]] const LoadedArt& of(const std::string& map) const { return arts_[place_of(map)]; }

    // As Art::for_each_map.
    void for_each_map(std::span<const MapLumps> maps, ThreadPool& pool, const Art::MapJob& job) const;

private:
    [[nodiscard]] std::size_t place_of(const std::string& map) const;

    std::vector<LoadedArt> arts_;
    std::map<std::string, std::size_t> by_map_;
};

// The IWAD that the user named, or else the first that the search finds for such a map; null if it finds none.
ArchivePtr open_iwad_for(const Project& project, const std::string& map_name);

// Which IWAD a search chose, and which files could not be read so far.
Diagnostics art_diagnostics(std::span<const LoadedArt> arts);
// The names that were needed so far and not found, sorted.
std::vector<std::string> missing_art(std::span<const LoadedArt> arts);
// One warning for all of those, or none.
Diagnostics missing_art_warning(std::span<const LoadedArt> arts);

}  // namespace cleave::detail::inline project
