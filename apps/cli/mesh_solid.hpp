// The half of `cleave mesh` that writes STL and 3MF.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common_options.hpp"
#include "print/solid.hpp"

namespace cleave::detail::cli {

enum class SolidFormat : std::uint8_t { stl, three_mf };

struct SolidFlags {
    SolidOptions options;
    std::string width, wall, base, height_scale, wall_height;  // as typed
};

void declare_solid(Flags& flags, SolidFlags& solid);

// By the end of a file's name, in either case.
std::optional<SolidFormat> solid_format(std::string_view path);

// Throws if a flag cannot be read.
SolidOptions parse_solid(const SolidFlags& flags);

// Writes each map to its path, and reports. False if any map failed.
bool write_solids(const std::vector<MapLumps>& maps, const std::vector<Destination>& paths, SolidFormat format,
                  const SolidOptions& options, const CommonOptions& common);

}  // namespace cleave::detail::cli
