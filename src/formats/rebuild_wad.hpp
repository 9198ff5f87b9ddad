#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/input.hpp"
#include "formats/rebuild_map.hpp"

namespace cleave {

struct MapOutcome {
    std::string name;
    std::optional<RebuiltMap> built;
    std::string failure;  // why it was not built
};

// A map that fails does not stop the others.
std::vector<MapOutcome> rebuild_maps(const std::vector<MapLumps>& maps, const RebuildOptions& options,
                                     Workers& workers);
// For write_input.
std::vector<NewLumps> new_lumps(const std::vector<MapOutcome>& outcomes);

struct RebuiltWad {
    Wad wad;
    std::vector<MapOutcome> maps;
};

// Rebuilds `maps`, which are of `wad` and in its order. Every other lump is copied, and so is a map that fails.
RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       Workers& workers);

}  // namespace cleave
