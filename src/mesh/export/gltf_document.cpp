// The JSON is formatted directly. To copy and dump it as a tree of nlohmann::json takes a fifth as long as the whole
// export of Freedoom 2, and with an object for each surface as long again.
#include "mesh/export/gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>

#include "base/text.hpp"

namespace cleave::detail::inline mesh {
namespace {

// OpenGL's numbers, which glTF keeps.
constexpr int unsigned_short = 5123, unsigned_int = 5125, float32 = 5126;
constexpr int vertex_target = 34962, index_target = 34963;
constexpr int nearest = 9728, nearest_with_mipmaps = 9986, repeat = 10497, clamp = 33071;

constexpr std::size_t alignment = 4;
static_assert(sizeof(MeshVertex) == 28, "vertices are written as they lie in memory");

std::size_t padding_after(std::size_t size) {
    return (alignment - size % alignment) % alignment;
}

std::string json_string(std::string_view text) {
    std::string result = "\"";
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') result += '\\';
        result += letter;
    }
    return result + '"';
}

// A JSON array, written as it grows.
class JsonArray {
public:
    // Returns the item's index.
    template <class... Values>
    std::size_t add(fmt::format_string<Values...> pattern, Values&&... values) {
        if (count_ > 0) text_.push_back(',');
        fmt::format_to(fmt::appender(text_), pattern, std::forward<Values>(values)...);
        return count_++;
    }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::string_view items() const { return {text_.data(), text_.size()}; }
    // To follow another member. glTF forbids an empty array, so that gives nothing.
    [[nodiscard]] std::string member(std::string_view key) const {
        return empty() ? "" : fmt::format(R"(,"{}":[{}])", key, items());
    }

private:
    fmt::memory_buffer text_;
    std::size_t count_ = 0;
};

std::string json_value(const Extra& extra) {
    if (const auto* text = std::get_if<std::string>(&extra.value)) return json_string(*text);
    if (const auto* real = std::get_if<double>(&extra.value))
        return std::isfinite(*real) ? fmt::to_string(*real) : "null";
    return std::get<bool>(extra.value) ? "true" : "false";
}

// The members of a node that name nothing else in the file.
std::string own_members(const SceneNode& node) {
    std::string text;
    if (node.translation != Vector3{}) text += fmt::format(R"(,"translation":[{}])", fmt::join(node.translation, ","));
    if (node.rotation != no_rotation) text += fmt::format(R"(,"rotation":[{}])", fmt::join(node.rotation, ","));
    if (node.scale != no_scaling) text += fmt::format(R"(,"scale":[{}])", fmt::join(node.scale, ","));
    if (node.extras.empty()) return text;
    JsonArray extras;
    for (const Extra& extra : node.extras) extras.add("{}:{}", json_string(extra.key), json_value(extra));
    return text + fmt::format(R"(,"extras":{{{}}})", extras.items());
}

class GltfWriter {
public:
    GltfWriter(const Scene& scene, const GltfLinks& links)
        : scene_(&scene),
          links_(&links),
          material_numbers_(scene.materials.size()),
          shared_mesh_members_(scene.shared_meshes.size()) {}

    GltfDocument write() && {
        std::unordered_map<std::uint32_t, JsonArray> children;
        for (std::uint32_t index = 0; index < scene_->nodes.size(); ++index) {
            const OptionalId<SceneNodeId> parent = scene_->nodes[index].parent;
            (parent ? children[parent.code()] : roots_).add("{}", index);
        }
        for (std::uint32_t index = 0; index < scene_->nodes.size(); ++index) {
            const auto own = children.find(index);
            add_node(scene_->nodes[index], own == children.end() ? "" : own->second.member("children"));
        }
        for (const Animation& animation : scene_->animations) add_animation(animation);
        document_.json = json();
        return std::move(document_);
    }

private:
    std::size_t add_view(Bytes bytes, std::string_view more_members = "") {
        static constexpr std::array<std::uint8_t, alignment> zeros{};
        const std::size_t offset = document_.buffer_size;
        document_.buffer.push_back(bytes);
        if (padding_after(bytes.size()) > 0) document_.buffer.emplace_back(zeros.data(), padding_after(bytes.size()));
        document_.buffer_size += bytes.size() + padding_after(bytes.size());
        return views_.add(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset, bytes.size(), more_members);
    }

    template <class T>
    static Bytes bytes_of(const std::vector<T>& items) {
        return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(T)};
    }

    std::size_t image_number(const Texture& texture) {
        const auto [known, is_new] = image_numbers_.try_emplace(&texture);
        if (is_new) {
            const std::string source = links_->picture ? R"("uri":)" + json_string(links_->picture(texture))
                                                       : fmt::format(R"("bufferView":{})", add_view(texture.png()));
            known->second =
                images_.add(R"({{"name":{},"mimeType":"image/png",{}}})", json_string(texture.name()), source);
        }
        return known->second;
    }

