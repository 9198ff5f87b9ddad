#include "cleave/mesh.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/progress.hpp"
#include "commands/api/art.hpp"
#include "commands/api/call.hpp"
#include "commands/model_formats.hpp"
#include "commands/verbs/verbs.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/transforms.hpp"

namespace cleave::inline v1 {
namespace {

Scene scene_for(const MapWithArt& work, const MeshOptions& options) {
    const ProgressScope scope(0.8);
    return build_scene(work.level, work.art, validated(options, declare_model));
}

detail::Solid solid_for(const MapWithArt& work, const SolidOptions& options) {
    return detail::build_solid(work.level, validated(options, declare_solid), texture_heights(work.level, work.art));
}

void set_material(MeshPart& part, const Material& material) {
    part.material = material.name;
    part.alpha = material.alpha == AlphaMode::opaque   ? Alpha::opaque
                 : material.alpha == AlphaMode::masked ? Alpha::masked
                                                       : Alpha::blended;
    part.opacity = material.opacity;
    part.is_double_sided = material.is_double_sided;
    if (const TexturePtr& texture = material.texture) {
        std::vector<Rgba> texels(std::size_t{texture->width()} * texture->height());
        for (std::size_t texel = 0; texel < texels.size(); ++texel) texels[texel] = texture->colour(texel);
        part.texture = image_of(texture->width(), texture->height(), texels);
    }
}

void add_triangles(MeshPart& part, const Scene& scene, const SceneNode& node, const Primitive& primitive) {
    const auto first = static_cast<Index>(part.vertices.size());
    for (const Index index : primitive.indices) part.indices.push_back(first + index);
    for (const detail::MeshVertex& vertex : primitive.vertices) {
        MeshVertex& added = part.vertices.emplace_back(MeshVertex{in_scene(scene, node, vertex.position), vertex.uv});
        std::ranges::transform(vertex.colour, added.colour.begin(), [](float level) { return level / 0xFFFF; });
    }
}

Mesh mesh_of(const Scene& scene) {
    Mesh mesh{std::vector<MeshPart>(scene.materials.size())};
    for (const SceneNode& node : scene.nodes) {
        for (const Primitive& primitive : scene.primitives_of(node)) {
            add_triangles(mesh.parts[number(primitive.material)], scene, node, primitive);
        }
    }
    for (const MaterialId id : scene.materials.ids()) set_material(mesh.parts[number(id)], scene.materials[id]);
    std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
    return mesh;
}

const ModelFormat& format_named(const std::string& name, bool is_solid) {
    const ModelFormat* format = model_format_of(name);
    if (format != nullptr && format->is_solid() == is_solid) return *format;
    throw bad_option("output", fmt::format("the name \"{}\" must end in {}", name,
                                           is_solid ? ".stl or .3mf" : ".glb, .gltf or .obj"));
}

}  // namespace

Mesh build_mesh(const Map& map, const Art& art, const MeshOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) { return mesh_of(scene_for({map, art, pool}, options)); });
}

std::vector<std::uint8_t> build_glb(const Map& map, const Art& art, const MeshOptions& options,
                                    const Control& control) {
    return long_call(control, [&](ThreadPool& pool) { return glb_bytes(scene_for({map, art, pool}, options)); });
}

std::vector<MemoryFile> export_model(const Map& map, const Art& art, const std::string& name,
                                     const MeshOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const ModelFormat& format = format_named(name, false);
        const Scene scene = scene_for({map, art, pool}, options);
        std::vector<MemoryFile> files = written_to_memory([&](const Destination& folder) {
            format.write(scene, {name, folder.output});
        });
        std::ranges::stable_partition(
            files, [&](const MemoryFile& file) { return !has_extension(file.name, format.extension); });
        return files;
    });
}

Solid build_solid(const Map& map, const Art& art, const SolidOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        detail::Solid solid = solid_for({map, art, pool}, options);
        return Solid{std::move(solid.vertices), std::move(solid.triangles)};
    });
}

MemoryFile export_solid(const Map& map, const Art& art, const std::string& name, const SolidOptions& options,
                        const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        format_named(name, true);
        return MemoryFile{name, solid_file(solid_for({map, art, pool}, options), name, map.name())};
    });
}

}  // namespace cleave::inline v1
