#include "viewer/sim/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "level/things.hpp"

namespace cleave::detail::inline viewer {
namespace {

// The thing types of keys 1, 2 and so on. 0 is a key that only a conversation gives.
std::span<const std::int32_t> key_things(Game game) {
    static constexpr std::array doom = {13, 5, 6, 38, 40, 39};
    static constexpr std::array heretic = {73, 79, 80};
    static constexpr std::array hexen = {8030, 8031, 8032, 8033, 8034, 8035, 8036, 8037, 8038, 8039, 8200};
    static constexpr std::array strife = {230, 0,  185, 184, 0,   91,  0,   0, 0, 40,  13,  38,  61,
                                          0,   86, 166, 39,  192, 193, 195, 0, 0, 236, 233, 234, 235};
    if (game == Game::heretic) return heretic;
    if (game == Game::hexen) return hexen;
    if (game == Game::strife) return strife;
    return doom;
}

constexpr std::int32_t any_key = 100, every_key = 101, first_colour = 129, last_colour = 134, every_colour = 229;

// The first key of the colour, for a lock that takes a card or a skull.
std::optional<std::int32_t> colour_of(std::int32_t lock) {
    if (lock < first_colour || lock > last_colour) return std::nullopt;
    return (lock - first_colour) % 3 + 1;
}

}  // namespace

std::optional<std::int32_t> key_of_thing(std::int32_t thing_type, Game game) {
    const std::span<const std::int32_t> things = key_things(game);
    const auto found = std::ranges::find(things, thing_type);
    if (thing_type == 0 || found == things.end()) return std::nullopt;
    return static_cast<std::int32_t>(found - things.begin()) + 1;
}

std::string name_of_lock(std::int32_t lock, Game game) {
    if (lock == any_key) return "a key";
    if (lock == every_key) return is_either_doom(game) ? "all six keys" : "every key";
    if (lock == every_colour) return "all three keys";
    const std::optional<std::int32_t> colour = colour_of(lock);
    const auto place = static_cast<std::size_t>(colour.value_or(lock)) - 1;
    if (colour && is_either_doom(game)) return fmt::format("the {} key", std::array{"red", "blue", "yellow"}[place]);
    const std::span<const std::int32_t> things = key_things(game);
    const ThingType* type =
        place < things.size() && things[place] != 0 ? find_thing_type(things[place], game) : nullptr;
    return type != nullptr ? fmt::format("the {}", type->name) : fmt::format("key {}", lock);
}

bool unlocks(KeyRing keys, std::int32_t lock, Game game) {
    const auto has_colour = [&](std::int32_t key) {
        return keys.has(key) || (is_either_doom(game) && keys.has(key + 3));
    };
    // With every key, so do the locks that a mod defines for itself.
    if (lock == 0 || keys == KeyRing::all()) return true;
    if (lock == any_key) return keys.bits != 0;
    if (lock == every_colour) return has_colour(1) && has_colour(2) && has_colour(3);
    if (lock == every_key) {
        const std::uint32_t every = (1U << key_things(game).size()) - 1;
        return (keys.bits & every) == every;
    }
    const std::optional<std::int32_t> colour = colour_of(lock);
    return colour ? has_colour(*colour) : keys.has(lock);
}

}  // namespace cleave::detail::inline viewer
