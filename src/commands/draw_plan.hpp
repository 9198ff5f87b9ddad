// From PlotOptions to a plan's file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/route/route.hpp"
#include "formats/map_lumps.hpp"
#include "limits/view_sampling.hpp"

namespace cleave::detail::inline commands {

struct DrawnPlan {
    ByteBuffer file;
    std::uint32_t width = 0, height = 0;
    std::vector<CostlyView> worst;  // of a heat map
    std::optional<Route> route;
    Diagnostics warnings;
};

// What a heat map counts; null for any other plan.
const CounterInfo* count_of(PlotKind kind);

// Throws unless it ends in .svg or .png.
void require_plan_name(const std::string& name);

// In the format of `name`. `map` is null for a level that is in no file.
DrawnPlan draw_plan(const Level& level, const MapLumps* map, const Art& art, const std::string& name,
                    const PlotOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline commands
