// Choosing and loading the art that goes with an input.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "game/maps/map_info.hpp"
#include "project/input.hpp"

namespace cleave::detail::inline project {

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
    MapInfos infos{art.files()};
};

using ArchiveOpener = std::function<ArchivePtr(const std::string& path)>;

// Throws if a file that the user named cannot be read. The maps take their game from an IWAD that the user named: one
// that the search found proves nothing.
// The search goes by `map`, which is one of them.
LoadedArt load_art(const ArtOptions& options, Input& opened, const MapLumps& map, const ArchiveOpener& opener = {});

// The art of all an input's maps. Each has the IWAD that the search would find for it alone.
class InputArt {
public:
    InputArt(const ArtOptions& options, Input& opened);
    explicit InputArt(LoadedArt only);

    // One for each IWAD.
    [[nodiscard]] const std::vector<LoadedArt>& all() const { return arts_; }
    // The first for a name that the input does not have.
    [[nodiscard]] const LoadedArt& of(const std::string& map) const { return arts_[place_of(map)]; }

    // As Art::for_each_map.
    void for_each_map(std::span<const MapLumps> maps, ThreadPool& pool, const Art::MapJob& job) const;

private:
    [[nodiscard]] std::size_t place_of(const std::string& map) const;

    std::vector<LoadedArt> arts_;
    std::map<std::string, std::size_t> by_map_;
};

// The IWAD that the user named, or else the first that the search finds for such a map; null if it finds none.
ArchivePtr open_iwad_for(const std::string& named, const Archive& input, const std::string& map_name);

}  // namespace cleave::detail::inline project
