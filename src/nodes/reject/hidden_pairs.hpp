#pragma once

#include <vector>

#include "analysis/route/reach.hpp"
#include "base/bytes.hpp"

namespace cleave::detail::inline nodes {

// REJECT keeps a monster in one sector from seeing a player in the other, though nothing is between them.
struct HiddenPair {
    SectorId viewer{}, target{};
    FixedPoint at;  // where one of them is seen from the other
};

// Each pair once. It looks all round from the monsters and the starts, and across each
// line that a player can come to, so it finds only some. Its time is bounded by the size of the map. `table` must be
// long enough for the level's sectors.
std::vector<HiddenPair> find_hidden_pairs(Bytes table, const Level& level, const Regions& regions, const Reach& reach);

}  // namespace cleave::detail::inline nodes
