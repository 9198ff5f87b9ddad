// Assigns each batch to a subsector, and gives each BSP node the bounding boxes of the batches below it.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "geom/vec2.hpp"
#include "viewer/scene/gpu_level.hpp"

namespace cleave::detail::inline viewer {
namespace {

// A wall that lies on a partition line belongs to the side from which it is seen.
Vec2 binning_point(const Batch& batch) {
    constexpr float step_out = 0.25F;
    const float x = (batch.box.west + batch.box.east) / 2, y = (batch.box.south + batch.box.north) / 2;
    if (batch.shape == Batch::Shape::other) return {x, y};
    const float dx = batch.right_x - batch.left_x, dy = batch.right_y - batch.left_y;
    const float scale = step_out / std::max({std::abs(dx), std::abs(dy), step_out});
    return {x + dy * scale, y - dx * scale};
}

}  // namespace

void bin_by_subsector(GpuLevel& gpu_level, const Tree& tree) {
    gpu_level.nodes.rows.clear();
    gpu_level.nodes.rows.reserve(tree.nodes.size());
    gpu_level.polyobject_batches.clear();
    for (const Node& node : tree.nodes) {
        const Partition& by = node.partition;
        gpu_level.nodes.add({to_float(to_units(by.origin.x)),
                             to_float(to_units(by.origin.y)),
                             to_float(to_units(by.dx)),
                             to_float(to_units(by.dy)),
                             {},
                             node.children});
    }
    std::vector<BoundingBox> subsector_boxes(std::max(tree.subsectors.size(), 1U));
    std::vector<std::pair<SubsectorId, std::uint32_t>> members;
    members.reserve(gpu_level.batches.size());
    for (std::uint32_t at = 0; at < gpu_level.batches.size(); ++at) {
        const Batch& batch = gpu_level.batches[at];
        if (gpu_level.surfaces[batch.surface].polyobject) {
            gpu_level.polyobject_batches.push_back(at);
            continue;
        }
        const Vec2 point = binning_point(batch);
        const float x = to_float(point.x), y = to_float(point.y);
        Child child = tree.root();
        while (!child.is_subsector())
            child = gpu_level.nodes[child.node()].children[gpu_level.nodes[child.node()].point_on_side(x, y)];
        members.emplace_back(child.subsector(), at);
        subsector_boxes[number(child.subsector())].extend(batch.box);
    }
    gpu_level.batches_by_subsector = {static_cast<std::uint32_t>(subsector_boxes.size()), members};
    for (CullNode& cull_node : gpu_level.nodes.rows) {
        for (const std::size_t side : {0U, 1U}) {
            const Child child = cull_node.children[side];
            if (child.is_subsector()) {
                cull_node.boxes[side] = subsector_boxes[number(child.subsector())];
            } else {
                for (const BoundingBox& box : gpu_level.nodes[child.node()].boxes) cull_node.boxes[side].extend(box);
            }
        }
    }
}

}  // namespace cleave::detail::inline viewer
