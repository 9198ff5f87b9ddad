// A level's monsters, items and starts as nodes of its scene.
#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/things/spawned_things.hpp"
#include "art/art.hpp"
#include "cleave/options.hpp"
#include "mesh/faces/mesh_sectors.hpp"
#include "mesh/movers/moving_parts.hpp"
#include "mesh/things/sprite_meshes.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {

// It has a sector and a type.
struct PlacedThing : SpawnedThing {
    OptionalId<SectorId> light_sector;  // none if it is full bright
    SpriteStyle style;
};

// Those that have a picture and are there in a single player's game.
std::vector<PlacedThing> place_things(const Level& level, const Regions& regions, const MeshSectors& resolved,
                                      int skill);

// Adds a node for each thing, facing along its -z, under one called "things"; and a camera at the eye of the first
// player. A thing with no picture is an empty node. With `moving`, one on a plane that moves is that plane's child.
void add_things(Scene& scene, const Level& level, const Regions& regions, const MeshSectors& resolved, const Art& art,
                MeshScale scale, const MeshOptions& options, MovingParts* moving);

}  // namespace cleave::detail::inline mesh
