// The maps of a WAD, a ZIP or a folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::detail::inline project {

struct Input {
    // A WAD that holds some of the maps.
    struct Source {
        const Member* member = nullptr;  // of the archive, or of one inside it; null if the archive is that WAD
        std::shared_ptr<const Wad> wad;
        std::size_t first_map = 0, map_count = 0;
    };

    ArchivePtr archive;
    // In load order, and never empty. The name of a map in maps/NAME.wad is NAME, whatever its marker says.
    std::vector<MapLumps> maps;
    std::vector<Source> sources;
    // Why some WADs inside the archive could not be read. They do not stop the others.
    Diagnostics failures;
    bool is_selection = false;     // the user named the maps
    bool is_game_guessed = false;  // from the maps, since no file says
};

struct WadInArchive {
    const Archive* holder;
    const Member* member;
};

// Those that may hold maps, in load order, from the archives inside it too.
std::vector<WadInArchive> wads_in_archive(const Archive& archive);

// Puts the maps of filter/ where they are loaded, and drops those for another game unless no others are chosen.
void apply_filters(Input& input, const Filters& filters);

// The NAME of the filter/NAME/ that one of the input's maps is in, or nothing.
std::string_view filter_of(const Input& input, const MapLumps& map);

// Finds the maps that `wanted` names, as choose_maps does. Throws if there is none.
Input input_of(ArchivePtr opened, const std::vector<std::string>& wanted = {});

// Whether `wanted` names each of its maps. Throws if it names one that is absent.
std::vector<bool> choose_maps(const Input& input, const std::vector<std::string>& wanted);

// `chosen` has a place for each map.
void keep_chosen(Input& input, const std::vector<bool>& chosen);

// For output that goes by the maps' names: keeps the one of each name that engines play. Returns a warning for each
// other.
Diagnostics drop_replaced_maps(Input& input);

// The one of that name, in capitals, that engines play. Throws if there is none.
const MapLumps& map_named(const Input& input, const std::string& name);

}  // namespace cleave::detail::inline project
