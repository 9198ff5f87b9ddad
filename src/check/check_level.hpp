#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/tricks/tricks.hpp"
#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

// The engine that a map is meant for.
enum class Target : std::uint8_t { vanilla, limit_removing, boom, zdoom };

struct CheckOptions {
    // With none, no engine's limits are checked, and all that any port of the map's format knows is accepted.
    std::optional<Target> target;
    // Whether to look for the codes that are matters of taste, which real maps have by the thousand.
    bool pedantic = false;
    // The game of an IWAD that nobody named. It may be the wrong one, and then the map is not at fault.
    std::optional<Game> guessed_art;
    // If given, they count the views from every place where a player can stand, which takes far longer than the rest.
    ThreadPool* view_pool = nullptr;
};

// What every check looks at.
struct Subject {
    const Level& level;
    const Regions& regions;
    const Tricks& tricks;
    const Art& art;
    const MapLumps* lumps;  // null for a level that is in no file
    CheckOptions options;
};

// In the order of sort_findings.
Findings check_level(const Level& level, const Art& art, const MapLumps* lumps, const CheckOptions& options);

}  // namespace cleave::detail::inline check
