#pragma once

#include "archive/load_order.hpp"
#include "formats/convert/losses.hpp"
#include "game/maps/map_info.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

// What the rest of the file says about a map.
struct ConversionContext {
    MapRules rules;
    const LoadOrder* files = nullptr;
};

// The level in `format` that plays most like this one, with every item at its number. What had to change is added to
// `losses`.
Level convert_level(Level source, MapFormat format, Losses& losses, const ConversionContext& context = {});

}  // namespace cleave::detail::inline formats
