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

// Rebuilds the input's maps and writes `output` as write_input does, unless none was built. A map that fails does not
// stop the others. The outcomes may have lost their lumps: a plain WAD is written while later maps are being built.
std::vector<MapOutcome> rebuild_input(const Input& input, const RebuildOptions& options, const std::string& output,
                                      Workers& workers);

struct RebuiltWad {
    Wad wad;
    std::vector<MapOutcome> maps;
};

// Rebuilds `maps`, which are of `wad` and in its order. Every other lump is copied, and so is a map that fails.
RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       Workers& workers);

// The same for all the maps of an input, put together by as_one_wad.
RebuiltWad rebuild_as_wad(const Input& input, const RebuildOptions& options, Workers& workers);

}  // namespace cleave
