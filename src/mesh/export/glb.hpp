// Binary glTF 2.0, with the textures inside.
#pragma once

#include <string>

#include "archive/output/output.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Materials that no triangle uses are left out. Both throw an Error past the format's limit of 4 GiB.
ByteBuffer glb_bytes(const Scene& scene);
// Returns the size of the file.
std::size_t write_glb(const Scene& scene, const Destination& destination);

}  // namespace cleave::detail::inline mesh
