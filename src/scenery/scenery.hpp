// A level laid out for a graphics card. It points to nothing, and may be made on any thread.
#pragma once

#include <string>

#include "art/art.hpp"
#include "bsp/tree.hpp"
#include "mesh/face.hpp"
#include "render/view.hpp"

namespace cleave {

struct Moment;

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

struct AimedFace {
    FaceKind kind{};
    SectorId sector{};
    OptionalId<LineId> line;
    Facing facing{};
    std::string texture;
    double distance = 0;
};

struct Scenery {};

// The slow step. It needs no tree, so the two can be made side by side.
Scenery prepare_scenery(const Level& level, const Art& art, const SceneryOptions& options = {});
// The quick one, which must follow. The tree need not be closed.
void hang_on_tree(Scenery& scenery, const Level& level, const Tree& tree);

}  // namespace cleave
