#include "analysis/visibility/closets.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "analysis/regions/union_find.hpp"

namespace cleave::detail::inline analysis {
namespace {

bool is_shut(const Sector& sector) {
    return sector.ceiling <= sector.floor;
}

// What moves a door. Those that only a script could move have none.
using Openers = std::vector<const Mover*>;

Openers openers_of(std::span<const SectorMotion> motions) {
    Openers openers;
    for (const SectorMotion& each : motions) {
        if (openers.empty() || openers.back() != each.mover) openers.push_back(each.mover);
    }
    return openers;
}

// The regions that belong together while every closed sector stays so.
struct Spaces {
    UnionFind<RegionId> sets;
    // For each space, one of its doors; nothing unless they all open together, or if a player appears inside.
    std::map<RegionId, std::optional<SectorId>> door;
};

Spaces find_spaces(const Level& level, const Regions& regions, const Reach& reach,
                   const Groups<SectorId, SectorMotion>& motions) {
    Spaces spaces{UnionFind<RegionId>(regions.regions.size()), {}};
    std::vector<std::pair<RegionId, SectorId>> doors;
    for (const Edge& edge : regions.edges) {
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> here = regions.regions[edge.region(facing)].physical;
            const std::optional<SectorId> there = regions.regions[edge.region(opposite(facing))].physical;
            if (!here || !there || is_shut(level.sectors[*here])) continue;
            if (!is_shut(level.sectors[*there])) {
                spaces.sets.join(edge.front, edge.back);
            } else if (reach.may_move[number(*there)]) {
                doors.emplace_back(edge.region(facing), *there);
            }
        }
    }
    for (const auto& [region, door] : doors) {
        std::optional<SectorId>& known = spaces.door.try_emplace(spaces.sets.root(region), door).first->second;
        if (known && known != door && openers_of(motions[*known]) != openers_of(motions[door])) known.reset();
    }
    for (const RegionId entry : reach.entries) spaces.door[spaces.sets.root(entry)].reset();
    return spaces;
}

bool takes_away(const Motion& motion, const ShownWall& wall) {
    // A door stops this far below the ceiling beside it.
    constexpr double lintel = 4;
    if (motion.cycle != Cycle::stays) return false;
    return wall.part == WallPart::lower ? motion.plane == SectorPlane::floor && motion.to <= wall.span.bottom
                                        : motion.plane == SectorPlane::ceiling && motion.to >= wall.span.top - lintel;
}

}  // namespace

MonsterClosets::MonsterClosets(const Level& level, const Art& art, const Regions& regions, const Reach& reach,
                               std::span<const ShownWall> walls) {
    const auto is_untextured_door = [&](const ShownWall& wall) {
        return wall.texture == TextureId::none && wall.far && is_shut(level.sectors[*wall.far]) &&
               reach.may_move[number(*wall.far)];
    };
    if (std::ranges::none_of(walls, is_untextured_door)) return;
    const std::vector<Mover> movers = find_movers(level, texture_heights(level, art));
    const Groups<SectorId, SectorMotion> motions = motions_by_sector(level, movers);
    Spaces spaces = find_spaces(level, regions, reach, motions);
    for (const ShownWall& wall : walls) {
        if (!is_untextured_door(wall) || !spaces.door[spaces.sets.root(wall.region)]) continue;
        const auto opens = [&](const SectorMotion& each) { return takes_away(*each.motion, wall); };
        if (!motions[*wall.far].empty() && std::ranges::all_of(motions[*wall.far], opens))
            gone_.emplace(wall.line, wall.facing);
    }
}

}  // namespace cleave::detail::inline analysis
