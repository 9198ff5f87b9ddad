// Who can activate a Hexen-style special, and how, by GZDoom's rules. Different flags can have the same effect, and the
// same flags a different one in another format.
#pragma once

#include <cstdint>

#include "level/level.hpp"

namespace cleave::detail::inline formats {

constexpr std::string_view any_cross_key = "anycross";

struct Activators {
    // One LineFlag for each way to activate it. `monsters_activate` stands for the shots of monsters.
    std::uint32_t activations = 0;
    bool objects_cross = false;  // barrels, items and the like
    bool operator==(const Activators&) const = default;
};

// `any_cross` is UDMF's key. With `lax_monsters`, they need no flag for slow doors, lifts, teleports and shots.
Activators activators_of(const Line& line, bool any_cross, bool lax_monsters);

// Whether a Doom-style special with this trigger has `any_cross`: Boom's generalized lines for monsters do.
bool is_crossed_by_anything(std::int32_t doom_special, std::uint32_t trigger);

// 0 if they are the same. What a player can no longer do weighs most, then what a player newly can.
int activation_distance(Activators before, Activators after);

// Whether the line's flags matter: a special that acts from the start does so whatever they are. A line with an id
// may be given a special by a script.
bool waits_for_trigger(const Level& level, const Line& line);

}  // namespace cleave::detail::inline formats
