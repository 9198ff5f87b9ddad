// What Doom's things and frames do, as far as it bears on the route.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace cleave::detail::inline game {

// The first frames of seeing, pain, melee, missile and raising, and then of the two deaths. 0 is none.
using ThingFrames = std::array<std::int32_t, 7>;
constexpr std::size_t first_death_frame = 5;

ThingFrames stock_thing_frames(std::int32_t thing_index);

// In capitals, without A_. Empty unless it spawns a thing or has `action_bits`.
std::string_view stock_pointer(std::int32_t frame);

// The indices of the things that a pointer spawns whatever its parameters are.
std::vector<std::int32_t> things_spawned_by(std::string_view pointer);

}  // namespace cleave::detail::inline game
