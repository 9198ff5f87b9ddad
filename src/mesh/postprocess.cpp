#include "mesh/postprocess.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "art/resize.hpp"
#include "base/text.hpp"
#include "geom/trigonometry.hpp"
#include "mesh/transforms.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {
namespace {

template <class Change>
void for_each_mesh(Scene& scene, Change change) {
    for (SceneNode& node : scene.nodes) change(node.primitives);
    for (SharedMesh& mesh : scene.shared_meshes.rows) change(mesh.primitives);
}

// Glob matching. It is safe to match each run of letters between two stars at its first occurrence.
bool matches(std::string_view pattern, std::string_view name) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (; star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

void omit_textures(Scene& scene, const std::vector<std::string>& patterns) {
    std::vector<bool> is_omitted;
    for (const Material& material : scene.materials) {
        is_omitted.push_back(material.texture && std::ranges::any_of(patterns, [&](const std::string& pattern) {
                                 return matches(upper_case(pattern), upper_case(material.texture->name()));
                             }));
    }
    for_each_mesh(scene, [&](std::vector<Primitive>& primitives) {
        std::erase_if(primitives, [&](const Primitive& primitive) { return is_omitted[number(primitive.material)]; });
    });
}

void resize_textures(Scene& scene, const TextureLimits& limits) {
    std::unordered_map<TexturePtr, TexturePtr> resized;
    for (Material& material : scene.materials.rows) {
        if (!material.texture) continue;
        TexturePtr& known = resized[material.texture];
        if (!known) known = with_power_of_two_sides(material.texture, limits);
        material.texture = known;
    }
}

// Upward for a triangle with no area.
Vector3 normal_of(const Vector3& a, const Vector3& b, const Vector3& c) {
    const auto from_a = [&](const Vector3& to) { return Vector3{to[0] - a[0], to[1] - a[1], to[2] - a[2]}; };
    const Vector3 normal = cross(from_a(b), from_a(c));
    const double length = trig::hypot(double{normal[0]}, double{normal[1]}, double{normal[2]});
    if (!std::isnormal(length)) return {0, 1, 0};
    return {to_float(normal[0] / length), to_float(normal[1] / length), to_float(normal[2] / length)};
}

// Every face is flat, so a vertex is split between the triangles that face different ways.
void add_normals(Primitive& primitive) {
    constexpr float steps = 1024;
    const std::vector<MeshVertex> old = std::exchange(primitive.vertices, {});
    std::vector<std::uint32_t>& indices = primitive.indices;
    std::map<std::pair<std::uint32_t, Vector3>, std::uint32_t> made;
    primitive.normals.clear();
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        const Vector3 normal =
            normal_of(old[indices[at]].position, old[indices[at + 1]].position, old[indices[at + 2]].position);
        const Vector3 quantized = {std::round(normal[0] * steps), std::round(normal[1] * steps),
                                   std::round(normal[2] * steps)};
        for (std::uint32_t& index : std::span(indices).subspan(at, 3)) {
            const auto [known, is_new] =
                made.try_emplace({index, quantized}, static_cast<std::uint32_t>(primitive.vertices.size()));
            if (is_new) {
                primitive.vertices.push_back(old[index]);
                primitive.normals.push_back(normal);
            }
            index = known->second;
        }
    }
}

// The sky stays unlit.
void make_lit(Scene& scene) {
    for (Material& material : scene.materials.rows) material.is_lit = !material.name.starts_with(sky_material_name);
    for_each_mesh(scene, [](std::vector<Primitive>& primitives) { std::ranges::for_each(primitives, add_normals); });
}

}  // namespace

void postprocess(Scene& scene, const MeshOptions& options) {
    if (!options.omitted_textures.empty()) omit_textures(scene, options.omitted_textures);
    if (options.power_of_two || options.max_texture_size > 0 || options.max_texture_aspect > 0) {
        const auto limit = [](unsigned given) { return given > 0 ? given : largest_texture_side; };
        resize_textures(scene, {limit(options.max_texture_size), limit(options.max_texture_aspect)});
    }
    if (options.lit) make_lit(scene);
}

}  // namespace cleave::detail::inline mesh
