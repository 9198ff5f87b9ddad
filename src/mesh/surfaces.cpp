#include "mesh/surfaces.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cleave {
namespace {

constexpr double units_per_metre = 32;
constexpr double pixel_aspect = 1.2;

// Light dims a texel's sRGB value, but a vertex colour multiplies its linear value.
std::uint16_t linear_shade(int light) {
    static const auto shades = [] {
        std::array<std::uint16_t, Light::full + 1> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const double linear = std::pow(static_cast<double>(level) / Light::full, 2.2);
            table[level] = static_cast<std::uint16_t>(std::lrint(linear * 0xFFFF));
        }
        return table;
    }();
    return shades[static_cast<std::size_t>(std::clamp(light, 0, Light::full))];
}

std::array<std::uint16_t, 4> linear_colour(Light light) {
    const auto channel = [&](int shift) {
        const std::uint32_t tint = linear_shade(static_cast<int>(light.colour >> shift & 0xFF));
        return static_cast<std::uint16_t>(linear_shade(light.level) * tint / 0xFFFF);
    };
    return {channel(16), channel(8), channel(0), 0xFFFF};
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

bool Surfaces::begin(const Face& face) {
    paint_ = face.paint;
    colour_ = linear_colour(paint_.is_sky ? Light{} : face.light);
    while (primitives_.size() <= number(paint_.material)) primitives_.add({.material = MaterialId{primitives_.size()}});
    return true;
}

std::uint32_t Surfaces::vertex(const Corner& corner) {
    if (2 * vertex_count_ >= slots_.size()) grow();

    const MeshVertex made{.position = {stored(to_units(corner.at.x) * across_), stored(corner.height * up_),
                                       stored(-to_units(corner.at.y) * across_)},
                          .uv = {stored(corner.column / paint_.width), stored(corner.row / paint_.height)},
                          .colour = colour_};
    Slot& slot = slot_for(paint_.material, made);
    if (!slot.material) {
        std::vector<MeshVertex>& vertices = primitives_[paint_.material].vertices;
        slot = {paint_.material, static_cast<std::uint32_t>(vertices.size())};
        vertices.push_back(made);
        ++vertex_count_;
    }
    return slot.vertex;
}

void Surfaces::triangle(std::array<std::uint32_t, 3> vertices) {
    std::vector<std::uint32_t>& indices = primitives_[paint_.material].indices;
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
