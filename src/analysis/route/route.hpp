// Whether one player can finish a level, and by what way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

enum class Verdict : std::uint8_t {
    finishable,
    unfinishable,
    no_exit,
    unknown,   // a script or the like may do what the search cannot know
    no_start,  // for single play
};

enum class StepKind : std::uint8_t { start, pickup, use, cross, shoot, teleport, jump, kill, monster, doll, exit };

struct RouteStep {
    StepKind kind{};
    FixedPoint at;
    std::optional<LineId> line;
    std::optional<ThingId> thing;
    std::string text;  // such as "Press line 12, which lowers the floor of sector 4"
};

// Where the way to something ends.
struct RouteStop {
    FixedPoint at;
    std::string text;  // whole sentences
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
};

struct Route {
    Verdict verdict = Verdict::no_start;
    // How many rounds of doors, switches and keys come before a player is in each region. Nothing if never.
    Table<RegionId, std::optional<std::uint32_t>> rounds;
    // What matters on one way from the start to an exit, or else to the stop. Plain doors are left out.
    std::vector<RouteStep> steps;
    std::optional<RouteStop> stop;  // if it is unfinishable
    std::string unknown;            // why there is no verdict, as a clause: "it has scripts"
};

// Skills run from 1 to 5.
Route find_route(const Level& level, const Regions& regions, int skill);

}  // namespace cleave::detail::inline analysis
