#pragma once

#include <optional>
#include <set>
#include <string>

#include "base/bytes.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::detail::inline formats {

// The directory of a compiled ACS lump.
struct Scripts {
    std::set<std::int32_t> numbers;
    std::set<std::string> names;  // in capitals
    bool imports = false;         // libraries, which may have any others
};

// Reads ACS0, ACSE and ACSe. An empty lump has no scripts; nothing if the lump is damaged.
std::optional<Scripts> read_scripts(Bytes behavior);

// See Level::has_scripts. A damaged BEHAVIOR may have any.
bool has_scripts(const MapLumps& map);

}  // namespace cleave::detail::inline formats
