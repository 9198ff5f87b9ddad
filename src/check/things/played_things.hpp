// Which of a level's things the target puts in play, and as what.
#pragma once

#include <cstdint>
#include <vector>

#include "check/check_context.hpp"
#include "game/things/locks.hpp"

namespace cleave::detail::inline check {

// As spawn_mask_of, but the original engine ignores the flags that Boom added.
std::uint64_t played_mask_of(const CheckContext& context, const Thing& thing);

// The keys of all the things that appear, but for those in `left_out`, which has an entry for each thing or none.
KeyRing keys_in_play(const CheckContext& context, const std::vector<bool>& left_out = {});

}  // namespace cleave::detail::inline check
