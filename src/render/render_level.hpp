// A level and its tree, laid out for walking many times. It never changes, and may be read from any thread.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/things/spawned_things.hpp"
#include "art/art.hpp"
#include "level/surfaces/texture_transform.hpp"
#include "nodes/tree.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

struct RenderLevel {
    // Planes that may share a visplane have the same one.
    enum class LookId : std::uint32_t {};
    struct Look {
        double height = 0;
        TextureId flat{};  // of a sky, the wall texture that a line gave it, if any
        int light = 0;
        bool is_sky = false;
        FlatMapping mapping;
    };

    struct Room {
        double floor = 0, ceiling = 0;
        LookId floor_look{}, ceiling_look{};
        bool has_sky = false;  // for a ceiling
        std::uint32_t first_actor = 0, end_actor = 0;
    };

    // A seg that can change the picture.
    struct Edge {
        double x1 = 0, y1 = 0, x2 = 0, y2 = 0;
        double ceiling = 0;  // the near one, or between two skies the far one
        SectorId near{};
        OptionalId<SectorId> far;
        LineId line{};
        Facing facing{};
        bool closes = false;  // nothing is seen beyond it
        bool between_skies = false;
        bool bounds_floor = false, bounds_ceiling = false;
        // The parts that it has, and has a texture for.
        bool solid = false, upper = false, lower = false, masked = false;
    };

    struct Cell {
        std::uint32_t first_edge = 0, end_edge = 0;
        OptionalId<SectorId> sector;
    };

    // One side of a sprite. Lengths are in map units, from the thing's feet.
    struct Pose {
        TexturePtr texture;  // null if there is no art
        bool is_mirrored = false;
        double left = 0, width = 0, top = 0;
    };
    struct Costume {
        std::array<Pose, 8> poses;
        bool is_bright = false, is_fuzzy = false;
    };
    struct Actor {
        double x = 0, y = 0, z = 0;
        double turn_x = 1, turn_y = 0;  // the direction of sight at which its first pose starts
        std::uint32_t costume = 0;
        SectorId sector{};
    };

    const Level* level = nullptr;
    const Tree* tree = nullptr;
    Table<LookId, Look> looks;
    Table<SectorId, Room> rooms;
    std::vector<Edge> edges;
    Table<SubsectorId, Cell> cells;
    std::vector<Costume> costumes;
    std::vector<Actor> actors;  // by sector
};

// The level and the tree must outlive the result. `art` gives the sprites' widths and says which texture is no texture;
// with an empty Art a sprite is as wide as its thing.
RenderLevel make_render_level(const Level& level, const Tree& tree, const Art& art, const RenderOptions& options = {});

// What a player who stands at a point sees. `eye_height` is above the floor; the default is the game's.
View standing_view(const RenderLevel& render_level, FixedPoint at, double degrees,
                   std::optional<double> eye_height = {});

}  // namespace cleave::detail::inline render
