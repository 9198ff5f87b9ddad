// The tables that start a ThingTypes.
#pragma once

#include <algorithm>
#include <span>

#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game::thing_tables {

extern const std::span<const ThingType> common, doom, heretic, hexen, strife, ports;

// A range of numbers that have no sprite. A start is as large as the player.
constexpr ThingType invisible_range(std::int32_t first, std::int32_t last, std::string_view name,
                                    ThingCategory category, std::uint32_t traits = 0) {
    return {first, name, category, 16, 56, "", traits, last - first + 1};
}

constexpr bool is_in_order(std::span<const ThingType> rows) {
    const auto clash = [](const ThingType& a, const ThingType& b) { return a.number + a.count > b.number; };
    return std::ranges::adjacent_find(rows, clash) == rows.end();
}

}  // namespace cleave::detail::inline game::thing_tables
