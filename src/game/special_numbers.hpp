// Specials by number: runs of them, and those that more than one stage asks for, in ZDoom's numbering.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace cleave::detail::inline game {

constexpr std::int32_t start_line_special = 1, explicit_line_special = 5;  // of a polyobject
constexpr std::int32_t horizon_special = 9;
constexpr std::int32_t static_init_special = 190, translucent_line_special = 208, transfer_heights_special = 209;

struct SpecialRange {
    std::int32_t first, last = first;
};

// In Doom's numbering: those that start a script in Legacy, Eternity or ZDoom.
constexpr SpecialRange doom_script_specials[] = {{270}, {273, 280}};

constexpr bool in_ranges(std::span<const SpecialRange> runs, std::int32_t special) {
    return std::ranges::any_of(runs, [&](SpecialRange run) { return special >= run.first && special <= run.last; });
}

}  // namespace cleave::detail::inline game
