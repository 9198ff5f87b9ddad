// A whole primitive is welded at once, so that its hash table is small and stays in the cache.
#include "mesh/weld.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace cleave::detail::inline mesh {
namespace {

constexpr std::array<std::size_t, 4> word_starts = {0, 8, 16, sizeof(MeshVertex) - 8};  // the last two overlap

std::uint64_t word_of(const MeshVertex& vertex, std::size_t start) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(&vertex) + start, sizeof word);
    return word;
}

std::size_t hash_of_bits(const MeshVertex& vertex) {
    std::uint64_t mixed = 0;
    for (const std::size_t start : word_starts) {
        mixed += word_of(vertex, start);
        mixed = (mixed ^ mixed >> 32) * 0x9E37'79B9'7F4A'7C15U;
    }
    return mixed >> 32;
}

bool have_same_bits(const MeshVertex& one, const MeshVertex& other) {
    std::uint64_t difference = 0;
    for (const std::size_t start : word_starts) difference |= word_of(one, start) ^ word_of(other, start);
    return difference == 0;
}

}  // namespace

void weld_vertices(Primitive& primitive) {
    std::vector<MeshVertex>& vertices = primitive.vertices;
    const std::size_t slot_count = std::bit_ceil(4 * vertices.size());
    // A hash table with linear probing, and after it, for each vertex, the first like it and then its new number.
    std::vector<std::uint32_t> numbers(slot_count + vertices.size(), ~0U);
    const auto count = static_cast<std::uint32_t>(vertices.size());
    const std::span<std::uint32_t> moved = std::span(numbers).last(count);
    for (std::uint32_t at = 0; at < count; ++at) {
        // An empty slot stands for the vertex itself, so that a new vertex and a known one take the same branches.
        std::size_t slot = hash_of_bits(vertices[at]) & (slot_count - 1);
        while (!have_same_bits(vertices[at], vertices[std::min(numbers[slot], at)]))
            slot = (slot + 1) & (slot_count - 1);
        numbers[slot] = moved[at] = std::min(numbers[slot], at);
    }
    std::uint32_t kept = 0;
    for (std::uint32_t at = 0; at < count; ++at) {
        const std::uint32_t first = std::exchange(moved[at], kept);
        moved[at] = moved[first];
        vertices[kept] = vertices[at];
        kept += std::uint32_t{first == at};
    }
    vertices.resize(kept);
    for (std::uint32_t& index : primitive.indices) index = moved[index];
}

}  // namespace cleave::detail::inline mesh
