// A model as plain data, ready for a file writer or a graphics card.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "art/texture.hpp"
#include "base/ids.hpp"
#include "mesh/movers/rig.hpp"

namespace cleave::detail::inline mesh {

enum class MaterialId : std::uint32_t {};
enum class SceneNodeId : std::uint32_t {};
enum class SharedMeshId : std::uint32_t {};

using Vector3 = std::array<float, 3>;     // in the model's units: east, up, south
using Quaternion = std::array<float, 4>;  // x, y, z, w, of length 1
constexpr Quaternion no_rotation = {0, 0, 0, 1};
constexpr Vector3 no_scaling = {1, 1, 1};

// A texture's holes show only where it is `masked`, which is on a two-sided line's middle or a sprite, or `blended`,
// where the texture's alpha, the vertex colour's and the material's opacity are multiplied.
enum class AlphaMode : std::uint8_t { opaque, masked, blended };

constexpr const char* sky_material_name = "sky";

// Drawn with nearest filtering.
struct Material {
    std::string name;
    TexturePtr texture;  // may be null: the vertex colours alone
    AlphaMode alpha = AlphaMode::opaque;
    float opacity = 1;  // counts only if it is `blended`
    bool is_double_sided = false;
    bool is_lit = false;  // by the lights of the program that shows it
    bool repeats = true;  // or else clamped, so that a sprite's bottom row does not bleed into its top
    bool operator==(const Material&) const = default;
};

// Laid out as a GLB stores it.
struct MeshVertex {
    Vector3 position{};
    std::array<float, 2> uv{};  // (0, 0) is the texture's top left corner, (1, 1) its bottom right
    std::array<std::uint16_t, 4> colour{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};  // linear RGBA; multiplies the texture
    bool operator==(const MeshVertex&) const = default;
};

// The triangles of one material.
struct Primitive {
    MaterialId material{};
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;  // three to a triangle, anticlockwise from the front
    std::vector<Vector3> normals;        // none, or one of length 1 for each vertex
    bool operator==(const Primitive&) const = default;
};

// A mesh that many nodes instance, such as a sprite.
struct SharedMesh {
    std::string name;
    std::vector<Primitive> primitives;
    bool operator==(const SharedMesh&) const = default;
};

// A glTF extra: Blender's custom properties, Godot's metadata, three.js's userData.
struct Extra {
    std::string key;
    std::variant<bool, double, std::string> value;
    bool operator==(const Extra&) const = default;
};

// Looks along its node's -z, which is north until the node is turned.
struct SceneCamera {
    float vertical_fov = 1;  // in radians
    float aspect = 1;
    float nearest = 1, farthest = 2;
    bool operator==(const SceneCamera&) const = default;
};

struct SceneNode {
    std::string name;
    std::vector<Primitive> primitives;     // empty ones are left out of files
    OptionalId<SharedMeshId> shared_mesh;  // in place of primitives of its own
    OptionalId<SceneNodeId> parent;        // which comes before it
    Vector3 translation{};
    Quaternion rotation = no_rotation;
    Vector3 scale = no_scaling;  // only vertical faces are scaled, and only in height
    std::vector<Extra> extras;
    std::optional<SceneCamera> camera;
    OptionalId<RigId> rig;  // which gives its translation and its scale
    bool operator==(const SceneNode&) const = default;
};

// Keyframes of one node, interpolated linearly.
struct Channel {
    SceneNodeId node{};
    std::vector<float> seconds;  // rising strictly, from 0 or later
    std::vector<Vector3> translations;
    std::vector<Vector3> scales;  // none, or one for each translation
    bool operator==(const Channel&) const = default;
};

struct Animation {
    std::string name;
    std::vector<Channel> channels;  // at most one for a node
    bool operator==(const Animation&) const = default;
};

struct Scene {
    std::string name;
    Table<MaterialId, Material> materials;
    std::vector<SceneNode> nodes;
    Table<SharedMeshId, SharedMesh> shared_meshes;
    std::vector<Animation> animations;
    Table<RigId, Rig> rigs;  // what the rigged nodes follow

    SceneNodeId add(SceneNode node) {
        nodes.push_back(std::move(node));
        return static_cast<SceneNodeId>(nodes.size() - 1);
    }
    [[nodiscard]] const std::vector<Primitive>& primitives_of(const SceneNode& node) const {
        return node.shared_mesh ? shared_meshes[*node.shared_mesh].primitives : node.primitives;
    }
    bool operator==(const Scene&) const = default;
};

}  // namespace cleave::detail::inline mesh
