#include "mesh/surfaces.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cleave {
namespace {

constexpr int full_light = 255;
constexpr double units_per_metre = 32;
constexpr double pixel_aspect = 1.2;

// Light dims a texel's sRGB value, but a vertex colour multiplies its linear value.
std::uint16_t linear_shade(int light) {
    static const auto shades = [] {
        std::array<std::uint16_t, full_light + 1> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const double linear = std::pow(static_cast<double>(level) / full_light, 2.2);
            table[level] = static_cast<std::uint16_t>(std::lrint(linear * 0xFFFF));
        }
        return table;
    }();
    return shades[static_cast<std::size_t>(std::clamp(light, 0, full_light))];
}

// Adding zero turns -0 into 0, so that equal numbers have equal bits.
float stored(double value) {
    return static_cast<float>(value) + 0.0F;
}

std::size_t hash(MaterialId material, const MeshVertex& vertex) {
    std::uint64_t mixed = number(material);
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint32_t, sizeof vertex / 4>>(vertex)) {
        mixed = std::rotl(mixed, 23) + word;
    }
    mixed = (mixed ^ mixed >> 32) * 0x9E37'79B9'7F4A'7C15U;
    mixed = (mixed ^ mixed >> 32) * 0x9E37'79B9'7F4A'7C15U;
    return mixed >> 32;
}

}  // namespace

Surfaces::Surfaces(MeshUnits units, std::size_t plan_edges)
    : across_(units == MeshUnits::metres ? 1 / units_per_metre : 1),
      up_(units == MeshUnits::metres ? pixel_aspect / units_per_metre : 1),
      slots_(std::bit_ceil(16 * (plan_edges + 1))) {}  // real maps have about seven vertices to an edge

std::uint32_t Surfaces::vertex(const Paint& paint, const Corner& corner) {
    while (primitives_.size() <= number(paint.material)) primitives_.add({.material = MaterialId{primitives_.size()}});
    if (2 * vertex_count_ >= slots_.size()) grow();

    const std::uint16_t shade = linear_shade(paint.is_sky ? full_light : corner.light);
    const MeshVertex made{.position = {stored(to_units(corner.at.x) * across_), stored(corner.height * up_),
                                       stored(-to_units(corner.at.y) * across_)},
                          .uv = {stored(corner.column / paint.width), stored(corner.row / paint.height)},
                          .colour = {shade, shade, shade, 0xFFFF}};
    Slot& slot = slot_for(paint.material, made);
    if (!slot.material) {
        std::vector<MeshVertex>& vertices = primitives_[paint.material].vertices;
        slot = {paint.material, static_cast<std::uint32_t>(vertices.size())};
        vertices.push_back(made);
        ++vertex_count_;
    }
    return slot.vertex;
}

void Surfaces::triangle(const Paint& paint, std::array<std::uint32_t, 3> vertices) {
    std::vector<std::uint32_t>& indices = primitives_[paint.material].indices;
    for (const std::uint32_t vertex : vertices) indices.push_back(vertex);
}

std::vector<Primitive> Surfaces::finish() && {
    std::erase_if(primitives_.rows, [](const Primitive& primitive) { return primitive.indices.empty(); });
    return std::move(primitives_.rows);
}

Surfaces::Slot& Surfaces::slot_for(MaterialId material, const MeshVertex& vertex) {
    const std::vector<MeshVertex>& vertices = primitives_[material].vertices;
    for (std::size_t probe = hash(material, vertex);; ++probe) {
        Slot& slot = slots_[probe & (slots_.size() - 1)];
        if (!slot.material || (*slot.material == material && vertices[slot.vertex] == vertex)) return slot;
    }
}

void Surfaces::grow() {
    slots_.assign(2 * slots_.size(), {});
    for (const Primitive& primitive : primitives_) {
        for (std::uint32_t vertex = 0; vertex < primitive.vertices.size(); ++vertex) {
            slot_for(primitive.material, primitive.vertices[vertex]) = {primitive.material, vertex};
        }
    }
}

}  // namespace cleave
