// What the binary and the text form of glTF 2.0 have in common.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "base/scratch_vector.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Most of the buffer's pieces point into the scene, so that vertices and pictures are never copied.
struct GltfDocument {
    std::string json;  // padded to a multiple of four bytes, as the buffer is
    std::vector<Bytes> buffer;
    std::size_t buffer_size = 0;
    std::deque<ScratchVector<std::uint16_t>> converted;  // the rest point here
};

// Relative paths that need no escaping. With none, the buffer is a GLB's and holds the pictures.
struct GltfLinks {
    std::string buffer;
    std::function<std::string(const Texture&)> picture;
};

// Materials and shared meshes that nothing uses are left out.
GltfDocument gltf_document(const Scene& scene, const GltfLinks& links = {});

}  // namespace cleave::detail::inline mesh
