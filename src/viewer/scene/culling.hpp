// Occlusion culling by front-to-back BSP traversal, with a one-dimensional depth buffer indexed by angle.
#pragma once

#include <span>
#include <vector>

#include "viewer/scene/gpu_level.hpp"

namespace cleave::detail::inline viewer {

// The distance to the nearest occluder along each of a full circle of rays.
class OcclusionBuffer {
public:
    OcclusionBuffer();

    // Infinite depth for `half_field` radians on each side of the view direction, and zero elsewhere.
    void reset(const View& eye, double half_field);
    [[nodiscard]] bool is_front_facing(const Batch& wall) const;
    void add_occluder(const Batch& wall);
    [[nodiscard]] bool is_visible(const BoundingBox& box) const;

private:
    float x_ = 0, y_ = 0;
    std::vector<float> ray_x_, ray_y_;  // of length 1
    std::vector<float> depths_;
};

class Culler {
public:
    struct VisibleBatch {
        std::uint32_t batch = 0;
        std::uint32_t rank = 0;  // of its subsector: nothing of a higher rank lies in front of it
    };

    // Nearest first. Walls occlude only if the eye is inside the level.
    std::span<const VisibleBatch> cull(const GpuLevel& gpu_level, const View& eye, double half_field,
                                       const WorldState& world_state);

private:
    void visit(const GpuLevel& gpu_level, SubsectorId subsector, std::uint32_t rank, const WorldState& world_state,
               bool walls_occlude);

    OcclusionBuffer occlusion_;
    std::vector<std::pair<Child, const BoundingBox*>> stack_;
    std::vector<VisibleBatch> visible_;
};

// Transforms a point of a polyobject from its starting pose to its current one.
Vec2 moved_point(const PolyobjectPose& start, const PolyobjectPose& now, double x, double y);

}  // namespace cleave::detail::inline viewer
