#include "formats/convert/activators.hpp"

#include <bit>

#include "game/specials/special_names.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

using enum LineFlag;
using namespace zdoom;

constexpr std::int32_t fast_door_speed = 64;

bool lax_monsters_use(const Line& line) {
    if (line.has(secret)) return false;
    if (line.special == Door_Raise) return line.args[0] == 0 && line.args[1] < fast_door_speed;
    return line.special == Teleport || line.special == Teleport_NoFog;
}

bool lax_monsters_cross(const Line& line) {
    if (line.special == Door_Raise) return line.args[1] < fast_door_speed;
    return line.special == Teleport || line.special == Teleport_NoFog || line.special == Teleport_Line ||
           line.special == Plat_DownWaitUpStay || line.special == Plat_DownWaitUpStayLip;
}

}  // namespace

Activators activators_of(const Line& line, bool any_cross, bool lax_monsters) {
    const std::uint32_t given = line.flags & trigger_flags & ~mask(repeats, monsters_activate);
    const auto monsters_may = [&](bool if_lax) { return line.has(monsters_activate) || (lax_monsters && if_lax); };
    std::uint32_t activations = given;
    if (any_cross) activations |= mask(player_crosses, monster_crosses);
    // Monsters follow the player only over a line that has no other trigger.
    if (given == mask(player_crosses) && monsters_may(lax_monsters_cross(line))) activations |= mask(monster_crosses);
    if (line.has(player_uses) && monsters_may(lax_monsters_use(line))) activations |= mask(monster_uses);
    if (line.has(player_pushes) && monsters_may(lax_monsters_use(line))) activations |= mask(monster_pushes);
    if (line.has(player_uses)) activations |= line.flags & mask(passes_use);
    if (!line.back) activations &= ~mask(missile_crosses);
    if ((activations & mask(shot_hits, missile_crosses)) != 0 && monsters_may(true))
        activations |= mask(monsters_activate);
    // Monsters carry no keys.
    if (line.special == Door_LockedRaise && line.args[3] != 0)
        activations &= ~mask(monster_crosses, monster_uses, monster_pushes, monsters_activate);
    return {activations, any_cross && monsters_may(true)};
}

bool is_crossed_by_anything(std::int32_t doom_special, std::uint32_t trigger) {
    return doom_special >= doom_line::first_generalized &&
           (trigger & ~mask(repeats)) == mask(player_crosses, monsters_activate);
}

int activation_distance(Activators before, Activators after) {
    constexpr std::uint32_t of_players = mask(player_crosses, player_uses, player_pushes, shot_hits);
    const std::uint32_t changed = before.activations ^ after.activations;
    return 256 * std::popcount(changed & before.activations & of_players) + 16 * std::popcount(changed & of_players) +
           std::popcount(changed) + int{before.objects_cross != after.objects_cross};
}

bool waits_for_trigger(const Level& level, const Line& line) {
    if (line.special == 0) return line.tag != 0 && (line.flags & trigger_flags) != 0;
    if (line.special == Sector_SetPlaneReflection || (line.special == Sector_SetLink && line.args[0] != 0)) return true;
    const std::optional<LineSpecial> meaning = special_of(level, line);
    return !meaning || meaning->effect != Effect::setup;
}

}  // namespace cleave::detail::inline formats
