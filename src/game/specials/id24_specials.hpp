// The line specials that ID24 adds to Doom format. ZDoom has none of them.
#pragma once

#include <cstdint>
#include <optional>

#include "game/specials/line_special.hpp"

namespace cleave::detail::inline game::id24 {

// Each of these gives nothing, or false, for a number that is not ID24's or not of its kind.
std::optional<LineSpecial> meaning_of(std::int32_t special, std::int32_t tag);

// One of MBF21's or before that does part of the job: an exit that keeps the inventory, a scroller of one side.
std::optional<std::int32_t> nearest_older_special(std::int32_t special);

// It scrolls the backs of its lines too, so that both faces move the same way.
bool scrolls_both_sides(std::int32_t special);

// Its front side's upper and lower textures may name music or colormaps.
bool names_lumps(std::int32_t special);

// What the line does to the flats of the tagged sectors, by its own run and direction.
struct FlatAlignment {
    bool floor = false, ceiling = false;
    bool offsets = false, rotates = false;
};
std::optional<FlatAlignment> flat_alignment(std::int32_t special);

}  // namespace cleave::detail::inline game::id24
