#include "game/things/locks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game {
namespace {

constexpr std::int32_t first_colour = zdoom::card_or_skull + 1, last_colour = zdoom::card_or_skull + 6,
                       every_colour = zdoom::card_or_skull + zdoom::every_key_lock;

// The first key of the colour, for a lock that takes a card or a skull.
std::optional<std::int32_t> colour_of(std::int32_t lock) {
    if (lock < first_colour || lock > last_colour) return std::nullopt;
    return (lock - first_colour) % 3 + 1;
}

}  // namespace

std::optional<std::int32_t> Locks::key_of_thing(std::int32_t thing_type) const {
    const auto found = std::ranges::find(key_things, thing_type);
    if (thing_type == 0 || found == key_things.end()) return std::nullopt;
    return static_cast<std::int32_t>(found - key_things.begin()) + 1;
}

std::string Locks::name_of(std::int32_t lock, const ThingTypes& things) const {
    if (lock == zdoom::any_key_lock) return "a key";
    if (lock == zdoom::every_key_lock) return has_skulls ? "all six keys" : "every key";
    if (lock == every_colour) return has_skulls || key_things.size() == 3 ? "all three keys" : "every key";
    const std::optional<std::int32_t> colour = colour_of(lock);
    const auto place = static_cast<std::size_t>(colour.value_or(lock)) - 1;
    if (colour && has_skulls) return fmt::format("the {} key", std::array{"red", "blue", "yellow"}[place]);
    const ThingType* type =
        place < key_things.size() && key_things[place] != 0 ? things.find(key_things[place]) : nullptr;
    return type != nullptr ? fmt::format("the {}", type->name) : fmt::format("key {}", lock);
}

bool Locks::opens(KeyRing keys, std::int32_t lock) const {
    const auto has_colour = [&](std::int32_t key) { return keys.has(key) || (has_skulls && keys.has(key + 3)); };
    // With every key, so do the locks that a mod defines for itself.
    if (lock == 0 || keys == KeyRing::all()) return true;
    if (lock == zdoom::any_key_lock) return keys.bits != 0;
    if (lock == every_colour && has_skulls) return has_colour(1) && has_colour(2) && has_colour(3);
    if (lock == zdoom::every_key_lock || lock == every_colour) {
        const std::uint32_t every = (1U << key_things.size()) - 1;
        return (keys.bits & every) == every;
    }
    const std::optional<std::int32_t> colour = colour_of(lock);
    return colour ? has_colour(*colour) : keys.has(lock);
}

Locks built_in_locks(Game game) {
    if (game == Game::heretic) return {{73, 79, 80}};
    if (game == Game::hexen) return {{8030, 8031, 8032, 8033, 8034, 8035, 8036, 8037, 8038, 8039, 8200}};
    if (game == Game::strife)
        return {{230, 0,  185, 184, 0,   91,  0,   0, 0, 40,  13,  38,  61,
                 0,   86, 166, 39,  192, 193, 195, 0, 0, 236, 233, 234, 235}};
    return {{13, 5, 6, 38, 40, 39}, true};
}

}  // namespace cleave::detail::inline game
