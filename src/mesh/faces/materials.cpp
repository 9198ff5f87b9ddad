#include "mesh/faces/materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/sectors/level_sky.hpp"
#include "base/text.hpp"
#include "game/maps/sky.hpp"

namespace cleave::detail::inline mesh {

Materials::Materials(const Level& level, const Art& art) : level_(&level), art_(&art) {
    for (const TextureId id : level.textures.ids()) {
        const std::string& name = level.textures[id];
        names_.add({.is_sky = is_sky_flat(name, level.definitions()),
                    .is_blank = name.starts_with('-') || art.is_null_texture(name)});
    }
}

MaterialRef Materials::flat(TextureId name) {
    if (is_sky(name)) return sky();
    std::optional<MaterialRef>& known = names_[name].as_flat;
    if (!known) known = make_material(name, true, AlphaMode::opaque);
    return *known;
}

std::optional<MaterialRef> Materials::wall(TextureId name, AlphaMode alpha) {
    if (names_[name].is_blank) return std::nullopt;
    std::optional<MaterialRef>& known = alpha == AlphaMode::masked ? names_[name].as_masked : names_[name].as_opaque;
    if (!known) known = make_material(name, false, alpha);
    return known;
}

std::optional<MaterialRef> Materials::wall_with_holes(TextureId name) {
    return wall(name, is_opaque_wall(name) ? AlphaMode::opaque : AlphaMode::masked);
}

MaterialRef Materials::flat_with_holes(TextureId name) {
    if (is_sky(name) || is_opaque_flat(name)) return flat(name);
    std::optional<MaterialRef>& known = names_[name].as_masked_flat;
    if (!known) known = make_material(name, true, AlphaMode::masked);
    return *known;
}

bool Materials::is_opaque_wall(TextureId name) {
    std::optional<bool>& known = names_[name].is_opaque_wall;
    if (!known) known = !names_[name].is_blank && !art_->wall(level_->textures[name])->has_holes();
    return *known;
}

bool Materials::is_opaque_flat(TextureId name) {
    std::optional<bool>& known = names_[name].is_opaque_flat;
    if (!known) known = !is_sky(name) && !art_->flat(level_->textures[name])->has_holes();
    return *known;
}

MaterialRef Materials::sky(TextureId texture) {
    if (!names_[texture].is_blank) {
        std::optional<MaterialRef>& known = names_[texture].as_sky;
        if (!known) known = make_sky_material(art_->wall(level_->textures[texture]));
        known->texture = texture;
        return *known;
    }
    if (!sky_) sky_ = make_sky_material(find_sky(*level_, *art_));
    return *sky_;
}

MaterialRef Materials::translucent(MaterialRef material, double opacity) {
    const long percent = std::lround(100 * opacity);
    if (percent >= 100) return material;
    const TexturePtr texture = materials_[material.id].texture;
    material.id = intern({.name = fmt::format("{}_alpha{}", texture->name(), percent),
                          .texture = texture,
                          .alpha = AlphaMode::blended,
                          .opacity = static_cast<float>(percent) / 100});
    return material;
}

// The game's sky is infinitely far away, which texture coordinates cannot express. Magnified, it looks like cloud.
MaterialRef Materials::make_sky_material(const TexturePtr& texture) {
    constexpr double units_per_texel = 16;
    const Material material{.name = sky_material_name, .texture = texture};
    const auto id = static_cast<MaterialId>(std::ranges::find(materials_, material) - materials_.begin());
    if (number(id) == materials_.size()) materials_.add(material);
    return {id, texture->map_width() * units_per_texel, texture->map_height() * units_per_texel, true};
}

MaterialRef Materials::make_material(TextureId id, bool is_flat, AlphaMode alpha) {
    const TexturePtr texture = is_flat ? art_->flat(level_->textures[id]) : art_->wall(level_->textures[id]);
    const std::string name = texture->name() + (alpha == AlphaMode::masked ? "_masked" : "");
    return {.id = intern({.name = name, .texture = texture, .alpha = alpha}),
            .width = texture->map_width(),
            .height = texture->map_height(),
            .pan_x = texture->mapping().pan_x,
            .pan_y = texture->mapping().pan_y,
            .world_panning = texture->mapping().world_panning,
            .texture = id,
            .is_flat = is_flat};
}

// Importers tell materials apart by name, so each gets its own, and none can be taken for the sky's.
MaterialId Materials::intern(Material material) {
    if (material.name == upper_case(sky_material_name)) material.name += "_texture";
    for (;; material.name += "_2") {
        const auto [known, is_new] = by_name_.try_emplace(material.name);
        if (is_new) known->second = materials_.add(material);
        if (materials_[known->second] == material) return known->second;
    }
}

}  // namespace cleave::detail::inline mesh
