#pragma once

#include "archive/load_order.hpp"
#include "game/maps/map_info.hpp"
#include "game/things/behaviours.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

// Adds the things that the files' EDF, ZScript and DECORATE define or replace, and those that MAPINFO numbers.
void define_actors(const LoadOrder& files, Game game, const EditorNumbers& numbers, ThingTypes& things,
                   Behaviours& behaviours);

}  // namespace cleave::detail::inline game
