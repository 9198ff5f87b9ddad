// A level as GZDoom has it once it is loaded, whatever its format. It shares only the tables of specials with the
// converter, so it can judge it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "game/maps/map_info.hpp"
#include "level/level.hpp"

namespace cleave::detail::test {

// Each item is the set of facts about how it plays, such as "monster uses" or "special 12 0 16 150 0 0".
using Facts = std::set<std::string>;
struct LoadedMap {
    std::vector<Facts> lines, sectors, things;
    std::vector<std::int32_t> line_ids;  // 0 where a line has none, or passes over itself
    std::set<std::int32_t> named_ids;    // those that some special acts on
};

LoadedMap load_as_gzdoom(const Level& level, const MapRules& rules);

}  // namespace cleave::detail::test
