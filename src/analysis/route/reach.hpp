// Where players can get to and see into, in any mode and on any skill.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

class NavMesh;
class RouteSearch;

// Each includes the one before it.
enum class Access : std::uint8_t { none, seen, reached };

struct Reach {
    Table<RegionId, Access> regions;
    Table<SectorId, Access> sectors;  // the most of any of its regions
    std::vector<bool> may_move;       // for each sector, by any means and whoever can reach them
};

// `reached` is what the route search finds, with every key. `seen` errs on the side of more, so that `none` is safe to
// drop even from a level that is not finished: sight turns corners, passes all that may move, and follows teleports.
// With no start, all is reached.
Reach find_reach(const Level& level, const Regions& regions);
// The sectors in `still` are taken not to have moved yet.
Reach find_reach(const NavMesh& nav, std::span<const SectorId> still = {});
// The same from a search that has been made with no option but `still`.
Reach find_reach(const RouteSearch& search, std::span<const SectorId> still = {});

}  // namespace cleave::detail::inline analysis
