// The States block of DECORATE, which ZScript and EDF have too.
#pragma once

#include "game/actors/actor_class.hpp"
#include "game/actors/script_scanner.hpp"

namespace cleave::detail::inline game {

// From after its `{` to after its `}`.
void read_states(ScriptScanner& scanner, ActorClass& actor);

}  // namespace cleave::detail::inline game
