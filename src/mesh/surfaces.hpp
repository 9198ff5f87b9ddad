#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mesh/build_scene.hpp"
#include "mesh/materials.hpp"

namespace cleave {

// A vertex in the map's own terms.
struct Corner {
    FixedPoint at;
    double height = 0;
    double column = 0, row = 0;  // on the texture, in map units
    int light = 0;               // 0 to 255, or beyond

    // Flats are fixed to the world, upright when north is up.
    static Corner of_flat(FixedPoint at, double height, int light) {
        return {at, height, to_units(at.x), -to_units(at.y), light};
    }
};

// Gathers triangles into one primitive for each material, in which equal vertices are one.
class Surfaces {
public:
    Surfaces(MeshUnits units, std::size_t plan_edges);

    // Its index among the vertices of the paint's material.
    std::uint32_t vertex(const Paint& paint, const Corner& corner);
    // Anticlockwise from the front.
    void triangle(const Paint& paint, std::array<std::uint32_t, 3> vertices);

    [[nodiscard]] std::vector<Primitive> finish() &&;

private:
    struct Slot {
        OptionalId<MaterialId> material;
        std::uint32_t vertex = 0;
    };

    Slot& slot_for(MaterialId material, const MeshVertex& vertex);
    void grow();

    double across_, up_;
    Table<MaterialId, Primitive> primitives_;
    std::vector<Slot> slots_;  // a hash table with linear probing, a power of two long and at most half full
    std::size_t vertex_count_ = 0;
};

}  // namespace cleave
