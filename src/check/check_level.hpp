#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/tricks/tricks.hpp"
#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

// What every check looks at.
struct CheckContext {
    const Level& level;
    const Regions& regions;
    const Tricks& tricks;
    const Art& art;
    const MapLumps* lumps;  // null for a level that is in no file
    CheckOptions options;
    // The game of an IWAD that was found automatically. It may be the wrong one, and then the map is not at fault.
    std::optional<Game> guessed_art;
    ThreadPool* pool = nullptr;  // needed only for the view checks

    [[nodiscard]] Target target_or(Target otherwise) const {
        return options.target != Target::any ? options.target : otherwise;
    }
};

// In the order of sort_findings.
Findings check_level(const Level& level, const Art& art, const MapLumps* lumps, const CheckOptions& options,
                     std::optional<Game> guessed_art = {}, ThreadPool* pool = nullptr);

}  // namespace cleave::detail::inline check
