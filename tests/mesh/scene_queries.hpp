// Builds the scene of a sketch, and reads back what tests compare.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "mesh/build_scene.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {

using Position = std::array<float, 3>;
using Heights = std::set<float>;

// With no art, every texture is a placeholder of 64 by 64.
inline Scene scene_of(const Sketch& sketch, bool map_units = true) {
    return build_scene(sketch.level, Art(), {.map_units = map_units});
}

inline Scene literal_scene_of(const Sketch& sketch) {
    return build_scene(sketch.level, Art(), {.map_units = true, .tricks = false});
}

inline std::vector<MeshVertex> vertices_of(const Scene& scene, const std::string& material) {
    for (const Primitive& primitive : scene.nodes.at(0).primitives) {
        if (scene.materials[primitive.material].name == material) return primitive.vertices;
    }
    return {};
}

inline std::set<float> heights_of(const Scene& scene, const std::string& material) {
    std::set<float> heights;
    for (const MeshVertex& vertex : vertices_of(scene, material)) heights.insert(vertex.position[1]);
    return heights;
}

// In a closed surface without T-junctions, every edge is run along equally often in each direction.
inline bool is_watertight(const Scene& scene) {
    std::map<std::pair<Position, Position>, int> balance;
    for (const Primitive& primitive : scene.nodes.at(0).primitives) {
        for (std::size_t at = 0; at < primitive.indices.size(); ++at) {
            const Position from = primitive.vertices[primitive.indices[at]].position;
            const Position to = primitive.vertices[primitive.indices[at - at % 3 + (at + 1) % 3]].position;
            ++balance[{from, to}];
            --balance[{to, from}];
        }
    }
    return !balance.empty() && std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace cleave::detail::test
