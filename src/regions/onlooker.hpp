#pragma once

#include <vector>

#include "regions/reach.hpp"
#include "regions/shown_walls.hpp"

namespace cleave {

enum class Exposure : std::uint8_t { in_view, cut_off, behind_sky, under_effect };

// Tells the bare walls that a player will see from those that are, or may well be, harmless.
class Onlooker {
public:
    Onlooker(const Level& level, const Regions& regions);

    [[nodiscard]] Exposure exposure(const ShownWall& wall) const;

private:
    const Level& level_;
    const Regions& regions_;
    Reach reach_;
    std::vector<bool> is_carried_, is_reshaped_;
};

}  // namespace cleave
