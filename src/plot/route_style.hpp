// The words, colours and marks of a route, alike on a plan and in the report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/route/route.hpp"
#include "plot/badges.hpp"

namespace cleave::detail::inline plot {

// One sentence, such as "The level can be finished on skill 3."
std::string verdict_text(const Route& route, int skill);
Rgb verdict_colour(Verdict verdict);

// The order in which a level opens: the ranks of its rounds, so that a round that opens no room leaves no gap.
struct RouteStages {
    std::uint32_t count = 0;                           // also the stage of what is never reached
    Table<RegionId, std::optional<std::uint32_t>> of;  // nothing in the void
    bool is_certain = true;                            // else a script or the like may open what the search did not

    [[nodiscard]] Rgb colour(std::uint32_t stage) const;
    // Such as "opens 2nd of 9".
    [[nodiscard]] std::string name(std::uint32_t stage) const;
};

RouteStages route_stages(const Regions& regions, const Route& route);

// A step, numbered from 1, or the stop.
struct RouteMark {
    Badge badge;
    FixedPoint at;
    std::string text;
    std::vector<LineId> lines;
};

std::vector<RouteMark> route_marks(const Level& level, const Route& route);

}  // namespace cleave::detail::inline plot
