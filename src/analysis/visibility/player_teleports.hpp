#pragma once

#include <map>
#include <set>
#include <vector>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

// The teleports that a player can use, in a map whose specials name their destinations by tag.
class PlayerTeleports {
public:
    PlayerTeleports() = default;
    PlayerTeleports(const Level& level, const Regions& regions);

    // Where those in a region lead. A destination is given only once.
    std::vector<RegionId> take_exits(RegionId region);
    // Whether nobody gets across this line from its front.
    [[nodiscard]] bool always_takes_away(LineId line) const { return repeating_.contains(line); }

private:
    using Destination = std::pair<bool, std::int32_t>;  // whether it is a line, and its tag

    std::multimap<RegionId, Destination> entrances_;
    std::multimap<Destination, RegionId> exits_;
    std::set<LineId> repeating_;
};

}  // namespace cleave::detail::inline analysis
