#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "art/art.hpp"
#include "level/level.hpp"
#include "level/surfaces/wall_mapping.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// A material with what is needed to map it.
struct MaterialRef {
    MaterialId id{};
    double width = 1, height = 1;  // of one repeat, in map units
    bool is_sky = false;
    double pan_x = 1, pan_y = 1;  // as in TextureMapping
    bool world_panning = false;
    TextureId texture = TextureId::none;  // none for the map's own sky
    bool is_flat = false;

    [[nodiscard]] WallTextureSize size() const { return {width, height, pan_x, pan_y, world_panning}; }
};

// Turns a level's texture names into materials, each made when first asked for.
class Materials {
public:
    Materials(const Level& level, const Art& art);

    MaterialRef flat(TextureId name);
    // Nothing for the names that mean "no texture".
    std::optional<MaterialRef> wall(TextureId name, AlphaMode alpha);
    // Masked if it has any.
    std::optional<MaterialRef> wall_with_holes(TextureId name);
    MaterialRef flat_with_holes(TextureId name);
    // Whether it is drawn, and has no holes. These make no material.
    bool is_opaque_wall(TextureId name);
    bool is_opaque_flat(TextureId name);
    // The map's own, unless a texture is given. Every sky's material has the same name.
    MaterialRef sky(TextureId texture = TextureId::none);
    // Blended, unless `opacity` is 1.
    MaterialRef translucent(MaterialRef material, double opacity);

    [[nodiscard]] bool is_sky(TextureId flat) const { return names_[flat].is_sky; }
    [[nodiscard]] Table<MaterialId, Material> finish() && { return std::move(materials_); }

private:
    struct Name {
        bool is_sky = false, is_blank = false;
        std::optional<MaterialRef> as_flat, as_masked_flat, as_opaque, as_masked, as_sky;
        std::optional<bool> is_opaque_wall, is_opaque_flat;
    };

    MaterialRef make_material(TextureId id, bool is_flat, AlphaMode alpha);
    MaterialRef make_sky_material(const TexturePtr& texture);
    MaterialId intern(Material material);

    const Level* level_;
    const Art* art_;
    Table<TextureId, Name> names_;
    std::optional<MaterialRef> sky_;
    Table<MaterialId, Material> materials_;
    std::unordered_map<std::string, MaterialId> by_name_;
};

}  // namespace cleave::detail::inline mesh
