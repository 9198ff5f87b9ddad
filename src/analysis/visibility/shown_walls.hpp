#pragma once

#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "level/specials.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline analysis {

// A part of a wall that the engine draws when the level starts.
struct ShownWall {
    LineId line{};
    Facing facing{};
    WallPart part{};
    SideId side{};
    TextureId texture{};
    HeightSpan span;    // for `masked`, the opening
    RegionId region{};  // from which it is seen
    SectorId near{};
    std::optional<SectorId> far;
    bool is_sloped = false;  // a step beside a slope
    bool operator==(const ShownWall&) const = default;
};

// By line and facing: each solid, upper and lower part that has height, and each masked middle that has a texture.
// Heights are those that Boom's 242 draws; a step beside a slope spans all that it covers. Left out are uppers between
// two skies, horizons, mirrors and portals, parts inside an opaque 3D floor, and parts that only a wrong sector
// reference gives height.
std::vector<ShownWall> find_shown_walls(const Level& level, const Regions& regions);
// Only those that have one of these textures, which is quicker.
std::vector<ShownWall> find_shown_walls(const Level& level, const Regions& regions,
                                        const Table<TextureId, std::uint8_t>& is_wanted);

}  // namespace cleave::detail::inline analysis
