// Where each teleport can lead.
#pragma once

#include <vector>

#include "analysis/route/nav_mesh.hpp"

namespace cleave::detail::inline analysis {

struct Destinations {
    Table<TriggerId, std::uint32_t> list_of;
    std::vector<std::vector<HalfEdgeId>> lists{{}};  // of triangles; the first is empty
    std::vector<bool> takes_away;                    // for each trigger, whether nobody gets past its front

    [[nodiscard]] std::span<const HalfEdgeId> of(TriggerId trigger) const { return lists[list_of[trigger]]; }
};

// `is_there` is for each thing. With `is_one_game` they are all there together, so the first destination hides the
// rest.
Destinations find_destinations(const NavMesh& nav, const std::vector<bool>& is_there, bool is_one_game);

}  // namespace cleave::detail::inline analysis
