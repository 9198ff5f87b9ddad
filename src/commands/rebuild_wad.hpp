#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nodes/rebuild_map.hpp"
#include "project/write_input.hpp"

namespace cleave::detail::inline commands {

// Why a map was left with the nodes that it had.
enum class KeptFor : std::uint8_t { demo, being_sound };

struct MapOutcome {
    std::string name;
    std::optional<RebuiltMap> built;
    std::string failure;          // why it was not built
    std::optional<KeptFor> kept;  // if so, `built` has no lumps, and tells of the old tree
};

// Rebuilds the input's maps and writes `output` as write_input does, unless that would change nothing or every map has
// failed. A map that fails does not stop the others. In place, a map that one of the input's demos plays keeps nodes
// that fit it, unless the user named it. The outcomes may have lost their lumps: a plain WAD is written while later
// maps are being built.
std::vector<MapOutcome> rebuild_input(Input input, const RebuildOptions& options, const Destination& output,
                                      ThreadPool& pool);

struct RebuiltWad {
    Wad wad;
    std::vector<MapOutcome> maps;
};

// Rebuilds `maps`, which are of `wad` and in its order. Every other lump is copied, and so is a map that fails.
RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       ThreadPool& pool);

// The same for all the maps of an input, put together by as_one_wad.
RebuiltWad rebuild_as_wad(const Input& input, const RebuildOptions& options, const Output& output, ThreadPool& pool);

}  // namespace cleave::detail::inline commands
