#include "mesh/materials.hpp"

#include "base/text.hpp"
#include "level/sky.hpp"

namespace cleave {

Materials::Materials(const Level& level, const Art& art, std::string sky)
    : level_(&level), art_(&art), named_sky_(std::move(sky)) {
    for (const TextureId id : level.textures.ids()) {
        const std::string& name = level.textures[id];
        names_.add(
            {.is_sky = is_sky_flat(name, level.game), .is_blank = name.starts_with('-') || art.is_null_texture(name)});
    }
}

Paint Materials::flat(TextureId name) {
    if (is_sky(name)) return sky();
    std::optional<Paint>& known = names_[name].as_flat;
    if (!known) known = paint(art_->flat(level_->textures[name]), AlphaMode::opaque);
    return *known;
}

std::optional<Paint> Materials::wall(TextureId name, AlphaMode alpha) {
    if (names_[name].is_blank) return std::nullopt;
    std::optional<Paint>& known = alpha == AlphaMode::masked ? names_[name].as_masked : names_[name].as_opaque;
    if (!known) known = paint(art_->wall(level_->textures[name]), alpha);
    return known;
}

Paint Materials::sky() {
    if (!sky_) {
        // The game's sky is infinitely far away, which no texture coordinates can say. Spread wide, it reads as cloud.
        constexpr double units_per_texel = 16;
        const std::string own = sky_texture_name(level_->name(), level_->game);
        const std::string by_slot = art_->has_wall(own) ? own : first_sky_texture;
        const TexturePtr texture = art_->wall(named_sky_.empty() ? by_slot : named_sky_);
        sky_ = {.material = materials_.add({.name = sky_material_name, .texture = texture}),
                .width = texture->map_width() * units_per_texel,
                .height = texture->map_height() * units_per_texel,
                .is_sky = true};
    }
    return *sky_;
}

// Importers tell materials apart by name, so each gets its own, and none can be taken for the sky's.
Paint Materials::paint(const TexturePtr& texture, AlphaMode alpha) {
    Material material{.name = texture->name(), .texture = texture, .alpha = alpha};
    if (alpha == AlphaMode::masked) material.name += "_masked";
    if (material.name == upper_case(sky_material_name)) material.name += "_texture";
    for (;; material.name += "_2") {
        const auto [known, is_new] = by_name_.try_emplace(material.name);
        if (is_new) known->second = materials_.add(material);
        if (materials_[known->second] == material) {
            return {known->second, texture->map_width(), texture->map_height(),
                    false,         texture->fit().pan_x, texture->fit().pan_y};
        }
    }
}

}  // namespace cleave
