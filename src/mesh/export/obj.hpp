// Wavefront OBJ, with an MTL file and a folder of PNGs beside it.
#pragma once

#include <string>

#include "archive/output/output.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// The format has no node tree, so each node's triangles are written where they stand at rest; empty nodes, cameras and
// animations are lost, and so is double-sidedness: a second face for the back would render black in a ray tracer.
// Returns the size of all the files.
std::size_t write_obj(const Scene& scene, const Destination& destination);

}  // namespace cleave::detail::inline mesh
