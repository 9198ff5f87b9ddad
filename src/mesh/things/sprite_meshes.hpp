// Sprites as meshes, each made once for all the things that look alike.
#pragma once

#include <map>
#include <string_view>

#include "art/sprite_views.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {

struct SpriteStyle {
    static constexpr float translucent_opacity = 0.4F;

    std::string_view frame;
    int light = Light::full;
    std::uint32_t light_colour = Light{}.colour;
    double scale_x = 1, scale_y = 1;
    bool is_on_floor = true;  // it is lifted until no row is under its feet
    bool is_translucent = false;
    auto operator<=>(const SpriteStyle&) const = default;
};

// In map units from the thing's feet, before the style's scales.
struct SpriteCorner {
    double left = 0, top = 0;
};
SpriteCorner top_left_of(const Texture& texture, const SpriteStyle& style);

// A model has no billboards, so a sprite is its front view crossed with its side view, both double-sided.
class SpriteMeshes {
public:
    SpriteMeshes(Scene& scene, const Art& art, MeshScale scale, bool is_flat);

    // With its feet at the origin, facing north. Nothing if the art lacks the frame.
    OptionalId<SharedMeshId> mesh_for(const SpriteStyle& style);

private:
    MaterialId material_for(const TexturePtr& texture, bool is_translucent);
    void add_view(SharedMesh& mesh, const SpriteView& view, const SpriteStyle& style, bool is_side);

    Scene* scene_;
    SpriteViews views_;
    MeshScale scale_;
    bool is_flat_;
    std::map<SpriteStyle, OptionalId<SharedMeshId>> meshes_;
    std::map<std::pair<const Texture*, bool>, MaterialId> materials_;
};

}  // namespace cleave::detail::inline mesh
