// Changes to a whole scene, which need to know nothing of its level.
#pragma once

#include "mesh/scene.hpp"
#include "mesh/scene_options.hpp"

namespace cleave::detail::inline mesh {

// Leaves out the named textures, resizes the rest and makes materials lit, as far as the options ask.
void apply_finishes(Scene& scene, const SceneOptions& options);

}  // namespace cleave::detail::inline mesh
