#include "nodes/locate.hpp"

#include <algorithm>

#include "geom/polygon.hpp"

namespace cleave::detail::inline nodes {

std::size_t hand_of(const Partition& partition, FixedPoint point) {
    const WidePoint origin = widen(partition.origin);
    const auto leftness = twice_area(origin, {origin.x + partition.dx, origin.y + partition.dy}, widen(point));
    if (leftness != 0) return leftness > 0 ? 1 : 0;
    // A tie is west of an upright partition, south of a level one, and left of any other.
    if (partition.dx == 0) return partition.dy > 0 ? 1 : 0;
    return partition.dy == 0 && partition.dx > 0 ? 0 : 1;
}

LeafId leaf_at(const Tree& tree, FixedPoint point) {
    Child child = tree.root();
    while (!child.is_leaf()) {
        const Node& node = tree.nodes[child.node()];
        child = node.children[hand_of(node.partition, point)];
    }
    return child.leaf();
}

const Seg* leading_seg(const Tree& tree, LeafId leaf) {
    const std::span<const Seg> segs = tree.segs_of(leaf);
    const auto real = std::ranges::find_if(segs, [](const Seg& seg) { return static_cast<bool>(seg.line); });
    return real != segs.end() ? &*real : nullptr;
}

std::optional<SectorId> sector_of(const Level& level, const Tree& tree, LeafId leaf) {
    const Seg* seg = leading_seg(tree, leaf);
    return seg != nullptr ? level.sector(level.lines[*seg->line], seg->facing) : std::nullopt;
}

}  // namespace cleave::detail::inline nodes
