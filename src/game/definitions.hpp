// Everything that gives a level's numbers and names a meaning, as one value.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/game.hpp"
#include "game/maps/map_info.hpp"
#include "game/maps/next_map.hpp"
#include "game/specials/special_table.hpp"
#include "game/textures.hpp"
#include "game/things/behaviours.hpp"
#include "game/things/locks.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

struct Definitions {
    ThingTypes things;
    // The same for the engines that read DEHACKED, but no script.
    ThingTypes things_without_scripts;
    SpecialTable specials;
    Locks locks;
    Switches switches;
    std::vector<AnimationRange> animations;
    Behaviours behaviours;
    MapOrder map_order;
    std::string sky_flat;
    MapInfos map_infos;  // a game's own tables have none

    // By a thing's type as a map gives it.
    [[nodiscard]] ThingBehaviour behaviour_of(std::int32_t type) const;
};

// The game's own, with what the files add.
std::shared_ptr<const Definitions> read_definitions(Game game, const LoadOrder& files);

}  // namespace cleave::detail::inline game
