#include "mesh/export/gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>

#include "mesh/export/json_text.hpp"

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

void add_extra(JsonItems& members, const Extra& extra) {
    members.add(FMT_COMPILE("{}:"), JsonString{extra.key});
    if (const auto* text = std::get_if<std::string>(&extra.value))
        return members.extend(FMT_COMPILE("{}"), JsonString{*text});
    if (const auto* truth = std::get_if<bool>(&extra.value)) return members.extend(*truth ? "true" : "false");
    const double real = std::get<double>(extra.value);
    if (!std::isfinite(real)) return members.extend("null");
    // Nearly all are small whole numbers, which are quicker to format as such.
    if (real > 0 && real < 1e9 && real == static_cast<int>(real))
        return members.extend(FMT_COMPILE("{}"), static_cast<int>(real));
    members.extend(FMT_COMPILE("{}"), real);
}

class GltfWriter {
public:
    GltfWriter(const Scene& scene, const GltfLinks& links)
        : scene_(&scene),
          links_(&links),
          material_numbers_(scene.materials.size()),
          shared_mesh_members_(scene.shared_meshes.size()) {}

    GltfDocument write() && {
        std::unordered_map<std::uint32_t, JsonItems> children;
        for (std::uint32_t index = 0; index < scene_->nodes.size(); ++index) {
            const OptionalId<SceneNodeId> parent = scene_->nodes[index].parent;
            (parent ? children[parent.code()] : roots_).add(FMT_COMPILE("{}"), index);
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
        return views_.add(FMT_COMPILE(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})"), offset, bytes.size(),
                          more_members);
    }

