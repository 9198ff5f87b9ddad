// The faces of a scene, each with its source in the level, for a renderer that lights and moves them itself.
#pragma once

#include <cstdint>
#include <vector>

#include "mesh/faces/face.hpp"
#include "mesh/faces/mesh_sectors.hpp"
#include "mesh/movers/moving_walls.hpp"
#include "mesh/things/thing_nodes.hpp"

namespace cleave::detail::inline mesh {

enum class DynamicWallId : std::uint32_t {};

// All in map units.
struct ListedCorner {
    float x = 0, y = 0, height = 0;
    float column = 0, row = 0;
};

// The first two corners of an upper, middle or lower face are at its left end and its right.
struct ListedFace {
    Face face;
    std::uint32_t first_corner = 0, corner_count = 0, first_index = 0, index_count = 0;
    OptionalId<DynamicWallId> dynamic_wall;  // replaces it while any of that wall's planes has moved
};

// A wall whose quad can be recomputed for any heights of its planes.
struct DynamicWall {
    Face face;
    std::array<ListedCorner, 2> ends;  // on the texture's top row, as the level starts
    double scale_y = 1;
    MovingWall bounds;
};

struct FaceList {
    Table<MaterialId, Material> materials;
    std::vector<ListedFace> faces;
    std::vector<ListedCorner> corners;
    std::vector<std::uint32_t> indices;  // from the face's first corner, anticlockwise from the front
    Table<DynamicWallId, DynamicWall> dynamic_walls;
    Table<RigId, Rig> rigs;  // of the planes
    std::vector<PlacedThing> things;
    Regions regions;
    MeshSectors resolved;
};

// What build_scene makes by default.
FaceList list_faces(const Level& level, const Art& art, int skill);

}  // namespace cleave::detail::inline mesh
