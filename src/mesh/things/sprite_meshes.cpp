#include "mesh/things/sprite_meshes.hpp"

#include <algorithm>

namespace cleave::detail::inline mesh {

SpriteCorner top_left_of(const Texture& texture, const SpriteStyle& style) {
    const double top = texture.mapping().offset.top / texture.mapping().scale_y;
    // The engine draws a sprite's lowest rows over the floor, which a depth buffer would hide them under.
    return {-texture.mapping().offset.left / texture.mapping().scale_x,
            style.is_on_floor ? std::max(top, texture.map_height()) : top};
}

SpriteMeshes::SpriteMeshes(Scene& scene, const Art& art, MeshScale scale, bool is_flat)
    : scene_(&scene), views_(art), scale_(scale), is_flat_(is_flat) {}

OptionalId<SharedMeshId> SpriteMeshes::mesh_for(const SpriteStyle& style) {
    const auto [known, is_new] = meshes_.try_emplace(style);
    if (!is_new) return known->second;
    const std::optional<SpriteView> front = views_.find(style.frame, SpriteViews::from_the_front);
    if (!front) return {};
    SharedMesh mesh{.name = std::string(style.frame)};
    mesh.primitives.reserve(2);
    add_view(mesh, *front, style, false);
    if (!is_flat_) add_view(mesh, views_.find(style.frame, SpriteViews::facing_left).value_or(*front), style, true);
    known->second = scene_->shared_meshes.add(std::move(mesh));
    return known->second;
}

MaterialId SpriteMeshes::material_for(const TexturePtr& texture, bool is_translucent) {
    const auto [known, is_new] = materials_.try_emplace({texture.get(), is_translucent});
    if (is_new) {
        known->second = scene_->materials.add({.name = texture->name() + (is_translucent ? "_ghost" : "_sprite"),
                                               .texture = texture,
                                               .alpha = is_translucent ? AlphaMode::blended : AlphaMode::masked,
                                               .opacity = is_translucent ? SpriteStyle::translucent_opacity : 1,
                                               .is_double_sided = true,
                                               .repeats = false});
    }
    return known->second;
}

// The front is seen from the north, so its right is west. The side is seen from the west, so its right is south.
void SpriteMeshes::add_view(SharedMesh& mesh, const SpriteView& view, const SpriteStyle& style, bool is_side) {
    const Texture& texture = *view.texture;
    const MaterialId material = material_for(view.texture, style.is_translucent);
    if (mesh.primitives.empty() || mesh.primitives.back().material != material) mesh.primitives.push_back({material});
    Primitive& primitive = mesh.primitives.back();
    primitive.vertices.reserve(primitive.vertices.size() + 4);
    primitive.indices.reserve(primitive.indices.size() + 6);
    const std::array<std::uint16_t, 4> colour = linear_colour({style.light, style.light_colour});

    const auto [left, top] = top_left_of(texture, style);
    const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
    for (const auto& [across, down] : {std::pair{0.0F, 1.0F}, {1, 1}, {1, 0}, {0, 0}}) {
        const double right = (left + across * texture.map_width()) * style.scale_x;
        const double height = (top - down * texture.map_height()) * style.scale_y;
        primitive.vertices.push_back({.position = is_side ? scale_.of(0, -right, height) : scale_.of(-right, 0, height),
                                      .uv = {view.is_mirrored ? 1 - across : across, down},
                                      .colour = colour});
    }
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) primitive.indices.push_back(first + corner);
}

}  // namespace cleave::detail::inline mesh
