#pragma once

#include <optional>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// 0 on the partition's right and 1 on its left. A point on the line goes where R_PointOnSide puts it.
std::size_t point_on_side(const Partition& partition, FixedPoint point);

SubsectorId subsector_at(const Tree& tree, FixedPoint point);

// The seg that gives the subsector its sector: its first real one. Null if it has none.
const Seg* first_real_seg(const Tree& tree, SubsectorId subsector);
std::optional<SectorId> sector_of(const Level& level, const Tree& tree, SubsectorId subsector);

// As the engine finds it, so even the void has one.
inline std::optional<SectorId> sector_at(const Level& level, const Tree& tree, FixedPoint point) {
    return tree.subsectors.empty() ? std::nullopt : sector_of(level, tree, subsector_at(tree, point));
}

}  // namespace cleave::detail::inline nodes
