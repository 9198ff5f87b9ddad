// Changes to a whole scene, which need to know nothing of its level.
#pragma once

#include "cleave/options.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Leaves out the named textures, resizes the rest and makes materials lit, as far as the options ask.
void postprocess(Scene& scene, const MeshOptions& options);

}  // namespace cleave::detail::inline mesh
