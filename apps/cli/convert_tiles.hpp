// `cleave convert` for a set of tile maps.
#pragma once

#include <string>

#include "common_options.hpp"

namespace cleave::detail::cli {

struct ConvertTileOptions {
    std::string iwad;
    bool sprites = false, renumber = false;
};

void declare_tile_conversion(Flags& flags, ConvertTileOptions& options);

// Returns the exit status.
int convert_tiles(const AnyInput& input, const CommonOptions& common, const ConvertTileOptions& options,
                  std::optional<MapFormat> format, const std::string& output);

}  // namespace cleave::detail::cli
