// Monster closets: rooms that nobody can look into until a wall opens for good.
#pragma once

#include <set>
#include <span>
#include <utility>

#include "analysis/visibility/reach.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "art/art.hpp"

namespace cleave::detail::inline analysis {

class MonsterClosets {
public:
    MonsterClosets(const Level& level, const Art& art, const Regions& regions, const Reach& reach,
                   std::span<const ShownWall> walls);

    // Whether this untextured wall is the inner face of a closet's only way in, and has no height once that is open.
    [[nodiscard]] bool is_gone_when_seen(const ShownWall& wall) const {
        return gone_.contains({wall.line, wall.facing});
    }

private:
    std::set<std::pair<LineId, Facing>> gone_;
};

}  // namespace cleave::detail::inline analysis
