// What the triggers within a player's reach do to floors and ceilings, as heights that they really have at some moment.
#pragma once

#include <span>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline analysis {
class RouteSearch;
}

namespace cleave::detail::inline limits {

// All that one trigger moves.
struct PlayMove {
    std::vector<Motion> motions;  // not empty; each plane is taken to be at `to`
    std::vector<Vec2> triggers;   // the middles of the lines that start it; none for a boss or a timer

    // Whether it goes back by itself, and must then be started again.
    [[nodiscard]] bool is_brief() const { return motions.front().cycle == Cycle::returns; }
};

// Doors are open and floors that stay down are down in both.
enum class PlayStage : std::uint8_t {
    lowered,  // lifts are down, and no floor has risen
    raised,   // lifts are up, stairs are built and floors have risen
};

// In the order in which the search came to them, each from where those before it left the planes.
std::vector<PlayMove> find_play_moves(const RouteSearch& search, const MoverRules& rules, PlayStage stage);

void make_move(const PlayMove& move, Level& level);

// Whether one player can start the last of the brief ones before the first goes back.
bool can_coincide(std::span<const PlayMove* const> moves);

}  // namespace cleave::detail::inline limits