    std::size_t sampler_number(bool repeats) {
        std::optional<std::size_t>& known = repeats ? repeating_sampler_ : clamping_sampler_;
        if (known) return *known;
        return known.emplace(samplers_.add(R"({{"magFilter":{0},"minFilter":{1},"wrapS":{2},"wrapT":{2}}})", nearest,
                                           nearest_with_mipmaps, repeats ? repeat : clamp));
    }

    std::size_t texture_number(const Material& material) {
        const std::size_t sampler = sampler_number(material.repeats);
        const std::size_t image = image_number(*material.texture);
        const auto [known, is_new] = texture_numbers_.try_emplace({sampler, image});
        if (is_new) known->second = textures_.add(R"({{"sampler":{},"source":{}}})", sampler, image);
        return known->second;
    }

    std::size_t material_number(MaterialId id) {
        std::optional<std::size_t>& known = material_numbers_[number(id)];
        if (known) return *known;
        const Material& material = scene_->materials[id];
        std::string colour;
        std::string more;
        if (material.texture) colour = fmt::format(R"("baseColorTexture":{{"index":{}}},)", texture_number(material));
        if (material.alpha == AlphaMode::masked) more = R"(,"alphaMode":"MASK")";
        if (material.alpha == AlphaMode::blended) {
            colour += fmt::format(R"("baseColorFactor":[1,1,1,{}],)", material.opacity);
            more = R"(,"alphaMode":"BLEND")";
        }
        if (material.is_double_sided) more += R"(,"doubleSided":true)";
        if (!material.is_lit) more += R"(,"extensions":{"KHR_materials_unlit":{}})";
        has_unlit_ |= !material.is_lit;
        // Not metal, even if unlit: some readers light it all the same.
        return known.emplace(materials_.add(R"({{"name":{},"pbrMetallicRoughness":{{{}"metallicFactor":0}}{}}})",
                                            json_string(material.name), colour, more));
    }

    std::size_t add_vectors(const std::vector<Vector3>& vectors, std::string_view view_members = "") {
        return accessors_.add(R"({{"bufferView":{},"componentType":{},"count":{},"type":"VEC3"}})",
                              add_view(bytes_of(vectors), view_members), float32, vectors.size());
    }

