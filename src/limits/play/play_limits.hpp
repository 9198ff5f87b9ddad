// The limits of the original engines that only play passes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/route/nav_mesh.hpp"
#include "analysis/route/reach.hpp"
#include "cleave/options.hpp"

namespace cleave::detail::inline limits {

enum class PlayLimit : std::uint8_t {
    lifts,             // of one tag
    lifts_in_all,      // those that never end, and the most that one more tag adds
    ceilings,          // of one tag
    ceilings_in_all,   // as with lifts
    adjoining_floors,  // higher than one that rises to the next
    donut_pillar,      // its first line has no other side
    donut_ring,        // the line that should give its height has no back
    switches,          // pressed by one shot
    intercepts,        // lines or things in the way of one shot
    special_lines,     // in the box of a player, or of the monster in `things`
    savegame,          // in bytes
};

struct PassedPlayLimit {
    PlayLimit kind{};
    std::size_t count = 0, limit = 0;
    bool is_fatal = false;  // the engine must stop when it happens
    bool is_in_reach = true;
    std::optional<FixedPoint> at;
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
    std::vector<ThingId> things;
    std::vector<int> skills;  // on which it holds, for the savegame
};
using PassedPlayLimits = std::vector<PassedPlayLimit>;

// A level, and what a player can do in it.
struct PlayedLevel {
    const NavMesh& nav;
    const Reach& reach;
    // Whether a player can press a line. Without it, any can be whose front is reached.
    std::function<bool(LineId)> can_use;

    [[nodiscard]] bool is_reached(RegionId region) const { return reach.regions[region] == Access::reached; }
};

// Nothing unless the target is the original engine, or a port that only lifts its limits and so keeps its donuts.
PassedPlayLimits find_passed_play_limits(const PlayedLevel& played, Target target);

}  // namespace cleave::detail::inline limits
