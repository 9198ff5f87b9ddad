#pragma once

#include "project/write_input.hpp"
#include "repair/repair_level.hpp"

namespace cleave::detail::inline commands {

struct FixedMap {
    Repairs repairs;
    NewLumps lumps;        // nothing if there was nothing to mend
    Diagnostics warnings;  // from building the nodes
};

// Makes the safe repairs, with new nodes or a new blockmap if the map's own have an error or no longer suit it.
// Throws if its format cannot hold the result.
FixedMap fix_map(const MapLumps& map, const Art& art, const CheckOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline commands
