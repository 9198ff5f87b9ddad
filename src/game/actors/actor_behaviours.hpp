// What a mod's classes may do to the route, by the words in their definitions.
#pragma once

#include "game/actors/readers.hpp"
#include "game/maps/map_info.hpp"
#include "game/things/behaviours.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

// For ZScript's and DECORATE's classes. `things` do not have them yet. A class is taken to spawn all that it names.
void add_actor_behaviours(const ActorClasses& classes, const EditorNumbers& numbers, const ThingTypes& things,
                          Behaviours& behaviours);

// EDF's frames are not read, so its things may do anything.
void add_edf_behaviours(const LoadOrder& files, const ActorClasses& classes, Behaviours& behaviours);

}  // namespace cleave::detail::inline game
