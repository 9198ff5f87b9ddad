// The way in and out for every command, whatever holds the maps.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "base/workers.hpp"
#include "formats/map_lumps.hpp"

namespace cleave {

struct Input {
    // A WAD that holds some of the maps.
    struct Source {
        const Member* member = nullptr;  // null if the archive is that WAD
        std::shared_ptr<const Wad> wad;
        std::size_t first_map = 0, map_count = 0;
    };

    ArchivePtr archive;
    // In load order, and never empty. The name of a map in maps/NAME.wad is NAME, whatever its marker says.
    std::vector<MapLumps> maps;
    std::vector<Source> sources;
    // Why some WADs inside the archive could not be read. They do not stop the others.
    std::vector<std::string> failures;
};

// Opens a WAD, ZIP or folder, and finds the maps that `wanted` names, as select_maps does. Throws if there is none.
Input open_input(const std::string& path, const std::vector<std::string>& wanted = {});
Input input_of(ArchivePtr opened, const std::vector<std::string>& wanted = {});

// For each map, the lumps that take the place of all its old ones, or nothing to leave it as it is.
using NewLumps = std::optional<std::vector<Lump>>;

// `maps` are of `wad`, and in its order.
Wad with_maps_replaced(const Wad& wad, std::span<const MapLumps> maps, std::span<const NewLumps> replacements);

// Out of its file, a map is known by its marker. Throws if its name is too long for one.
void rename_marker(std::span<Lump> lumps, const MapLumps& map);

// A WAD that was only wrapped in the archive comes out whole. Otherwise the maps come out alone.
Wad as_one_wad(const Input& input, std::span<const NewLumps> replacements);

// Writes the input with these changes to its maps, which may be over itself. The name of `output` may turn a ZIP or a
// folder into the other, or into a WAD of the selected maps.
void write_input(const Input& input, std::span<const NewLumps> replacements, const std::string& output,
                 Workers& workers);

}  // namespace cleave
