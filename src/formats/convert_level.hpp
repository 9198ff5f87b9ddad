#pragma once

#include "formats/losses.hpp"
#include "level/level.hpp"

namespace cleave {

// The nearest level that `format` can hold, with every item at its number. What had to change is added to `losses`.
Level convert_level(Level level, MapFormat format, Losses& losses);

}  // namespace cleave
