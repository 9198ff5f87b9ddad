#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/workers.hpp"
#include "formats/map_lumps.hpp"
#include "formats/node_format.hpp"

namespace cleave {

enum class RejectMode : std::uint8_t {
    keep,  // if it fits the map; else zeros
    zero,
};

struct RebuildOptions {
    std::optional<NodeFormat> format;  // nothing: the most widely loaded one that holds the map
    RejectMode reject = RejectMode::keep;
};

struct TreeSummary {
    NodeFormat format = NodeFormat::vanilla;
    std::uint32_t segs = 0, leaves = 0, nodes = 0;
};

struct RebuiltMap {
    std::vector<Lump> lumps;  // to stand in place of all the map's old ones
    std::vector<TreeSummary> trees;
    std::vector<std::string> warnings;
};

// Gives a map new nodes, a blockmap and a REJECT. Its other lumps keep their bytes.
RebuiltMap rebuild_map(const MapLumps& map, const RebuildOptions& options, Workers& workers);

}  // namespace cleave
