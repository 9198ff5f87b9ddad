// Where ZDoom looks for a picture that is one lump.
#pragma once

#include <string_view>

#include "archive/load_order.hpp"

namespace cleave::detail::inline art {

// A longer name must not be taken for the lump that has its first eight letters.
inline bool fits_lump(std::string_view name) {
    return name.size() <= sizeof(RawName);
}

// The last of this name that is in the folder, or in a WAD and in none of its ranges. A file at the top of an archive
// is neither. Null if there is none.
const LoadOrder::Entry* find_wall_patch(const LoadOrder& files, std::string_view name);
const LoadOrder::Entry* find_graphic(const LoadOrder& files, std::string_view name);

}  // namespace cleave::detail::inline art
