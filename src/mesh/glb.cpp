#include "mesh/glb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <limits>
#include <optional>
#include <unordered_map>

#include "base/file.hpp"
#include "base/text.hpp"

namespace cleave {
namespace {

// OpenGL's numbers, which glTF keeps.
constexpr int unsigned_short = 5123, unsigned_int = 5125, float32 = 5126;
constexpr int vertex_target = 34962, index_target = 34963;
constexpr int nearest = 9728, nearest_with_mipmaps = 9986, repeat = 10497;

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
class List {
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

// A file as a list of pieces, most of which point into the scene, so that vertices and pictures are never copied.
class GlbFile {
public:
    GlbFile(const Scene& scene, const Origin& at) : scene_(&scene), material_numbers_(scene.materials.size()) {
        for (const SceneNode& node : scene.nodes) add_node(node);
        write_head(at);
    }
    GlbFile(const GlbFile&) = delete;
    GlbFile& operator=(const GlbFile&) = delete;

    [[nodiscard]] std::span<const Bytes> parts() const { return parts_; }
    [[nodiscard]] std::size_t size() const { return head_.size() + binary_size_; }

private:
    std::size_t add_view(Bytes bytes, std::string_view more_members) {
        static constexpr std::array<std::uint8_t, alignment> zeros{};
        const std::size_t offset = binary_size_;
        parts_.push_back(bytes);
        parts_.emplace_back(zeros.data(), padding_after(bytes.size()));
        binary_size_ += bytes.size() + padding_after(bytes.size());
        return views_.add(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset, bytes.size(), more_members);
    }

    template <class T>
    static Bytes bytes_of(const std::vector<T>& items) {
        return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(T)};
    }

    std::size_t texture_number(const Texture& texture) {
        const auto [known, is_new] = texture_numbers_.try_emplace(&texture);
        if (is_new) {
            const std::size_t image = images_.add(R"({{"name":{},"mimeType":"image/png","bufferView":{}}})",
                                                  json_string(texture.name()), add_view(texture.png(), ""));
            known->second = textures_.add(R"({{"sampler":0,"source":{}}})", image);
        }
        return known->second;
    }

    std::size_t material_number(MaterialId id) {
        std::optional<std::size_t>& known = material_numbers_[number(id)];
        if (known) return *known;
        const Material& material = scene_->materials[id];
        const std::string texture =
            material.texture ? fmt::format(R"("baseColorTexture":{{"index":{}}},)", texture_number(*material.texture))
                             : "";
        // Not metal, for the readers that light it all the same.
        return known.emplace(materials_.add(
            R"({{"name":{},"pbrMetallicRoughness":{{{}"metallicFactor":0}}{},"extensions":{{"KHR_materials_unlit":{{}}}}}})",
            json_string(material.name), texture, material.alpha == AlphaMode::masked ? R"(,"alphaMode":"MASK")" : ""));
    }

