// Gives each clump to a leaf of the tree, and each branch the box of all that hangs on it.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "viewer/scene/scenery.hpp"

namespace cleave::detail::inline viewer {
namespace {

// A wall that a partition runs along belongs to the side from which it is seen.
std::array<float, 2> hanging_point(const Clump& clump) {
    constexpr float step_out = 0.25F;
    const float x = (clump.box.west + clump.box.east) / 2, y = (clump.box.south + clump.box.north) / 2;
    if (clump.shape == Clump::Shape::other) return {x, y};
    const float dx = clump.right_x - clump.left_x, dy = clump.right_y - clump.left_y;
    const float scale = step_out / std::max({std::abs(dx), std::abs(dy), step_out});
    return {x + dy * scale, y - dx * scale};
}

}  // namespace

void hang_on_tree(Scenery& scenery, const Tree& tree) {
    scenery.boughs.rows.clear();
    scenery.boughs.rows.reserve(tree.nodes.size());
    scenery.roaming.clear();
    for (const Node& node : tree.nodes) {
        const Partition& by = node.partition;
        scenery.boughs.add({stored(to_units(by.origin.x)),
                            stored(to_units(by.origin.y)),
                            stored(to_units(by.dx)),
                            stored(to_units(by.dy)),
                            {},
                            node.children});
    }
    std::vector<PlanBox> leaf_boxes(std::max(tree.subsectors.size(), 1U));
    std::vector<std::pair<SubsectorId, std::uint32_t>> members;
    members.reserve(scenery.clumps.size());
    for (std::uint32_t at = 0; at < scenery.clumps.size(); ++at) {
        const Clump& clump = scenery.clumps[at];
        if (scenery.facets[clump.facet].polyobject) {
            scenery.roaming.push_back(at);
            continue;
        }
        const auto [x, y] = hanging_point(clump);
        Child child = tree.root();
        while (!child.is_subsector())
            child = scenery.boughs[child.node()].children[scenery.boughs[child.node()].point_on_side(x, y)];
        members.emplace_back(child.subsector(), at);
        leaf_boxes[number(child.subsector())].take(clump.box);
    }
    scenery.hung = {static_cast<std::uint32_t>(leaf_boxes.size()), members};
    for (Bough& bough : scenery.boughs.rows) {
        for (const std::size_t hand : {0U, 1U}) {
            const Child child = bough.children[hand];
            if (child.is_subsector()) {
                bough.boxes[hand] = leaf_boxes[number(child.subsector())];
            } else {
                for (const PlanBox& box : scenery.boughs[child.node()].boxes) bough.boxes[hand].take(box);
            }
        }
    }
}

}  // namespace cleave::detail::inline viewer
