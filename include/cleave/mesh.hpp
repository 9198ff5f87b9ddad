// A map's floors, ceilings and walls as textured triangles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cleave/art.hpp"

namespace cleave::inline v1 {

struct MeshVertex {
    std::array<float, 3> position{};  // east, up, south
    std::array<float, 2> uv{};        // (0, 0) is the texture's top left corner; it repeats
    std::array<float, 4> colour{};    // the sector's light, as linear RGBA that multiplies the texture
};

enum class Alpha { opaque, masked, blended };

// The triangles of one material.
struct MeshPart {
    std::string material{};
    Image texture{};  // empty if the vertex colours stand alone
    Alpha alpha = Alpha::opaque;
    float opacity = 1;  // counts only if it is blended
    bool is_double_sided = false;
    std::vector<MeshVertex> vertices{};
    std::vector<Index> indices{};  // three to a triangle, anticlockwise from the front
};

struct Mesh {
    std::vector<MeshPart> parts{};  // none is empty
};

// Things and movers stand as the level starts.
Mesh build_mesh(const Map& map, const Art& art, const MeshOptions& options = {}, const Control& control = {});

// The same as a binary glTF file, with its textures inside.
std::vector<std::uint8_t> build_glb(const Map& map, const Art& art, const MeshOptions& options = {},
                                    const Control& control = {});

// The same in the format of the name's extension: .glb, .gltf or .obj. The model comes last, after the files that it
// names.
std::vector<MemoryFile> export_model(const Map& map, const Art& art, const std::string& name,
                                     const MeshOptions& options = {}, const Control& control = {});

// Watertight, in millimetres from the origin: east, north, up.
struct Solid {
    std::vector<std::array<float, 3>> vertices{};
    std::vector<std::array<Index, 3>> triangles{};  // anticlockwise from outside
};

// The art says only how far a floor moves that rises by its texture's height.
Solid build_solid(const Map& map, const Art& art, const SolidOptions& options = {}, const Control& control = {});

// The same as a file, by the name's extension: .stl or .3mf.
MemoryFile export_solid(const Map& map, const Art& art, const std::string& name, const SolidOptions& options = {},
                        const Control& control = {});

}  // namespace cleave::inline v1
