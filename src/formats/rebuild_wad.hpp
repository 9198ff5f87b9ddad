#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/rebuild_map.hpp"

namespace cleave {

struct MapOutcome {
    std::string name;
    std::optional<RebuiltMap> built;
    std::string failure;  // why it was not built
};

struct RebuiltWad {
    Wad wad;
    std::vector<MapOutcome> maps;
};

// Rebuilds `maps`, which are of `wad` and in its order. Every other lump is copied, and so is a map that fails.
RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       Workers& workers);

}  // namespace cleave
