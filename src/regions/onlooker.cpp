#include "regions/onlooker.hpp"

#include "level/polyobjects.hpp"
#include "level/sky.hpp"
#include "regions/in_sight.hpp"

namespace cleave {

Onlooker::Onlooker(const Level& level, const Regions& regions)
    : level_(level),
      regions_(regions),
      reach_(find_reach(level, regions)),
      is_carried_(level_.lines.size()),
      is_reshaped_(reshaped_sectors(level, regions)) {
    for (const Polyobject& polyobject : find_polyobjects(level_)) {
        for (const LineId line : polyobject.lines) is_carried_[number(line)] = true;
    }
}

Exposure Onlooker::exposure(const ShownWall& wall) const {
    if (!is_carried_[number(wall.line)] && !is_in_sight(level_, regions_, reach_, wall)) return Exposure::cut_off;
    if (!wall.far) return Exposure::in_view;
    const Sector& far = level_.sectors[*wall.far];
    const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
    if (is_sky_flat(level_.textures[beyond], level_.game)) return Exposure::behind_sky;
    const bool is_reshaped = is_reshaped_[number(wall.near)] || is_reshaped_[number(*wall.far)];
    return is_reshaped ? Exposure::under_effect : Exposure::in_view;
}

}  // namespace cleave
