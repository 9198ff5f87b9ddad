#include "analysis/visibility/wall_visibility.hpp"

#include <algorithm>

#include "analysis/visibility/line_of_sight.hpp"
#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline analysis {

Onlooker::Onlooker(const Level& level, const Art& art, const Regions& regions, std::span<const ShownWall> walls)
    : level_(level),
      regions_(regions),
      reach_(find_reach(level, regions)),
      is_carried_(level_.lines.size()),
      transfers_(find_transfers(level)),
      closets_(level, art, regions, reach_, walls) {
    for (const Polyobject& polyobject : find_polyobjects(level_)) {
        for (const LineId line : polyobject.lines) is_carried_[number(line)] = true;
    }
    for (const ShownWall& wall : walls) {
        if (wall.texture == TextureId::none) ++rims_[rim_of(wall)].bare;
    }
    for (const ShownWall& wall : walls) {
        const auto rim = rims_.find(rim_of(wall));
        if (rim != rims_.end() && wall.texture != TextureId::none) ++rim->second.textured;
    }
}

Onlooker::RimKey Onlooker::rim_of(const ShownWall& wall) {
    return {wall.near, wall.part, wall.part == WallPart::upper ? wall.span.bottom : wall.span.top};
}

// The far flat runs over a bare step if it faces the eye and the view goes on. Where it is the near flat too, no gap
// shows. One bare step may be a slip, but a whole rim of them is meant.
bool Onlooker::blends(const ShownWall& wall, SectorId beyond) const {
    const auto rim = rims_.find(rim_of(wall));
    if (rim == rims_.end() || rim->second.textured > 0) return false;
    const Sector& near = level_.sectors[wall.near];
    const Sector& far = level_.sectors[beyond];
    if (far.ceiling <= near.floor || far.floor >= near.ceiling) return false;
    // With both steps bare, the sector beyond is made to be looked through, as a pane of glass is.
    const Side& side = level_.sides[wall.side];
    const bool is_pane = side.upper == TextureId::none && side.lower == TextureId::none && far.floor > near.floor &&
                         far.ceiling < near.ceiling && !is_sky_flat(level_.textures[far.ceiling_flat], level_.game);
    if (is_pane && near.floor_flat == far.floor_flat && near.ceiling_flat == far.ceiling_flat) return true;
    if (rim->second.bare < 2 || far.ceiling <= far.floor) return false;
    const double eye = std::min(near.floor, far.floor) + standing_eye;
    return wall.part == WallPart::upper ? near.ceiling_flat == far.ceiling_flat && far.ceiling > eye
                                        : near.floor_flat == far.floor_flat && far.floor < eye;
}

Exposure Onlooker::exposure(const ShownWall& wall) const {
    if (!is_carried_[number(wall.line)] && !is_in_sight(level_, regions_, reach_, wall)) return Exposure::cut_off;
    if (!wall.far) return Exposure::in_view;
    const Sector& far = level_.sectors[*wall.far];
    const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
    if (is_sky_flat(level_.textures[beyond], level_.game)) return Exposure::behind_sky;
    // Sight is traced by plain heights, which a slope may put far out.
    if (wall.is_sloped) return Exposure::under_effect;
    if (transfers_.sectors[wall.near].heights || transfers_.sectors[*wall.far].heights) return Exposure::under_effect;
    if (closets_.is_gone_when_seen(wall)) return Exposure::in_closet;
    return blends(wall, *wall.far) ? Exposure::blended : Exposure::in_view;
}

}  // namespace cleave::detail::inline analysis