    std::size_t add_positions(std::size_t view, const std::vector<MeshVertex>& vertices) {
        Vector3 low = vertices.front().position;
        Vector3 high = low;
        for (const MeshVertex& vertex : vertices) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low[axis] = std::min(low[axis], vertex.position[axis]);
                high[axis] = std::max(high[axis], vertex.position[axis]);
            }
        }
        return accessors_.add(
            R"({{"bufferView":{},"componentType":{},"count":{},"type":"VEC3","min":[{},{},{}],"max":[{},{},{}]}})",
            view, float32, vertices.size(), low[0], low[1], low[2], high[0], high[1], high[2]);
    }

    std::size_t add_indices(const Primitive& primitive) {
        // The largest index of each type is reserved.
        const bool is_short = primitive.vertices.size() <= std::numeric_limits<std::uint16_t>::max();
        Bytes bytes = bytes_of(primitive.indices);
        if (is_short) {
            append_each(document_.converted.emplace_back(), primitive.indices,
                        [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
            bytes = document_.converted.back();
        }
        return accessors_.add(R"({{"bufferView":{},"componentType":{},"count":{},"type":"SCALAR"}})",
                              add_view(bytes, index_view_), is_short ? unsigned_short : unsigned_int,
                              primitive.indices.size());
    }

    void add_primitive(const Primitive& primitive, JsonArray& primitives) {
        const std::size_t count = primitive.vertices.size();
        const std::size_t view = add_view(bytes_of(primitive.vertices), vertex_view_);
        const std::size_t positions = add_positions(view, primitive.vertices);
        const std::size_t uvs =
            accessors_.add(R"({{"bufferView":{},"byteOffset":{},"componentType":{},"count":{},"type":"VEC2"}})", view,
                           offsetof(MeshVertex, uv), float32, count);
        const std::size_t colours = accessors_.add(
            R"({{"bufferView":{},"byteOffset":{},"componentType":{},"normalized":true,"count":{},"type":"VEC4"}})",
            view, offsetof(MeshVertex, colour), unsigned_short, count);
        const std::string normals = primitive.normals.empty()
                                        ? ""
                                        : fmt::format(R"(,"NORMAL":{})", add_vectors(primitive.normals, normal_view_));
        const std::size_t indices = add_indices(primitive);
        primitives.add(
            R"({{"attributes":{{"POSITION":{},"TEXCOORD_0":{},"COLOR_0":{}{}}},"indices":{},"material":{}}})",
            positions, uvs, colours, normals, indices, material_number(primitive.material));
    }

    // Returns the member by which a node shows it, or nothing if it has no triangles.
    std::string add_mesh(const std::string& name, const std::vector<Primitive>& mesh) {
        JsonArray primitives;
        for (const Primitive& primitive : mesh) {
            if (!primitive.indices.empty()) add_primitive(primitive, primitives);
        }
        if (primitives.empty()) return "";
        return fmt::format(R"(,"mesh":{})",
                           meshes_.add(R"({{"name":{}{}}})", json_string(name), primitives.member("primitives")));
    }

    std::string mesh_member(const SceneNode& node) {
        if (!node.shared_mesh) return add_mesh(node.name, node.primitives);
        const SharedMesh& mesh = scene_->shared_meshes[*node.shared_mesh];
        std::string& known = shared_mesh_members_[node.shared_mesh.code()];
        if (known.empty()) known = add_mesh(mesh.name, mesh.primitives);
        return known;
    }

    std::string camera_member(const SceneNode& node) {
        if (!node.camera) return "";
        const SceneCamera& camera = *node.camera;
        return fmt::format(
            R"(,"camera":{})",
            cameras_.add(
                R"({{"name":{},"type":"perspective","perspective":{{"yfov":{},"aspectRatio":{},"znear":{},"zfar":{}}}}})",
                json_string(node.name), camera.vertical_fov, camera.aspect, camera.nearest, camera.farthest));
    }

    void add_node(const SceneNode& node, std::string_view children) {
        nodes_.add(R"({{"name":{}{}{}{}{}}})", json_string(node.name), mesh_member(node), camera_member(node),
                   own_members(node), children);
    }

    void add_animation(const Animation& animation) {
        JsonArray samplers;
        JsonArray channels;
        for (const Channel& channel : animation.channels) {
            if (channel.seconds.empty()) continue;
            const std::size_t times = accessors_.add(
                R"({{"bufferView":{},"componentType":{},"count":{},"type":"SCALAR","min":[{}],"max":[{}]}})",
                add_view(bytes_of(channel.seconds)), float32, channel.seconds.size(), channel.seconds.front(),
                channel.seconds.back());
            const auto add = [&](std::string_view path, const std::vector<Vector3>& values) {
                const std::size_t sampler = samplers.add(R"({{"input":{},"output":{}}})", times, add_vectors(values));
                channels.add(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", sampler, number(channel.node),
                             path);
            };
            add("translation", channel.translations);
            if (!channel.scales.empty()) add("scale", channel.scales);
        }
        if (channels.empty()) return;
        animations_.add(R"({{"name":{}{}{}}})", json_string(animation.name), samplers.member("samplers"),
                        channels.member("channels"));
    }

    [[nodiscard]] std::string json() const {
        std::string text =
            fmt::format(R"({{"asset":{{"version":"2.0","generator":"cleave"}},"scene":0,"scenes":[{{"name":{}{}}}])",
                        json_string(scene_->name), roots_.member("nodes"));
        if (has_unlit_) text += R"(,"extensionsUsed":["KHR_materials_unlit"])";
        text += nodes_.member("nodes") + cameras_.member("cameras") + animations_.member("animations");
        text += meshes_.member("meshes") + materials_.member("materials");
        text += textures_.member("textures") + images_.member("images") + samplers_.member("samplers");
        text += accessors_.member("accessors") + views_.member("bufferViews");
        if (document_.buffer_size > 0) {
            const std::string uri = links_->buffer.empty() ? "" : R"(,"uri":)" + json_string(links_->buffer);
            text += fmt::format(R"(,"buffers":[{{"byteLength":{}{}}}])", document_.buffer_size, uri);
        }
        text += '}';
        return text.append(padding_after(text.size()), ' ');
    }

    const Scene* scene_;
    const GltfLinks* links_;
    std::string vertex_view_ = fmt::format(R"(,"byteStride":{},"target":{})", sizeof(MeshVertex), vertex_target);
    std::string normal_view_ = fmt::format(R"(,"target":{})", vertex_target);
    std::string index_view_ = fmt::format(R"(,"target":{})", index_target);
    JsonArray roots_, nodes_, cameras_, animations_, meshes_, materials_, textures_, images_, samplers_, accessors_,
        views_;
    std::vector<std::optional<std::size_t>> material_numbers_;
    std::vector<std::string> shared_mesh_members_;
    std::unordered_map<const Texture*, std::size_t> image_numbers_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> texture_numbers_;
    std::optional<std::size_t> repeating_sampler_, clamping_sampler_;
    bool has_unlit_ = false;
    GltfDocument document_;
};

}  // namespace

GltfDocument gltf_document(const Scene& scene, const GltfLinks& links) {
    return GltfWriter(scene, links).write();
}

}  // namespace cleave::detail::inline mesh
