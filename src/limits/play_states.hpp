// The few states of a level's doors, lifts and floors in which views are searched, and where a player stands in each.
#pragma once

#include <vector>

#include "analysis/route/reach.hpp"
#include "limits/play_moves.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline limits {

struct PlayState {
    Level level;                  // the same but for its sectors' heights
    Reach reach;                  // without the floors that a player cannot be on at these heights
    std::vector<PlayMove> moves;  // which bring it about, in order. They need not all be possible at once
};

constexpr std::size_t max_play_states = 3;

// The level's start first, and then each PlayStage that differs from those before it.
std::vector<PlayState> find_play_states(const Level& level, const Regions& regions, TextureHeights heights = {});

// Those whose heights differ, as `moved` has them.
std::vector<OpenSector> moved_sectors(const Level& level, const Level& moved);

// With the sectors of `options.open` and `options.open_all` moved, each as in the first state that moves it. Throws if
// the level lacks one, or if one has no heights and play does not move it.
Level open_level(Level level, const Art& art, const RenderOptions& options);

// Where a player can stand in that state: the points at offset + grid * n on each axis, with the eye's height.
// They face east.
std::vector<View> standing_views(const PlayState& state, const Regions& regions, unsigned grid, unsigned offset);

// The same within an area. It stops once it has more than `max_count`.
std::vector<View> standing_views(const PlayState& state, const Regions& regions, unsigned grid, unsigned offset,
                                 const Bounds& area, std::size_t max_count);

}  // namespace cleave::detail::inline limits
