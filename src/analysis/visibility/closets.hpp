// Walls that a door or a floor takes away for good, such as the inner face of a monster closet.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "analysis/route/reach.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "art/art.hpp"

namespace cleave::detail::inline analysis {

// It points to the mesh and the reach.
class MonsterClosets {
public:
    MonsterClosets(const NavMesh& nav, const Art& art, const Reach& reach);
    MonsterClosets(const MonsterClosets&) = delete;
    MonsterClosets& operator=(const MonsterClosets&) = delete;

    // Where a player can get to while this untextured step can still be a hall of mirrors.
    const Reach& reach_while_bare(const ShownWall& wall);

private:
    // The sectors that move when it is taken away; none if it stays or comes back.
    [[nodiscard]] std::vector<SectorId> sectors_moved_with(const ShownWall& wall) const;

    const Level& level_;
    const NavMesh& nav_;
    const Reach& reach_;
    std::vector<Mover> movers_;
    Groups<SectorId, SectorMotion> motions_;
    std::map<std::vector<SectorId>, Reach> reach_while_still_;
};

// If the view goes on past an untextured step, the flat beyond runs over it for any eye that the flat faces.
bool is_covered_by_flat(const Sector& near, const Sector& far, WallPart part, double eye);

}  // namespace cleave::detail::inline analysis
