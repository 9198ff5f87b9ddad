#include "mesh/export/obj.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "mesh/export/model_files.hpp"
#include "mesh/transforms.hpp"

namespace cleave::detail::inline mesh {
namespace {

// Readers give up on "nan" and "inf". Adding zero turns -0 into 0.
float finite(float value) {
    return std::isfinite(value) ? value + 0.0F : 0;
}

// Readers take the colour after a position for sRGB.
float to_srgb(std::uint16_t linear) {
    return static_cast<float>(std::round(std::pow(linear / double{0xFFFF}, 1 / 2.2) * 1000)) / 1000;
}

class ObjWriter {
public:
    ObjWriter(const Scene& scene, const Destination& destination)
        : scene_(&scene), files_(destination), material_names_(scene.materials.size()) {}

    std::size_t write() && {
        const std::string library = files_.beside("mtl");
        fmt::format_to(fmt::appender(model_), "mtllib {}\n", library);
        for (const SceneNode& node : scene_->nodes) add_node(node);
        files_.add(library, {as_bytes(library_)});
        return files_.write(as_bytes(std::string_view(model_.data(), model_.size())));
    }

private:
    const std::string& material_name(MaterialId id) {
        std::string& name = material_names_[number(id)];
        if (!name.empty()) return name;
        const Material& material = scene_->materials[id];
        name = unique_material_names_.take(material.name);
        library_ += fmt::format("newmtl {}\nKd 1 1 1\nKs 0 0 0\nillum 1\n", name);
        if (material.alpha == AlphaMode::blended) library_ += fmt::format("d {}\n", finite(material.opacity));
        if (material.texture) {
            const std::string& picture = files_.picture(*material.texture);
            library_ += fmt::format("map_Kd {}\n", picture);
            if (material.alpha != AlphaMode::opaque && material.texture->has_holes()) {
                library_ += fmt::format("map_d {}\n", picture);
            }
        }
        library_ += '\n';
        return name;
    }

    void add_vertices(const Primitive& primitive, const SceneNode& node) {
        const fmt::appender out(model_);
        for (const MeshVertex& vertex : primitive.vertices) {
            const Vector3 at = in_scene(*scene_, node, vertex.position);
            fmt::format_to(out, FMT_COMPILE("v {} {} {} {} {} {}\nvt {} {}\n"), finite(at[0]), finite(at[1]),
                           finite(at[2]), to_srgb(vertex.colour[0]), to_srgb(vertex.colour[1]),
                           to_srgb(vertex.colour[2]), finite(vertex.uv[0]), finite(1 - vertex.uv[1]));
        }
        for (const Vector3& normal : primitive.normals) {
            const Vector3 turned_normal = direction_in_scene(*scene_, node, normal);
            fmt::format_to(out, "vn {} {} {}\n", finite(turned_normal[0]), finite(turned_normal[1]),
                           finite(turned_normal[2]));
        }
    }

    void add_face(std::array<std::uint32_t, 3> corners, bool has_normals) {
        model_.push_back('f');
        for (const std::uint32_t corner : corners) {
            const std::size_t vertex = vertex_count_ + corner + 1;
            fmt::format_to(fmt::appender(model_), FMT_COMPILE(" {}/{}"), vertex, vertex);
            if (has_normals) fmt::format_to(fmt::appender(model_), FMT_COMPILE("/{}"), normal_count_ + corner + 1);
        }
        model_.push_back('\n');
    }

    void add_primitive(const Primitive& primitive, const SceneNode& node) {
        add_vertices(primitive, node);
        fmt::format_to(fmt::appender(model_), "usemtl {}\n", material_name(primitive.material));
        const std::vector<std::uint32_t>& indices = primitive.indices;
        const bool has_normals = !primitive.normals.empty();
        for (std::size_t at = 0; at < indices.size(); at += 3) {
            add_face({indices[at], indices[at + 1], indices[at + 2]}, has_normals);
        }
        vertex_count_ += primitive.vertices.size();
        normal_count_ += primitive.normals.size();
    }

    void add_node(const SceneNode& node) {
        bool is_named = false;
        for (const Primitive& primitive : scene_->primitives_of(node)) {
            if (primitive.indices.empty()) continue;
            if (!std::exchange(is_named, true))
                fmt::format_to(fmt::appender(model_), "o {}\n", object_names_.take(node.name));
            add_primitive(primitive, node);
        }
    }

    const Scene* scene_;
    ModelFiles files_;
    fmt::memory_buffer model_;
    std::string library_;
    PlainNames object_names_, unique_material_names_;
    std::vector<std::string> material_names_;
    std::size_t vertex_count_ = 0, normal_count_ = 0;
};

}  // namespace

std::size_t write_obj(const Scene& scene, const Destination& destination) {
    return ObjWriter(scene, destination).write();
}

}  // namespace cleave::detail::inline mesh
