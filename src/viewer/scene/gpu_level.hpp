// A level's geometry and textures, laid out for the GPU. It owns all its data, and may be built on any thread.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "mesh/face_list.hpp"
#include "nodes/tree.hpp"
#include "render/indexed_textures.hpp"
#include "render/view.hpp"
#include "viewer/sim/texture_animations.hpp"
#include "viewer/sim/world_state.hpp"

namespace cleave::detail::inline viewer {

struct GpuLevelOptions {
    int skill = 3;  // 1 to 5, in single play
};

struct DrawStyle {
    bool is_filtered = false;  // true colour and filtered textures, instead of COLORMAP lighting
    bool is_full_bright = false;
    bool things = true, monsters = true;
    bool shears = false;  // look up and down by y-shearing, as the software renderer does, instead of rotating
};

enum class TextureSlotId : std::uint32_t {};
enum class SurfaceId : std::uint32_t {};
enum class SpriteFrameId : std::uint32_t {};

// A texture that may be drawn, and its offset in the buffer that holds every texture's texels.
struct TextureSlot {
    enum class Use : std::uint8_t { surface, sprite, sky };
    TexturePtr texture;
    Use use{};
    std::uint32_t first_texel = 0;
    std::uint32_t zenith = 0;  // of a sky: the colour above its top row, as 0xRRGGBB
};

// One frame of a sprite, with its eight rotations.
struct SpriteFrame {
    std::array<TextureSlotId, 8> slots{};
    std::array<bool, 8> is_mirrored{};
    float half_width = 0;  // the most that any rotation extends to either side of the thing
};

struct Billboard {
    PlacedThing thing;
    std::vector<SpriteFrameId> sprite_frames;  // its idle animation
    float x = 0, y = 0, degrees = 0;
    bool is_monster = false;
};

// A face, wall or sprite with one texture and one light level.
struct Surface {
    enum class Source : std::uint8_t { face, dynamic_wall, billboard };
    Source source{};
    std::uint32_t item = 0;
    TextureSlotId slot{};            // as the level starts
    OptionalId<SideId> side;         // the sidedef that may scroll or be switched
    WallScale scale;                 // of that side's part
    std::optional<PlaneOf> flat_of;  // the plane that may scroll or change its flat
    std::optional<std::uint32_t> polyobject;
};

struct BoundingBox {
    float west = HUGE_VALF, south = HUGE_VALF, east = -HUGE_VALF, north = -HUGE_VALF;

    void extend(const BoundingBox& other) {
        *this = {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
                 std::max(north, other.north)};
    }
    void extend(float x, float y) { extend({x, y, x, y}); }
};

// A few triangles of one surface, which are culled together.
struct Batch {
    // Walls are back-face culled. A solid wall always occludes, and a step does while its opening is closed.
    enum class Shape : std::uint8_t { other, wall, solid_wall, step };
    BoundingBox box;
    SurfaceId surface{};
    std::uint32_t first_index = 0, index_count = 0;
    Shape shape{};
    float left_x = 0, left_y = 0, right_x = 0, right_y = 0;  // of a wall
    float height = 0;                                        // of some corner
};

// A BSP node whose boxes bound all the batches below each child.
struct CullNode {
    float x = 0, y = 0, dx = 0, dy = 0;
    std::array<BoundingBox, 2> boxes;
    std::array<Child, 2> children;

    // 0 on the right and 1 on the left.
    [[nodiscard]] std::size_t point_on_side(float east, float north) const {
        return (east - x) * dy > (north - y) * dx ? 0 : 1;
    }
};

struct GpuLevel {
    FaceList model;
    Table<SectorId, Sector> sectors;
    SectorStates start;
    Table<SectorId, std::array<FlatMapping, 2>> flat_mappings;  // of the floor and the ceiling
    std::vector<PolyobjectPose> polyobjects;                    // as the level starts
    std::uint32_t level_textures = 0;                           // a repair may add names that `animations` lacks
    double sky_horizon = 0;

    std::optional<TextureAnimations> animations;
    std::optional<render::IndexedTextures> indexed_textures;
    Table<TextureSlotId, TextureSlot> slots;
    Table<TextureId, OptionalId<TextureSlotId>> wall_slots, flat_slots;  // by TextureAnimations::names()
    std::vector<SpriteFrame> sprite_frames;
    std::vector<Billboard> billboards;
    std::size_t texel_count = 0, vertex_count = 0;

    Table<SurfaceId, Surface> surfaces;
    std::uint32_t quad = 0;  // where `model.indices` has the two triangles of a dynamic wall or a billboard
    std::vector<Batch> batches;
    std::vector<std::uint32_t> polyobject_batches;  // they move, so they belong to no subsector
    Table<NodeId, CullNode> nodes;
    Groups<SubsectorId, std::uint32_t> batches_by_subsector;

    // Null for a billboard.
    [[nodiscard]] const Face* face_of(const Surface& surface) const {
        if (surface.source == Surface::Source::billboard) return nullptr;
        return surface.source == Surface::Source::face ? &model.faces[surface.item].face
                                                       : &model.dynamic_walls.rows[surface.item].face;
    }
};

// The slow step. It needs no BSP tree, so the two can be built in parallel.
GpuLevel build_gpu_level(const Level& level, const Art& art, const GpuLevelOptions& options = {});
// The quick step, which must follow. The tree need not have GL nodes.
void bin_by_subsector(GpuLevel& gpu_level, const Tree& tree);

}  // namespace cleave::detail::inline viewer
