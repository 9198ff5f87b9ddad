// ID24's lines that offset and rotate the flats of tagged sectors.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "geom/vec2.hpp"
#include "level/surfaces/texture_transform.hpp"

namespace cleave::detail::inline level {

class FlatAlignments {
public:
    explicit FlatAlignments(const Level& level);

    // What flat_mapping gives, with what the lines add to it.
    [[nodiscard]] FlatMapping mapping(SectorId sector, SectorPlane plane) const;

private:
    struct Change {
        Vec2 pan;
        double turn = 0;  // radians
    };

    const Level& level_;
    std::map<std::int32_t, std::array<Change, 2>> by_tag_;  // of the floor and the ceiling
};

}  // namespace cleave::detail::inline level
