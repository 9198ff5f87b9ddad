#include "analysis/visibility/wall_visibility.hpp"

#include <algorithm>

#include "analysis/visibility/line_of_sight.hpp"
#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline analysis {

WallVisibility::WallVisibility(const Level& level, const Art& art, const Regions& regions,
                               std::span<const ShownWall> walls)
    : level_(level),
      regions_(regions),
      reach_(find_reach(level, regions)),
      in_polyobject_(level_.lines.size()),
      transfers_(find_transfers(level)),
      closets_(level, art, regions, reach_, walls) {
    for (const Polyobject& polyobject : find_polyobjects(level_)) {
        for (const LineId line : polyobject.lines) in_polyobject_[number(line)] = true;
    }
    for (const ShownWall& wall : walls) {
        if (wall.texture == TextureId::none) ++borders_[border_of(wall)].untextured;
    }
    for (const ShownWall& wall : walls) {
        const auto border = borders_.find(border_of(wall));
        if (border != borders_.end() && wall.texture != TextureId::none) ++border->second.textured;
    }
}

WallVisibility::BorderKey WallVisibility::border_of(const ShownWall& wall) {
    return {wall.near, wall.part, wall.part == WallPart::upper ? wall.span.bottom : wall.span.top};
}

// The far flat runs over an untextured step if it faces the eye and the view goes on. Where it is the near flat too, no
// gap shows. One untextured step may be a mistake, but a whole border of them is deliberate.
bool WallVisibility::blends(const ShownWall& wall, SectorId beyond) const {
    const auto border = borders_.find(border_of(wall));
    if (border == borders_.end() || border->second.textured > 0) return false;
    const Sector& near = level_.sectors[wall.near];
    const Sector& far = level_.sectors[beyond];
    if (far.ceiling <= near.floor || far.floor >= near.ceiling) return false;
    // With both steps untextured, the sector beyond is made to be looked through, as a pane of glass is.
    const Side& side = level_.sides[wall.side];
    const bool is_pane = side.upper == TextureId::none && side.lower == TextureId::none && far.floor > near.floor &&
                         far.ceiling < near.ceiling &&
                         !is_sky_flat(level_.textures[far.ceiling_flat], level_.definitions());
    if (is_pane && near.floor_flat == far.floor_flat && near.ceiling_flat == far.ceiling_flat) return true;
    if (border->second.untextured < 2 || far.ceiling <= far.floor) return false;
    const double eye = std::min(near.floor, far.floor) + view_height;
    return wall.part == WallPart::upper ? near.ceiling_flat == far.ceiling_flat && far.ceiling > eye
                                        : near.floor_flat == far.floor_flat && far.floor < eye;
}

Exposure WallVisibility::exposure(const ShownWall& wall) const {
    if (!in_polyobject_[number(wall.line)] && !is_in_sight(level_, regions_, reach_, wall)) return Exposure::cut_off;
    if (!wall.far) return Exposure::in_view;
    const Sector& far = level_.sectors[*wall.far];
    const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
    if (is_sky_flat(level_.textures[beyond], level_.definitions())) return Exposure::behind_sky;
    // Sight is traced by plain heights, which a slope may put far out.
    if (wall.is_sloped) return Exposure::under_effect;
    if (transfers_.sectors[wall.near].heights || transfers_.sectors[*wall.far].heights) return Exposure::under_effect;
    if (closets_.is_gone_when_seen(wall)) return Exposure::in_closet;
    return blends(wall, *wall.far) ? Exposure::blended : Exposure::in_view;
}

}  // namespace cleave::detail::inline analysis
