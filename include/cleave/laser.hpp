// A map as a stack of laser-cut layers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

// Lengths are in millimetres.
struct CutOptions {
    double width = 0;      // of the model, from 10 to 5000; 0 is the most that fits both a sheet and 280 x 280
    double thickness = 3;  // of a sheet, from 0.1 to 50
    unsigned layers = 0;   // at most 64; 0 chooses
    double sheet_width = 600, sheet_height = 300;
    double kerf = 0.2;                 // the width that the beam burns away
    std::string preset = "lightburn";  // or "glowforge", "xtool", "epilog", "ponoko"
};

struct CutFile {
    std::string name{};  // with no folder, and never taken from the map
    std::vector<std::uint8_t> bytes{};
};

// The files of `cleave laser`: the sheets as SVG and DXF, a preview, and guide.html, which refers to the rest.
std::vector<CutFile> cut(const Map& map, const CutOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