    template <class T>
    static Bytes bytes_of(const std::vector<T>& items) {
        return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(T)};
    }

    std::size_t image_number(const Texture& texture) {
        const auto [known, is_new] = image_numbers_.try_emplace(&texture);
        if (!is_new) return known->second;
        known->second = images_.add(FMT_COMPILE(R"({{"name":{},"mimeType":"image/png",)"), JsonString{texture.name()});
        if (links_->picture) {
            images_.extend(FMT_COMPILE(R"("uri":{}}})"), JsonString{links_->picture(texture)});
        } else {
            images_.extend(FMT_COMPILE(R"("bufferView":{}}})"), add_view(texture.png()));
        }
        return known->second;
    }

    std::size_t sampler_number(bool repeats) {
        std::optional<std::size_t>& known = repeats ? repeating_sampler_ : clamping_sampler_;
        if (known) return *known;
        const int wrap = repeats ? repeat : clamp;
        return known.emplace(samplers_.add(FMT_COMPILE(R"({{"magFilter":{},"minFilter":{},"wrapS":{},"wrapT":{}}})"),
                                           nearest, nearest_with_mipmaps, wrap, wrap));
    }

    std::size_t texture_number(const Material& material) {
        const std::size_t sampler = sampler_number(material.repeats);
        const std::size_t image = image_number(*material.texture);
        const auto [known, is_new] = texture_numbers_.try_emplace({sampler, image});
        if (is_new) known->second = textures_.add(FMT_COMPILE(R"({{"sampler":{},"source":{}}})"), sampler, image);
        return known->second;
    }

    std::size_t material_number(MaterialId id) {
        std::optional<std::size_t>& known = material_numbers_[number(id)];
        if (known) return *known;
        const Material& material = scene_->materials[id];
        known = materials_.add(FMT_COMPILE(R"({{"name":{},"pbrMetallicRoughness":{{)"), JsonString{material.name});
        if (material.texture)
            materials_.extend(FMT_COMPILE(R"("baseColorTexture":{{"index":{}}},)"), texture_number(material));
        if (material.alpha == AlphaMode::blended)
            materials_.extend(FMT_COMPILE(R"("baseColorFactor":[1,1,1,{}],)"), material.opacity);
        // Not metal, even if unlit: some readers light it all the same.
        materials_.extend(R"("metallicFactor":0})");
        if (material.alpha == AlphaMode::masked) materials_.extend(R"(,"alphaMode":"MASK")");
        if (material.alpha == AlphaMode::blended) materials_.extend(R"(,"alphaMode":"BLEND")");
        if (material.is_double_sided) materials_.extend(R"(,"doubleSided":true)");
        if (!material.is_lit) materials_.extend(R"(,"extensions":{"KHR_materials_unlit":{}})");
        has_unlit_ |= !material.is_lit;
        materials_.extend("}");
        return *known;
    }

    std::size_t add_vectors(const std::vector<Vector3>& vectors, std::string_view view_members = "") {
        return accessors_.add(FMT_COMPILE(R"({{"bufferView":{},"componentType":{},"count":{},"type":"VEC3"}})"),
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
            FMT_COMPILE(
                R"({{"bufferView":{},"componentType":{},"count":{},"type":"VEC3","min":[{},{},{}],"max":[{},{},{}]}})"),
            view, float32, vertices.size(), low[0], low[1], low[2], high[0], high[1], high[2]);
    }

    // Many small primitives share a block, which never moves.
    Bytes shortened(const std::vector<std::uint32_t>& indices) {
        constexpr std::size_t block_size = 16 << 10;
        if (room_.size() < indices.size())
            room_ = document_.converted.emplace_back(std::max(block_size, indices.size()));
        const std::span<std::uint16_t> made = room_.first(indices.size());
        room_ = room_.subspan(indices.size());
        std::ranges::transform(indices, made.begin(),
                               [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
        return {reinterpret_cast<const std::uint8_t*>(made.data()), made.size_bytes()};
    }

    std::size_t add_indices(const Primitive& primitive) {
        // The largest index of each type is reserved.
        const bool is_short = primitive.vertices.size() <= std::numeric_limits<std::uint16_t>::max();
        Bytes bytes = bytes_of(primitive.indices);
        if (is_short) {
            bytes = shortened(primitive.indices);
        }
        return accessors_.add(FMT_COMPILE(R"({{"bufferView":{},"componentType":{},"count":{},"type":"SCALAR"}})"),
                              add_view(bytes, index_view_), is_short ? unsigned_short : unsigned_int,
                              primitive.indices.size());
    }

    void add_primitive(const Primitive& primitive, JsonItems& primitives) {
        const std::size_t count = primitive.vertices.size();
        const std::size_t view = add_view(bytes_of(primitive.vertices), vertex_view_);
        const std::size_t positions = add_positions(view, primitive.vertices);
        const std::size_t uvs = accessors_.add(
            FMT_COMPILE(R"({{"bufferView":{},"byteOffset":{},"componentType":{},"count":{},"type":"VEC2"}})"), view,
            offsetof(MeshVertex, uv), float32, count);
        const std::size_t colours = accessors_.add(
            FMT_COMPILE(
                R"({{"bufferView":{},"byteOffset":{},"componentType":{},"normalized":true,"count":{},"type":"VEC4"}})"),
            view, offsetof(MeshVertex, colour), unsigned_short, count);
        const std::string normals = primitive.normals.empty()
                                        ? ""
                                        : fmt::format(R"(,"NORMAL":{})", add_vectors(primitive.normals, normal_view_));
        const std::size_t indices = add_indices(primitive);
        primitives.add(
            FMT_COMPILE(
                R"({{"attributes":{{"POSITION":{},"TEXCOORD_0":{},"COLOR_0":{}{}}},"indices":{},"material":{}}})"),
            positions, uvs, colours, normals, indices, material_number(primitive.material));
    }

    // Returns the member by which a node shows it, or nothing if it has no triangles.
    std::string add_mesh(const std::string& name, const std::vector<Primitive>& mesh) {
        inner_.clear();
        for (const Primitive& primitive : mesh) {
            if (!primitive.indices.empty()) add_primitive(primitive, inner_);
        }
        if (inner_.empty()) return "";
        return fmt::format(FMT_COMPILE(R"(,"mesh":{})"), meshes_.add(FMT_COMPILE(R"({{"name":{},"primitives":[{}]}})"),
                                                                     JsonString{name}, inner_.text()));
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
                FMT_COMPILE(
                    R"({{"name":{},"type":"perspective","perspective":{{"yfov":{},"aspectRatio":{},"znear":{},"zfar":{}}}}})"),
                JsonString{node.name}, camera.vertical_fov, camera.aspect, camera.nearest, camera.farthest));
    }

    void add_node(const SceneNode& node, std::string_view children) {
        nodes_.add(FMT_COMPILE(R"({{"name":{}{}{})"), JsonString{node.name}, mesh_member(node), camera_member(node));
        const auto add_vector = [&](std::string_view key, std::span<const float> values) {
            nodes_.extend(FMT_COMPILE(R"(,"{}":[{})"), key, values.front());
            for (const float value : values.subspan(1)) nodes_.extend(FMT_COMPILE(",{}"), value);
            nodes_.extend("]");
        };
        if (node.translation != Vector3{}) add_vector("translation", node.translation);
        if (node.rotation != no_rotation) add_vector("rotation", node.rotation);
        if (node.scale != no_scaling) add_vector("scale", node.scale);
        inner_.clear();
        for (const Extra& extra : node.extras) add_extra(inner_, extra);
        if (!inner_.empty()) nodes_.extend(FMT_COMPILE(R"(,"extras":{{{}}})"), inner_.text());
        nodes_.extend(FMT_COMPILE("{}}}"), children);
    }

    void add_animation(const Animation& animation) {
        JsonItems samplers;
        JsonItems channels;
        for (const Channel& channel : animation.channels) {
            if (channel.seconds.empty()) continue;
            const std::size_t times = accessors_.add(
                FMT_COMPILE(
                    R"({{"bufferView":{},"componentType":{},"count":{},"type":"SCALAR","min":[{}],"max":[{}]}})"),
                add_view(bytes_of(channel.seconds)), float32, channel.seconds.size(), channel.seconds.front(),
                channel.seconds.back());
            const auto add = [&](std::string_view path, const std::vector<Vector3>& values) {
                const std::size_t sampler =
                    samplers.add(FMT_COMPILE(R"({{"input":{},"output":{}}})"), times, add_vectors(values));
                channels.add(FMT_COMPILE(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})"), sampler,
                             number(channel.node), path);
            };
            add("translation", channel.translations);
            if (!channel.scales.empty()) add("scale", channel.scales);
        }
        if (channels.empty()) return;
        animations_.add(FMT_COMPILE(R"({{"name":{}{}{}}})"), JsonString{animation.name}, samplers.member("samplers"),
                        channels.member("channels"));
    }

    [[nodiscard]] std::string json() const {
        std::string text =
            fmt::format(R"({{"asset":{{"version":"2.0","generator":"cleave"}},"scene":0,"scenes":[{{"name":{}{}}}])",
                        JsonString{scene_->name}.quoted(), roots_.member("nodes"));
        if (has_unlit_) text += R"(,"extensionsUsed":["KHR_materials_unlit"])";
        const std::initializer_list<std::pair<const JsonItems&, std::string_view>> members = {
            {nodes_, "nodes"},         {cameras_, "cameras"},   {animations_, "animations"}, {meshes_, "meshes"},
            {materials_, "materials"}, {textures_, "textures"}, {images_, "images"},         {samplers_, "samplers"},
            {accessors_, "accessors"}, {views_, "bufferViews"}};
        constexpr std::size_t room_for_keys = 512;
        std::size_t size = text.size() + room_for_keys;
        for (const auto& [items, key] : members) size += items.text().size();
        text.reserve(size);
        for (const auto& [items, key] : members) items.append_member(text, key);
        if (document_.buffer_size > 0) {
            const std::string uri = links_->buffer.empty() ? "" : R"(,"uri":)" + JsonString{links_->buffer}.quoted();
            text += fmt::format(R"(,"buffers":[{{"byteLength":{}{}}}])", document_.buffer_size, uri);
        }
        text += '}';
        text.append(padding_after(text.size()), ' ');
        return text;
    }

    const Scene* scene_;
    const GltfLinks* links_;
    std::string vertex_view_ = fmt::format(R"(,"byteStride":{},"target":{})", sizeof(MeshVertex), vertex_target);
    std::string normal_view_ = fmt::format(R"(,"target":{})", vertex_target);
    std::string index_view_ = fmt::format(R"(,"target":{})", index_target);
    JsonItems roots_, nodes_, cameras_, animations_, meshes_, materials_, textures_, images_, samplers_, accessors_,
        views_;
    JsonItems inner_;  // the primitives of a mesh, or the extras of a node
    std::vector<std::optional<std::size_t>> material_numbers_;
    std::vector<std::string> shared_mesh_members_;
    std::unordered_map<const Texture*, std::size_t> image_numbers_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> texture_numbers_;
    std::optional<std::size_t> repeating_sampler_, clamping_sampler_;
    std::span<std::uint16_t> room_;  // in the last block of converted indices
    bool has_unlit_ = false;
    GltfDocument document_;
};

}  // namespace

GltfDocument gltf_document(const Scene& scene, const GltfLinks& links) {
    return GltfWriter(scene, links).write();
}

}  // namespace cleave::detail::inline mesh