    std::size_t add_positions(std::size_t view, const std::vector<MeshVertex>& vertices) {
        std::array<float, 3> low = vertices.front().position;
        std::array<float, 3> high = low;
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
            append_each(short_indices_.emplace_back(), primitive.indices,
                        [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
            bytes = short_indices_.back();
        }
        return accessors_.add(R"({{"bufferView":{},"componentType":{},"count":{},"type":"SCALAR"}})",
                              add_view(bytes, index_view_), is_short ? unsigned_short : unsigned_int,
                              primitive.indices.size());
    }

    void add_primitive(const Primitive& primitive, List& primitives) {
        const std::size_t count = primitive.vertices.size();
        const std::size_t view = add_view(bytes_of(primitive.vertices), vertex_view_);
        const std::size_t positions = add_positions(view, primitive.vertices);
        const std::size_t uvs =
            accessors_.add(R"({{"bufferView":{},"byteOffset":{},"componentType":{},"count":{},"type":"VEC2"}})", view,
                           offsetof(MeshVertex, uv), float32, count);
        const std::size_t colours = accessors_.add(
            R"({{"bufferView":{},"byteOffset":{},"componentType":{},"normalized":true,"count":{},"type":"VEC4"}})",
            view, offsetof(MeshVertex, colour), unsigned_short, count);
        const std::size_t indices = add_indices(primitive);
        primitives.add(R"({{"attributes":{{"POSITION":{},"TEXCOORD_0":{},"COLOR_0":{}}},"indices":{},"material":{}}})",
                       positions, uvs, colours, indices, material_number(primitive.material));
    }

    void add_node(const SceneNode& node) {
        List primitives;
        for (const Primitive& primitive : node.primitives) {
            if (!primitive.indices.empty()) add_primitive(primitive, primitives);
        }
        const std::string name = json_string(node.name);
        std::string mesh;
        if (!primitives.empty()) {
            mesh =
                fmt::format(R"(,"mesh":{})", meshes_.add(R"({{"name":{}{}}})", name, primitives.member("primitives")));
        }
        roots_.add("{}", nodes_.add(R"({{"name":{}{}}})", name, mesh));
    }

    [[nodiscard]] std::string json() const {
        std::string text =
            fmt::format(R"({{"asset":{{"version":"2.0","generator":"cleave"}},"scene":0,"scenes":[{{"name":{}{}}}])",
                        json_string(scene_->name), roots_.member("nodes"));
        if (!materials_.empty()) text += R"(,"extensionsUsed":["KHR_materials_unlit"])";
        text += nodes_.member("nodes") + meshes_.member("meshes") + materials_.member("materials");
        text += textures_.member("textures") + images_.member("images");
        if (!textures_.empty()) {
            text += fmt::format(R"(,"samplers":[{{"magFilter":{0},"minFilter":{1},"wrapS":{2},"wrapT":{2}}}])", nearest,
                                nearest_with_mipmaps, repeat);
        }
        text += accessors_.member("accessors") + views_.member("bufferViews");
        if (binary_size_ > 0) text += fmt::format(R"(,"buffers":[{{"byteLength":{}}}])", binary_size_);
        text += '}';
        return text.append(padding_after(text.size()), ' ');
    }

    // All that comes before the binary data.
    void write_head(const Origin& at) {
        constexpr std::size_t file_header_size = 12;
        constexpr std::size_t chunk_header_size = 8;
        constexpr std::uint32_t version = 2;
        const std::string text = json();
        const std::size_t size = file_header_size + chunk_header_size + text.size() +
                                 (binary_size_ > 0 ? chunk_header_size + binary_size_ : 0);
        if (size > std::numeric_limits<std::uint32_t>::max()) throw Error(at, "a GLB cannot hold more than 4 GiB");
        append(head_, std::array{'g', 'l', 'T', 'F'});
        append(head_, version);
        append(head_, static_cast<std::uint32_t>(size));
        append(head_, static_cast<std::uint32_t>(text.size()));
        append(head_, std::array{'J', 'S', 'O', 'N'});
        append_bytes(head_, as_bytes(text));
        if (binary_size_ > 0) {
            append(head_, static_cast<std::uint32_t>(binary_size_));
            append(head_, std::array{'B', 'I', 'N', '\0'});
        }
        parts_.front() = head_;
    }

    const Scene* scene_;
    std::string vertex_view_ = fmt::format(R"(,"byteStride":{},"target":{})", sizeof(MeshVertex), vertex_target);
    std::string index_view_ = fmt::format(R"(,"target":{})", index_target);
    List roots_, nodes_, meshes_, materials_, textures_, images_, accessors_, views_;
    std::vector<std::optional<std::size_t>> material_numbers_;
    std::unordered_map<const Texture*, std::size_t> texture_numbers_;

    ByteBuffer head_;
    std::deque<ByteBuffer> short_indices_;
    std::vector<Bytes> parts_ = {Bytes()};  // the first is the head
    std::size_t binary_size_ = 0;
};

}  // namespace

ByteBuffer glb_bytes(const Scene& scene) {
    const GlbFile file(scene, {.map = scene.name});
    ByteBuffer bytes;
    bytes.reserve(file.size());
    for (const Bytes part : file.parts()) append_bytes(bytes, part);
    return bytes;
}

std::size_t write_glb(const Scene& scene, const std::string& path) {
    const GlbFile file(scene, {.file = path, .map = scene.name});
    write_file(path, file.parts());
    return file.size();
}

}  // namespace cleave
