#pragma once

#include "project/write_input.hpp"
#include "repair/repair_level.hpp"

namespace cleave::detail::inline commands {

struct FixedMap {
    Repairs repairs;
    NewLumps lumps;        // nothing if there was nothing to mend
    Diagnostics warnings;  // from building the nodes
};

// Repairs a map, with new nodes if it needs them. One with nothing else to mend gets them if its own are damaged or
// stale. Throws if its format cannot hold the result.
FixedMap fix_map(const MapLumps& map, const Art& art, const RepairOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline commands
