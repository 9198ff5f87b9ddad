// The flags and properties of a DECORATE actor, which ZScript has in its Default block.
#pragma once

#include "game/actors/actor_class.hpp"
#include "game/actors/script_scanner.hpp"

namespace cleave::detail::inline game {

// Reads one, or passes over what it does not know. It takes at least a token.
void read_property(ScriptScanner& scanner, ActorClass& actor);

}  // namespace cleave::detail::inline game
