// Keys, and the locks that they open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

// Keys have ZDoom's lock numbers. Heretic's 1 to 3 are green, blue and yellow. Hexen has 11 and Strife 27.
namespace doom_key {
constexpr std::int32_t red_card = 1, blue_card = 2, yellow_card = 3, red_skull = 4, blue_skull = 5, yellow_skull = 6;
}  // namespace doom_key

struct KeyRing {
    std::uint32_t bits = 0;  // bit 0 is key 1

    static constexpr KeyRing all() { return {~0U}; }
    [[nodiscard]] constexpr bool has(std::int32_t key) const {
        return key >= 1 && key <= 32 && ((bits >> (key - 1)) & 1) != 0;
    }
    constexpr void add(std::int32_t key) { bits |= key >= 1 && key <= 32 ? 1U << (key - 1) : 0; }
    bool operator==(const KeyRing&) const = default;
};

struct Locks {
    // The thing types of keys 1, 2 and so on. 0 is a key that only a conversation gives.
    std::vector<std::int32_t> key_things;
    bool has_skulls = false;  // keys 4 to 6 have the colours of 1 to 3

    // The key that picking up a thing of this type gives.
    [[nodiscard]] std::optional<std::int32_t> key_of_thing(std::int32_t thing_type) const;
    // Such as "the blue key" or "all six keys".
    [[nodiscard]] std::string name_of(std::int32_t lock, const ThingTypes& things) const;
    [[nodiscard]] bool opens(KeyRing keys, std::int32_t lock) const;
};

Locks built_in_locks(Game game);

}  // namespace cleave::detail::inline game
