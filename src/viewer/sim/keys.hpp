// Keys, and the locks that they open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "level/level.hpp"

namespace cleave::detail::inline viewer {

// Keys have ZDoom's lock numbers. Doom: 1 to 3 are the red, blue and yellow cards, and 4 to 6 the skulls.
// Heretic: green, blue, yellow. Hexen has 11 and Strife 27.
struct KeyRing {
    std::uint32_t bits = 0;  // bit 0 is key 1

    static constexpr KeyRing all() { return {~0U}; }
    [[nodiscard]] constexpr bool has(std::int32_t key) const {
        return key >= 1 && key <= 32 && ((bits >> (key - 1)) & 1) != 0;
    }
    constexpr void add(std::int32_t key) { bits |= key >= 1 && key <= 32 ? 1U << (key - 1) : 0; }
    bool operator==(const KeyRing&) const = default;
};

// The key that picking up a thing of this type gives.
std::optional<std::int32_t> key_of_thing(std::int32_t thing_type, Game game);

// Such as "the blue key" or "all six keys".
std::string name_of_lock(std::int32_t lock, Game game);
bool unlocks(KeyRing keys, std::int32_t lock, Game game);

}  // namespace cleave::detail::inline viewer
