// glTF 2.0 as text, with its geometry and textures in files beside it.
#pragma once

#include <string>

#include "archive/output/output.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Returns the size of all the files.
std::size_t write_gltf(const Scene& scene, const Destination& destination);

}  // namespace cleave::detail::inline mesh
