#pragma once

#include <vector>

#include "analysis/faults/geometry_faults.hpp"

namespace cleave::detail::inline analysis {

// For each vertex, the lines that end there.
Groups<VertexId, LineId> lines_by_vertex(const Level& level);

// No vertex is stray twice, or both stray and kept.
std::vector<UnjoinedVertices> find_unjoined(const Level& level, const Regions& regions,
                                            const Groups<VertexId, LineId>& lines_at);

}  // namespace cleave::detail::inline analysis
