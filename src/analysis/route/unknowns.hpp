// What a level or its mod has that the route search cannot follow.
#pragma once

#include <optional>
#include <string>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

struct RouteUnknown {
    std::string reason;  // a clause, such as "it has scripts" or "line 12 is a portal"
    std::optional<LineId> line;
    std::optional<ThingId> thing;
};

// The first such thing, if there is one.
std::optional<RouteUnknown> find_route_unknown(const Level& level);

// What the engines that play this level allow.
struct PlayerMoves {
    bool jumps = false, crouches = false;
};
PlayerMoves player_moves(const Level& level);

}  // namespace cleave::detail::inline analysis
