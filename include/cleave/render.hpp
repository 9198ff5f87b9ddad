// Pictures of a map: a view as the game draws it, and plans.
#pragma once

#include <cstdint>
#include <optional>

#include "cleave/art.hpp"
#include "cleave/route.hpp"

namespace cleave::inline v1 {

// Each call builds the map's nodes anew: it is for pictures, not for play.
Image render(const Map& map, const Art& art, const RenderOptions& options = {}, const Control& control = {});

// One of the views that cost the most.
struct CostlyViewpoint {
    Viewpoint from{};
    std::uint32_t count = 0;
    std::vector<OpenSector> open{};  // what must have moved for that count
};

struct Plot {
    MemoryFile file{};
    std::uint32_t width = 0, height = 0;
    std::vector<CostlyViewpoint> worst{};  // of a heat map, the worst first
    std::optional<Route> route{};          // if that is what it shows
};

// A plan from above, by the name's extension: .svg or .png.
Plot plot(const Map& map, const Art& art, const std::string& name, const PlotOptions& options = {},
          const Control& control = {});

}  // namespace cleave::inline v1
