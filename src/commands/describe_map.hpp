#pragma once

#include "cleave/map.hpp"
#include "formats/map_lumps.hpp"
#include "game/maps/map_info.hpp"

namespace cleave::detail::inline commands {

// What is known without reading the map.
MapSummary describe_lumps(const MapLumps& map, const MapInfos& infos);

// Adds the rest. `map` is null for a level that is in no file.
void describe_level(MapSummary& summary, const Level& level, const MapLumps* map);

}  // namespace cleave::detail::inline commands
