// The tables that start a ThingTypes.
#pragma once

#include <algorithm>
#include <span>

#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game::thing_tables {

extern const std::span<const ThingType> common, doom, heretic, hexen, strife;
extern const std::span<const ThingType> ports, doom_ports, zandronum, eternity_and_odamex;
extern const std::span<const ThingType> doom_in_zdoom;  // where its heights differ
extern const std::span<const ThingType> classes;        // these have no numbers

constexpr ThingType thing(std::int32_t number, std::string_view class_name, std::string_view name,
                          ThingCategory category, std::int32_t radius, std::int32_t height, std::string_view sprite,
                          std::uint32_t traits = 0) {
    return {number, name, category, radius, height, sprite, traits, 1, class_name};
}

// A range of numbers that have no sprite. A start is as large as the player.
constexpr ThingType invisible_range(std::int32_t first, std::int32_t last, std::string_view name,
                                    ThingCategory category, std::uint32_t traits = 0,
                                    std::string_view class_name = "") {
    return {first, name, category, 16, 56, "", traits, last - first + 1, class_name};
}

constexpr ThingType invisible(std::int32_t number, std::string_view class_name, std::string_view name,
                              ThingCategory category, std::uint32_t traits = 0) {
    return invisible_range(number, number, name, category, traits, class_name);
}

constexpr ThingType unnumbered(std::string_view class_name, ThingCategory category, std::int32_t radius,
                               std::int32_t height, std::string_view sprite, std::uint32_t traits = 0) {
    return thing(0, class_name, class_name, category, radius, height, sprite, traits);
}

constexpr ThingType scaled(ThingType type, float scale) {
    type.scale_x = type.scale_y = scale;
    return type;
}

constexpr ThingType with_speed(ThingType type, std::int32_t speed) {
    type.speed = speed;
    return type;
}

constexpr bool is_in_order(std::span<const ThingType> rows) {
    const auto clash = [](const ThingType& a, const ThingType& b) { return a.number + a.count > b.number; };
    return std::ranges::adjacent_find(rows, clash) == rows.end();
}

}  // namespace cleave::detail::inline game::thing_tables
