#pragma once

#include <cstdint>
#include <set>

#include "archive/load_order.hpp"

namespace cleave::detail::inline game {

// What a load order's DECORATE, MAPINFO, ZMAPINFO and DEHACKED do to the game's things.
struct ModThings {
    std::set<std::int32_t> numbers;  // that they give a meaning
    // A patch changes some size or flag, or a class takes another's place, so the game's own sizes cannot be trusted.
    bool changes_sizes = false;
};

ModThings read_mod_things(const LoadOrder& files);

}  // namespace cleave::detail::inline game
