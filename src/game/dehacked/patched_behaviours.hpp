// What the code pointers of a DEHACKED patch let things do to the route.
#pragma once

#include "game/dehacked/patched_tables.hpp"
#include "game/things/behaviours.hpp"
#include "game/things/locks.hpp"

namespace cleave::detail::inline game {

// The behaviours start as Doom's own. The locks are those that the patch has left.
void add_patched_behaviours(const PatchedTables& tables, const Locks& locks, Behaviours& behaviours);

}  // namespace cleave::detail::inline game
