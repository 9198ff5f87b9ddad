// How UDMF's keys move, scale, turn and light the textures of planes and walls. Other formats get the defaults.
#pragma once

#include <algorithm>

#include "game/maps/map_info.hpp"
#include "level/level.hpp"
#include "level/sector_plane.hpp"
#include "level/surfaces/light.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline level {

// Flats are fixed to the world, upright when north is up. Columns and rows are in map units of the unscaled picture.
struct FlatMapping {
    double cos = 1, sin = 0;
    double pan_x = 0, pan_y = 0;
    double scale_x = 1, scale_y = 1;

    [[nodiscard]] double column(FixedPoint at) const {
        return scale_x * (to_units(at.x) * cos - to_units(at.y) * sin + pan_x);
    }
    [[nodiscard]] double row(FixedPoint at) const {
        return scale_y * (-to_units(at.x) * sin - to_units(at.y) * cos + pan_y);
    }
};
FlatMapping flat_mapping(const Level& level, SectorId sector, SectorPlane plane);

// A surface's own light: added to the level that falls on it, or in its place.
struct LightOffset {
    int amount = 0;
    bool is_absolute = false;

    // A TEXTMAP's light may be any 32-bit number, so the sum is held far short of overflowing.
    [[nodiscard]] Light on(Light light) const {
        constexpr int limit = 1 << 24;
        return {is_absolute ? amount : std::clamp(light.level, -limit, limit) + amount, light.colour};
    }
};
Light sector_light(const Level& level, SectorId sector);
LightOffset plane_light_offset(const Level& level, SectorId sector, SectorPlane plane);

// Never 0; larger is finer, and negative mirrors.
struct WallScale {
    double x = 1, y = 1;
};
WallScale wall_scale(const Level& level, SideId side, WallPart part);

// The plane along whose slope a texture is sheared, numbered as in UDMF. It stays in place at the side's left end.
enum class WallSkew : std::uint8_t { none, near_floor, near_ceiling, far_floor, far_ceiling };

struct WallTransform {
    double offset_x = 0, offset_y = 0;  // the side's and the part's together
    double scale_x = 1, scale_y = 1;    // see WallScale
    double stretch = 1;                 // ZDoom fits a whole number of units of the texture to a line
    WallSkew skew = WallSkew::none;
    bool forces_world_panning = false;
    LightOffset light_offset;                // with the fake contrast
    bool wraps = false, is_clipped = false;  // of a masked middle
};
// `side` may be absent, or belong to the other side of the line. `rules` are the level's.
WallTransform wall_transform(const Level& level, const MapRules& rules, LineId line, std::optional<SideId> side,
                             WallPart part);

}  // namespace cleave::detail::inline level
