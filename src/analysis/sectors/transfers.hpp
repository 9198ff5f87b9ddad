// What control lines give to the sectors and lines that they tag: Boom's transfers, and ZDoom's 3D floors.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// A 3D floor. The control sector's ceiling is its top and its floor the underside, unless it is upside down.
struct Floor3D {
    enum class Shade : std::uint8_t { none, inside, below };  // where the control sector's light falls
    enum class Sides : std::uint8_t { own, upper, lower };    // the texture of `side`, or one of the border's

    LineId control_line{};
    SectorId control_sector{};
    Side side;  // the control line's
    double opacity = 1;
    Shade shade = Shade::below;
    Sides sides = Sides::own;
    bool is_solid = true, is_swimmable = false, is_translucent = false;
    bool is_upside_down = false, is_thin = false, is_seen_from_inside = false;
    bool is_floor_only = false;  // it is just the control sector's floor, seen from above in its own light
    bool resets_light = false;   // below a light that stays inside a later one, the sector's own comes back

    [[nodiscard]] bool has_sides() const { return opacity > 0 && !is_floor_only; }
    // Water, glass, or one that is not drawn at all.
    [[nodiscard]] bool is_see_through() const { return is_swimmable || is_translucent || opacity == 0; }
};

// Deep water: the planes are drawn at the control sector's heights.
struct TransferHeights {
    SectorId control{};
    bool floor_only = false;
    bool is_clipped = false;   // to the real planes, and drawn with the control sector's flats
    bool keeps_light = false;  // under water too
    // Boom pegs wall textures to the heights that are drawn, and ZDoom to the real ones.
    bool moves_pegs = true;
};

struct SectorTransfers {
    std::optional<TransferHeights> heights;
    OptionalId<SectorId> floor_light, ceiling_light;
    TextureId sky = TextureId::none;
    std::vector<Floor3D> floors_3d;
};

struct Transfers {
    static constexpr std::size_t max_floors_3d = 256;  // in one sector

    Table<SectorId, SectorTransfers> sectors;
    Table<LineId, float> opacity;  // of the masked middle
};

// Throws Error past `max_floors_3d`.
Transfers find_transfers(const Level& level);

}  // namespace cleave::detail::inline analysis
