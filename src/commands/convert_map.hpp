#pragma once

#include <string>
#include <vector>

#include "formats/convert/convert_level.hpp"
#include "formats/convert/losses.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline commands {

struct ConvertedMap {
    std::vector<Lump> lumps;  // to stand in place of all the map's old ones
    std::vector<Loss> losses;
    Diagnostics warnings;  // of the nodes, and of what only GZDoom plays differently
};

// The map in `format`, with new nodes. One that is in that format already keeps the bytes of its own lumps.
ConvertedMap convert_map(const MapLumps& map, MapFormat format, ThreadPool& pool,
                         const ConversionContext& context = {});

}  // namespace cleave::detail::inline commands
