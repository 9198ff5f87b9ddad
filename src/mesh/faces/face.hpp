// A piece of the level's surface, in the map's own terms.
#pragma once

#include <cstdint>

#include "level/surfaces/light.hpp"
#include "mesh/faces/materials.hpp"

namespace cleave::detail::inline mesh {

// `middle` is a solid wall, and `masked` the see-through middle of a two-sided line. Any kind may show the sky: its
// material says so.
enum class FaceKind : std::uint8_t {
    floor,
    ceiling,
    upper,
    middle,
    lower,
    masked,
    floor_3d_top,
    floor_3d_bottom,
    floor_3d_side,
    polyobject
};

constexpr bool is_plane(FaceKind kind) {
    return kind == FaceKind::floor || kind == FaceKind::ceiling || kind == FaceKind::floor_3d_top ||
           kind == FaceKind::floor_3d_bottom;
}

struct Face {
    FaceKind kind{};
    SectorId sector{};        // from which it is seen
    OptionalId<LineId> line;  // none for a plane, or for a wall that closes a gap
    Facing facing = Facing::front;
    // The sector across a two-sided line, or the control sector of a 3D floor.
    OptionalId<SectorId> other;
    MaterialRef material;
    Light light;
    OptionalId<SectorId> light_sector;  // the sector whose light it follows
    OptionalId<RigId> rig;              // if it moves
    bool is_passable = false;           // water, or a 3D floor that is not solid
    bool is_beyond_horizon = false;
};

struct Corner {
    FixedPoint at;
    double height = 0;
    double column = 0, row = 0;  // on the texture, in map units

    // Flats are fixed to the world, upright when north is up.
    static Corner of_flat(FixedPoint at, double height) { return {at, height, to_units(at.x), -to_units(at.y)}; }
};

}  // namespace cleave::detail::inline mesh
