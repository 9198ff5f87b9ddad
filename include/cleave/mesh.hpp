// A map's floors, ceilings and walls as textured triangles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cleave/art.hpp"

namespace cleave::inline v1 {

struct MeshOptions {
    bool map_units = false;  // or else metres, 1.2 times taller as the game looks
    bool ceilings = true, sky = true;
    bool doors_open = false;
};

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

Mesh build_mesh(const Map& map, const Art& art, const MeshOptions& options = {}, const Control& control = {});

// The same as a binary glTF file, with its textures inside.
std::vector<std::uint8_t> build_glb(const Map& map, const Art& art, const MeshOptions& options = {},
                                    const Control& control = {});

}  // namespace cleave::inline v1
