// What DEHACKED lumps make of Doom's things. No code pointer is run.
#pragma once

#include "game/dehacked/patched_tables.hpp"
#include "game/things/locks.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

// Both start as Doom's own. A thing that looks and blocks as it did, under the same number and name, is left alone.
void apply_dehacked(const PatchedTables& tables, ThingTypes& things, Locks& locks);

}  // namespace cleave::detail::inline game
