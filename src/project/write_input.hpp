// Writing an input back with some of its maps changed, whatever holds them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "archive/output/output.hpp"
#include "platform/thread_pool.hpp"
#include "project/input.hpp"

namespace cleave::detail::inline project {

// For each map, the lumps that take the place of all its old ones, or nothing to leave it as it is.
using NewLumps = std::optional<std::vector<Lump>>;

// `maps` are of `wad`, and in its order.
Wad with_maps_replaced(const Wad& wad, std::span<const MapLumps> maps, std::span<const NewLumps> replacements);

// Out of its file, a map is known by its marker. Throws if its name is too long for one.
void rename_marker(std::span<Lump> lumps, const MapLumps& map);

// A WAD that was only wrapped in the archive comes out whole. Otherwise the maps come out alone, and this throws if two
// have one name. `output` is warned of what is left out.
Wad as_one_wad(const Input& input, std::span<const NewLumps> replacements, const Output& output);

// Comes before the work on the maps. Throws if `output` may not be written, and takes out the maps of any IWAD that
// lies in an archive which is rewritten in place. Returns what to give write_input.
Destination prepare_rewrite(Input& input, Destination output);

// write_input does this itself.
void warn_of_broken_demos(const Input& input, std::span<const NewLumps> replacements, const Output& output);

// Writes the input with these changes to its maps, which may be over itself. The name of `output` may turn a ZIP or a
// folder into the other, or into a WAD of the selected maps.
void write_input(const Input& input, std::span<const NewLumps> replacements, const Destination& output,
                 ThreadPool& pool);

}  // namespace cleave::detail::inline project
