#include "level/things.hpp"

#include <array>

#include "game/definitions.hpp"

namespace cleave::detail::inline level {
namespace {

constexpr int skill_count = 5;
constexpr std::array mode_exclusions = {ThingFlag::not_single, ThingFlag::not_coop, ThingFlag::not_deathmatch};
constexpr std::array class_exclusions = {ThingFlag::not_fighter, ThingFlag::not_cleric, ThingFlag::not_mage};
constexpr std::size_t bits_per_class = skill_count * mode_exclusions.size();

// One class's part of the spawn mask: five skills for each mode.
std::uint64_t skills_and_modes(const Level& level, const Thing& thing) {
    const ThingType* type = type_of(level, thing);
    const bool is_start = type != nullptr && type->category == ThingCategory::start;
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < mode_exclusions.size(); ++index) {
        const auto mode = static_cast<PlayMode>(index);
        const bool start_is_used = thing.type == deathmatch_start ? mode == PlayMode::deathmatch
                                   : mode == PlayMode::single     ? thing.type == first_player_start
                                                                  : mode == PlayMode::coop;
        if (is_start ? !start_is_used : thing.has(mode_exclusions[index])) continue;
        bits |= std::uint64_t{is_start ? every_skill : thing.flags & every_skill} << (skill_count * index);
    }
    return bits;
}

}  // namespace

const ThingType* type_of(const Level& level, const Thing& thing) {
    return level.definitions().things.find(thing.type);
}

std::uint64_t spawn_mask_of(const Level& level, const Thing& thing) {
    const ThingType* type = type_of(level, thing);
    const bool has_classes = level.game == Game::hexen && (type == nullptr || type->category != ThingCategory::start);
    const std::uint64_t for_one_class = skills_and_modes(level, thing);
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < class_exclusions.size(); ++index) {
        if (!has_classes || !thing.has(class_exclusions[index])) bits |= for_one_class << (bits_per_class * index);
    }
    return bits;
}

bool spawns(const Level& level, const Thing& thing, int skill, PlayMode mode) {
    if (skill < 1 || skill > skill_count) return false;
    const std::uint64_t bits = spawn_mask_of(level, thing);
    const std::uint64_t any_class = bits | bits >> bits_per_class | bits >> (2 * bits_per_class);
    return (any_class >> (skill_count * static_cast<int>(mode) + skill - 1) & 1) != 0;
}

}  // namespace cleave::detail::inline level
