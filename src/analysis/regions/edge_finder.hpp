#pragma once

#include <vector>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

// The way back from the triangulation's half-edges to the edges of a Regions.
class EdgeFinder {
public:
    explicit EdgeFinder(const Regions& regions) : ids_(regions.triangulation.halves().count / 2) {
        for (const EdgeId id : regions.edges.ids()) ids_[number(regions.edges[id].half) / 2] = id;
    }

    // Absent unless the half is constrained.
    OptionalId<EdgeId> operator[](HalfEdgeId half) const { return ids_[number(half) / 2]; }

private:
    std::vector<OptionalId<EdgeId>> ids_;
};

}  // namespace cleave::detail::inline analysis
