// Which parts of the scenery an eye may see, and in what order.
#pragma once

#include <span>
#include <vector>

#include "viewer/scene/scenery.hpp"

namespace cleave::detail::inline viewer {

// How far the eye sees along each of a fan of rays, all the way round.
class Horizon {
public:
    Horizon();

    // Without end for `half_field` radians on each side of the way it faces, and nothing elsewhere.
    void open(const View& eye, double half_field);
    // Whether the wall shows the eye its face.
    [[nodiscard]] bool faces(const Clump& wall) const;
    void close(const Clump& wall);
    [[nodiscard]] bool may_show(const PlanBox& box) const;

private:
    float x_ = 0, y_ = 0;
    std::vector<float> ray_x_, ray_y_;  // of length 1
    std::vector<float> reach_;
};

class Culler {
public:
    struct Seen {
        std::uint32_t clump = 0;
        std::uint32_t rank = 0;  // of its leaf: nothing of a higher rank lies in front of it
    };

    // Nearest first. Walls hide what is behind them only from an eye that is inside the level.
    std::span<const Seen> cull(const Scenery& scenery, const View& eye, double half_field, const Moment& moment);

private:
    void visit(const Scenery& scenery, SubsectorId leaf, std::uint32_t rank, const Moment& moment, bool walls_hide);

    Horizon horizon_;
    std::vector<std::pair<Child, const PlanBox*>> waiting_;
    std::vector<Seen> seen_;
};

// Where a point of a polyobject goes from its place as the level starts.
Vec2 moved_point(const PolyobjectPose& start, const PolyobjectPose& now, double x, double y);

}  // namespace cleave::detail::inline viewer
