#pragma once

#include "archive/load_order.hpp"
#include "formats/convert/losses.hpp"
#include "game/map_info.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

// What the file round a map says of it.
struct MapSurroundings {
    MapRules rules;
    const LoadOrder* files = nullptr;
};

// The level in `format` that plays most like this one, with every item at its number. What had to change is added to
// `losses`.
Level convert_level(Level source, MapFormat format, Losses& losses, const MapSurroundings& surroundings = {});

}  // namespace cleave::detail::inline formats
