#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "analysis/sectors/transfers.hpp"
#include "analysis/visibility/closets.hpp"
#include "analysis/visibility/reach.hpp"
#include "analysis/visibility/shown_walls.hpp"

namespace cleave::detail::inline analysis {

enum class Exposure : std::uint8_t { in_view, cut_off, behind_sky, under_effect, in_closet, blended };

// Tells the untextured walls that a player will see from those that are, or may well be, harmless.
class WallVisibility {
public:
    WallVisibility(const Level& level, const Art& art, const Regions& regions, std::span<const ShownWall> walls);

    [[nodiscard]] Exposure exposure(const ShownWall& wall) const;

private:
    // The steps of one sector up or down to one height.
    using BorderKey = std::tuple<SectorId, WallPart, double>;
    struct Border {
        int untextured = 0, textured = 0;
    };
    static BorderKey border_of(const ShownWall& wall);
    [[nodiscard]] bool blends(const ShownWall& wall, SectorId beyond) const;

    const Level& level_;
    const Regions& regions_;
    Reach reach_;
    std::vector<bool> in_polyobject_;
    Transfers transfers_;
    MonsterClosets closets_;
    std::map<BorderKey, Border> borders_;
};

}  // namespace cleave::detail::inline analysis
