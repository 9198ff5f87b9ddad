// What is under the crosshair.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "analysis/movers/movers.hpp"
#include "geom/vec2.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline viewer {

class CollisionWorld;

struct Eye {
    Vec2 at;
    double z = 0;
    double degrees = 0;  // anticlockwise from east
    double pitch = 0;    // degrees upward
    bool operator==(const Eye&) const = default;
};

struct AimedWall {
    LineId line{};
    Facing facing{};
    SideId side{};
    WallPart part{};
};

// A part of a wall, or else a floor or a ceiling.
struct AimedSurface {
    std::optional<AimedWall> wall;
    SectorPlane plane{};                     // if it is not a wall; the top of a 3D floor is a floor
    SectorId sector{};                       // that the wall faces, or that has the plane
    std::optional<SectorId> control_sector;  // if it is part of a 3D floor
    std::string texture;                     // as it is now; "-" where it is missing
    double distance = 0;
    double x = 0, y = 0, z = 0;
};

enum class MaskedWalls : std::uint8_t { stop, let_through };

// The first surface straight ahead, with everything where it now is. A masked texture counts with its holes.
std::optional<AimedSurface> find_target(const CollisionWorld& collision_world, const Eye& eye,
                                        MaskedWalls masked = MaskedWalls::stop);

// For example "STARTAN2: upper of line 12, front (sidedef 20, sector 3), 128 away".
std::string describe(const AimedSurface& target);

}  // namespace cleave::detail::inline viewer
