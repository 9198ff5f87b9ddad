#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mesh/build_scene.hpp"
#include "mesh/face.hpp"

namespace cleave {

// Gathers triangles into one primitive for each material, in which equal vertices are one.
class Surfaces {
public:
    Surfaces(MeshUnits units, std::size_t plan_edges);

    // Every face starts here. If it is refused, it must be given no vertices or triangles.
    [[nodiscard]] bool begin(const Face& face);
    // An index that holds until the next face begins.
    std::uint32_t vertex(const Corner& corner);
    // Anticlockwise from the front.
    void triangle(std::array<std::uint32_t, 3> vertices);

    [[nodiscard]] std::vector<Primitive> finish() &&;

private:
    struct Slot {
        OptionalId<MaterialId> material;
        std::uint32_t vertex = 0;
    };

    Slot& slot_for(MaterialId material, const MeshVertex& vertex);
    void grow();

    double across_, up_;
    Paint paint_;  // of the face that was begun last
    std::array<std::uint16_t, 4> colour_{};
    Table<MaterialId, Primitive> primitives_;
    std::vector<Slot> slots_;  // a hash table with linear probing, a power of two long and at most half full
    std::size_t vertex_count_ = 0;
};

}  // namespace cleave
