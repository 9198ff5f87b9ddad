// A map as a stack of laser-cut layers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

struct CutFile {
    std::string name{};  // with no folder, and never taken from the map
    std::vector<std::uint8_t> bytes{};
};

// The files of `cleave laser`: the sheets as SVG and DXF, a preview, and guide.html, which refers to the rest.
std::vector<CutFile> cut(const Map& map, const CutOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
