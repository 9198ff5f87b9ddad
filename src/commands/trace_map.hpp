#pragma once

#include <string>

#include "archive/output/output.hpp"
#include "project/project.hpp"
#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline commands {

struct TracedMap {
    Trace trace;
    std::string file, page;  // their paths; there is a page only if the steps were drawn
};

// Throws if the project is not one.
const TileSet& tile_set_of(const Project& project);

// Writes mapNN.bin, and any steps in mapNN/: all or nothing.
TracedMap trace_map(const TileMap& map, const TraceOptions& options, const Destination& folder);

}  // namespace cleave::detail::inline commands
