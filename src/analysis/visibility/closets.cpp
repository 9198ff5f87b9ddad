#include "analysis/visibility/closets.hpp"

#include <algorithm>

#include "analysis/route/nav_mesh.hpp"
#include "game/measures.hpp"

namespace cleave::detail::inline analysis {
namespace {

// Each takes a flood of the level. Past so many, a wall is taken to stay.
constexpr std::size_t max_closet_reaches = 256;

void move_plane(Sector& sector, const Motion& motion) {
    (motion.plane == SectorPlane::floor ? sector.floor : sector.ceiling) = motion.to;
}

bool is_harmless_after(const Level& level, const ShownWall& wall, SectorId beyond, const Mover& mover) {
    Sector near = level.sectors[wall.near], far = level.sectors[beyond];
    for (const Motion& motion : mover.motions) {
        if (motion.sector == wall.near) move_plane(near, motion);
        if (motion.sector == beyond) move_plane(far, motion);
    }
    const bool has_height = wall.part == WallPart::lower ? far.floor > near.floor : far.ceiling < near.ceiling;
    return !has_height || is_covered_by_flat(near, far, wall.part, eye_z(level.game, near.floor, near.ceiling));
}

}  // namespace

bool is_covered_by_flat(const Sector& near, const Sector& far, WallPart part, double eye) {
    if (far.ceiling <= near.floor || far.floor >= near.ceiling) return false;
    return part == WallPart::lower ? far.floor < eye : far.ceiling > eye;
}

MonsterClosets::MonsterClosets(const NavMesh& nav, const Art& art, const Reach& reach)
    : level_(nav.level),
      nav_(nav),
      reach_(reach),
      movers_(find_movers(level_, texture_heights(level_, art))),
      motions_(motions_by_sector(level_, movers_)) {}

std::vector<SectorId> MonsterClosets::sectors_moved_with(const ShownWall& wall) const {
    if (!wall.far) return {};
    const Sector& far = level_.sectors[*wall.far];
    // What a script does to a shut sector is most likely to open it.
    if (motions_[*wall.far].empty() && reach_.may_move[number(*wall.far)] && far.ceiling <= far.floor)
        return {*wall.far};
    std::vector<SectorId> moved;
    for (const SectorId sector : {wall.near, *wall.far}) {
        const auto stays = [](const SectorMotion& each) { return each.motion->cycle == Cycle::stays; };
        const auto ends_it = [&](const SectorMotion& each) {
            return is_harmless_after(level_, wall, *wall.far, *each.mover);
        };
        if (!std::ranges::all_of(motions_[sector], stays)) continue;
        const auto first = std::ranges::find_if(motions_[sector], ends_it);
        if (first == motions_[sector].end()) continue;
        for (const Motion& motion : first->mover->motions) moved.push_back(motion.sector);
    }
    std::ranges::sort(moved);
    return moved;
}

const Reach& MonsterClosets::reach_while_bare(const ShownWall& wall) {
    const std::vector<SectorId> still = sectors_moved_with(wall);
    if (still.empty()) return reach_;
    if (const auto known = reach_while_still_.find(still); known != reach_while_still_.end()) return known->second;
    if (reach_while_still_.size() == max_closet_reaches) return reach_;
    return reach_while_still_[still] = find_reach(nav_, still);
}

}  // namespace cleave::detail::inline analysis
