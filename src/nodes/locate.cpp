#include "nodes/locate.hpp"

#include <algorithm>

#include "geom/polygon.hpp"

namespace cleave::detail::inline nodes {

std::size_t point_on_side(const Partition& partition, FixedPoint point) {
    const WidePoint origin = widen(partition.origin);
    const auto area = twice_area(origin, {origin.x + partition.dx, origin.y + partition.dy}, widen(point));
    if (area != 0) return area > 0 ? 1 : 0;
    // A point on the line counts as west of a vertical partition, south of a horizontal one, and left of any other.
    if (partition.dx == 0) return partition.dy > 0 ? 1 : 0;
    return partition.dy == 0 && partition.dx > 0 ? 0 : 1;
}

SubsectorId subsector_at(const Tree& tree, FixedPoint point) {
    Child child = tree.root();
    while (!child.is_subsector()) {
        const Node& node = tree.nodes[child.node()];
        child = node.children[point_on_side(node.partition, point)];
    }
    return child.subsector();
}

const Seg* first_real_seg(const Tree& tree, SubsectorId subsector) {
    const std::span<const Seg> segs = tree.segs_of(subsector);
    const auto real = std::ranges::find_if(segs, [](const Seg& seg) { return static_cast<bool>(seg.line); });
    return real != segs.end() ? &*real : nullptr;
}

std::optional<SectorId> sector_of(const Level& level, const Tree& tree, SubsectorId subsector) {
    const Seg* seg = first_real_seg(tree, subsector);
    return seg != nullptr ? level.sector(level.lines[*seg->line], seg->facing) : std::nullopt;
}

}  // namespace cleave::detail::inline nodes
