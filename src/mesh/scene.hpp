// A model as plain data, ready for a file writer or a graphics card.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "art/texture.hpp"
#include "base/ids.hpp"

namespace cleave {

enum class MaterialId : std::uint32_t {};

// A texture's holes show only where it is `masked`, which is on a two-sided line's middle.
enum class AlphaMode : std::uint8_t { opaque, masked };

constexpr const char* sky_material_name = "sky";

// Unlit, with nearest filtering, repeating both ways, and seen from the front only.
struct Material {
    std::string name;
    TexturePtr texture;  // may be null: the vertex colours alone
    AlphaMode alpha = AlphaMode::opaque;
    bool operator==(const Material&) const = default;
};

// Laid out as a GLB stores it.
struct MeshVertex {
    std::array<float, 3> position{};  // in the model's units: east, up, south
    std::array<float, 2> uv{};        // (0, 0) is the texture's top left corner, (1, 1) its bottom right
    std::array<std::uint16_t, 4> colour{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};  // linear RGBA; multiplies the texture
    bool operator==(const MeshVertex&) const = default;
};

// The triangles of one material.
struct Primitive {
    MaterialId material{};
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;  // three to a triangle, anticlockwise from the front
    bool operator==(const Primitive&) const = default;
};

struct SceneNode {
    std::string name;
    std::vector<Primitive> primitives;  // empty ones are left out of files
    bool operator==(const SceneNode&) const = default;
};

struct Scene {
    std::string name;
    Table<MaterialId, Material> materials;
    std::vector<SceneNode> nodes;
    bool operator==(const Scene&) const = default;
};

}  // namespace cleave
