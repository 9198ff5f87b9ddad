#pragma once

#include <vector>

#include "support/sketch.hpp"

namespace cleave::detail::test {

// A room 256 units square, with a floor at 0 and a ledge. The game draws that floor over a pool round (128, 128), whose
// real floor is at -64. There is a level for each way to do it: self-referencing lines, flat bleeding and Boom's
// special 242.
inline std::vector<Level> deep_water_levels() {
    const std::vector<Vec2> outline = box(64, 64, 192, 192);
    Sketch start;
    const SectorId hall = start.room(box(0, 0, 256, 256));
    start.island(hall, box(208, 16, 248, 240), {.floor = 64});
    start.thing({32, 32});

    Sketch self_referencing = start;
    const SectorId hidden = self_referencing.sector({.floor = -64});
    for (std::size_t corner = 0; corner < outline.size(); ++corner)
        self_referencing.line(outline[corner], outline[(corner + 1) % outline.size()], hidden, hidden);

    Sketch bleeding = start;
    const SectorId pool = bleeding.island(hall, outline, {.floor = -64});
    Sketch boom = bleeding;
    for (Side& side : bleeding.level.sides.rows) {
        if (side.sector == pool) side.lower = TextureId::none;
    }
    boom.line_between({0, 0}, {0, 256}).special = 242;
    boom.line_between({0, 0}, {0, 256}).tag = boom.level.sectors[pool].tag = 1;
    return {self_referencing.level, bleeding.level, boom.level};
}

}  // namespace cleave::detail::test
