// A level and its tree, prepared for many traversals. It never changes, and may be read from any thread.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analysis/things/spawned_things.hpp"
#include "art/art.hpp"
#include "geom/vec2.hpp"
#include "level/surfaces/texture_transform.hpp"
#include "nodes/tree.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

// Planes may share a visplane if they have the same key.
enum class VisplaneKeyId : std::uint32_t {};
struct VisplaneKey {
    double height = 0;
    TextureId flat{};  // of a sky, the wall texture that a line gave it, if any
    int light = 0;
    bool is_sky = false;
    FlatMapping mapping;
    std::int32_t special = 0;  // of a floor's sector, since Heretic and Hexen scroll flats by it
};

struct RenderSector {
    double floor = 0, ceiling = 0;
    int light = 0;
    VisplaneKeyId floor_key{}, ceiling_key{};
    VisplaneKeyId floor_mark{};  // a seg marks the floor if this differs across it
    bool has_sky = false;        // for a ceiling
    std::uint32_t first_actor = 0, end_actor = 0;
};

// A seg that can change the picture.
struct RenderSeg {
    Vec2 from, to;
    double ceiling = 0;  // the near one, or between two skies the far one
    SectorId near{};
    OptionalId<SectorId> far;
    LineId line{};
    Facing facing{};
    bool is_occluder = false;  // nothing is seen beyond it
    bool is_horizon = false;   // in place of a wall, the floor and the ceiling run on to eye level
    bool between_skies = false;
    bool marks_floor = false, marks_ceiling = false;
    // Which parts it has, with a texture.
    bool solid = false, upper = false, lower = false, masked = false;
    bool is_skipped = false;  // it can change the picture only in another of make_render_states
};

struct RenderSubsector {
    std::uint32_t first_seg = 0, end_seg = 0;
    OptionalId<SectorId> sector;
};

struct RenderLevel {
    // One of a sprite's eight views. Lengths are in map units, from the thing's feet.
    struct SpriteRotation {
        TexturePtr texture;  // null if there is no art
        bool is_mirrored = false;
        double left = 0, width = 0, top = 0;
        Vec2 scale{1, 1};  // the thing's, which those lengths include
    };
    struct SpriteFrame {
        std::array<SpriteRotation, 8> rotations;
        bool is_bright = false, is_fuzzy = false;
    };
    struct Actor {
        Vec2 at;
        double z = 0;
        Vec2 first_rotation{1, 0};  // the view direction at which its first rotation starts
        std::uint32_t frame = 0;
        SectorId sector{};
    };

    const Level* level = nullptr;
    const Tree* tree = nullptr;
    MapRules rules;
    Table<VisplaneKeyId, VisplaneKey> visplane_keys;
    Table<SectorId, RenderSector> sectors;
    std::vector<RenderSeg> segs;
    Table<SubsectorId, RenderSubsector> subsectors;
    std::vector<SpriteFrame> sprite_frames;
    std::vector<Actor> actors;  // by sector
};

// The level and the tree must outlive the result. `art` gives the sprites' widths and says which texture is no texture;
// with an empty Art a sprite is as wide as its thing.
RenderLevel make_render_level(const Level& level, const Tree& tree, const Art& art, const RenderOptions& options = {});

// The same for several states of one level, which differ only in their heights. All get the same segs.
std::vector<RenderLevel> make_render_states(std::span<const Level* const> states, const Tree& tree, const Art& art);

// The same level with another tree, and no things. It takes less time than making one.
RenderLevel with_tree(const RenderLevel& render_level, const Tree& tree, const Art& art);

// The height of the eye of a player who stands in a subsector.
double standing_eye_z(const RenderLevel& render_level, SubsectorId subsector, std::optional<double> eye_height = {});

// What a player who stands at a point sees. `eye_height` is above the floor; the default is the game's.
View standing_view(const RenderLevel& render_level, FixedPoint at, double degrees,
                   std::optional<double> eye_height = {});

}  // namespace cleave::detail::inline render
