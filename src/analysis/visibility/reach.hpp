#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

// Each includes the one before it.
enum class Access : std::uint8_t { none, seen, reached };

struct Reach {
    Table<RegionId, Access> regions;
    Table<SectorId, Access> sectors;  // the most of any of its regions
    std::vector<bool> may_move;       // for each sector, whether its heights were set aside as changeable
};

struct ReachOptions {
    // Then a voodoo doll is no start, a slit is no way in, and in a map with no scripts a destination counts only if
    // the player reaches a teleport that leads there.
    bool players_only = false;
    std::span<const SectorId> still;  // sectors that are taken not to have moved yet
};

// Where a player can get to, and see into, from the starts and teleport destinations. `reached` is an estimate: steps
// of 64 are climbed, every sector that may move opens, and a pickup in view can be got at. `seen` errs on
// the side of more, for sight turns corners, so only `none` is safe to drop. With no start, all is reached.
Reach find_reach(const Level& level, const Regions& regions, const ReachOptions& options = {});

}  // namespace cleave::detail::inline analysis
