// A level laid out for a graphics card. It points to nothing, and may be made on any thread.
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
#include "render/skins.hpp"
#include "render/view.hpp"
#include "viewer/sim/flipbook.hpp"
#include "viewer/sim/moment.hpp"

namespace cleave::detail::inline viewer {

struct SceneryOptions {
    std::string sky;  // the texture that MAPINFO names; if empty, the map's slot decides
    int skill = 3;    // 1 to 5, in single play
};

struct SceneryStyle {
    bool is_filtered = false;  // true colour and smooth textures, in place of the palette's light
    bool is_full_bright = false;
    bool things = true, monsters = true;
    bool shears = false;  // looks up and down as the software renderer does, in place of tilting
};

enum class SwatchId : std::uint32_t {};
enum class FacetId : std::uint32_t {};
enum class OutfitId : std::uint32_t {};

// A picture that may be shown, and its place among the texels of them all.
struct Swatch {
    enum class Use : std::uint8_t { surface, sprite, sky };
    TexturePtr texture;
    Use use{};
    std::uint32_t first_texel = 0;
    std::uint32_t zenith = 0;  // of a sky: the colour above its top row, as 0xRRGGBB
};

// A sprite from each of its eight sides.
struct Outfit {
    std::array<SwatchId, 8> swatches{};
    std::array<bool, 8> is_mirrored{};
    float reach = 0;  // to either side of the thing
};

struct Billboard {
    PlacedThing thing;
    std::vector<OutfitId> outfits;  // shown in turn
    float x = 0, y = 0, degrees = 0;
    bool is_monster = false;
};

// What has one picture and one light.
struct Facet {
    enum class Source : std::uint8_t { face, live_wall, billboard };
    Source source{};
    std::uint32_t item = 0;
    SwatchId swatch{};               // as the level starts
    OptionalId<SideId> side;         // which may scroll or be switched
    WallScale scale;                 // of that side's part
    std::optional<PlaneOf> flat_of;  // which may scroll or get another flat
    std::optional<std::uint32_t> polyobject;
};

struct PlanBox {
    float west = HUGE_VALF, south = HUGE_VALF, east = -HUGE_VALF, north = -HUGE_VALF;

    void take(const PlanBox& other) {
        *this = {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
                 std::max(north, other.north)};
    }
    void take(float x, float y) { take({x, y, x, y}); }
};

// A few triangles of a facet, which are culled together.
struct Clump {
    // A wall has one face. It may hide all that is behind it: always, or while the way between its sectors is shut.
    enum class Shape : std::uint8_t { other, wall, solid_wall, step };
    PlanBox box;
    FacetId facet{};
    std::uint32_t first_index = 0, index_count = 0;
    Shape shape{};
    float left_x = 0, left_y = 0, right_x = 0, right_y = 0;  // of a wall
    float height = 0;                                        // of some corner
};

// A node of the tree, whose boxes hold all that hangs on each child.
struct Bough {
    float x = 0, y = 0, dx = 0, dy = 0;
    std::array<PlanBox, 2> boxes;
    std::array<Child, 2> children;

    // 0 on the right and 1 on the left.
    [[nodiscard]] std::size_t point_on_side(float east, float north) const {
        return (east - x) * dy > (north - y) * dx ? 0 : 1;
    }
};

struct Scenery {
    FaceList model;
    Table<SectorId, Sector> sectors;
    SectorStates start;
    Table<SectorId, std::array<FlatMapping, 2>> flat_mappings;  // of the floor and the ceiling
    std::vector<PolyobjectPose> polyobjects;                    // as the level starts
    std::uint32_t level_textures = 0;                           // a repair may add names that the flipbook lacks
    double sky_horizon = 0;

    std::optional<Flipbook> flipbook;
    std::optional<render::Skins> skins;
    Table<SwatchId, Swatch> swatches;
    Table<TextureId, OptionalId<SwatchId>> wall_swatches, flat_swatches;  // by the flipbook's names
    std::vector<Outfit> outfits;
    std::vector<Billboard> billboards;
    std::size_t texel_count = 0, vertex_count = 0;

    Table<FacetId, Facet> facets;
    std::uint32_t quad = 0;  // where `model.indices` has the two triangles of a live wall or a billboard
    std::vector<Clump> clumps;
    std::vector<std::uint32_t> roaming;  // clumps of polyobjects, which hang on no leaf
    Table<NodeId, Bough> boughs;
    Groups<SubsectorId, std::uint32_t> hung;

    // Null for a billboard.
    [[nodiscard]] const Face* face_of(const Facet& facet) const {
        if (facet.source == Facet::Source::billboard) return nullptr;
        return facet.source == Facet::Source::face ? &model.faces[facet.item].face
                                                   : &model.live_walls.rows[facet.item].face;
    }
};

// The slow step. It needs no tree, so the two can be made side by side.
Scenery prepare_scenery(const Level& level, const Art& art, const SceneryOptions& options = {});
// The quick one, which must follow. The tree need not be closed.
void hang_on_tree(Scenery& scenery, const Tree& tree);

}  // namespace cleave::detail::inline viewer
