#pragma once

#include "base/workers.hpp"
#include "laser/stack.hpp"
#include "mesh/scene.hpp"

namespace cleave {

// The glued model at its true size in metres, a node to a layer: pale faces, burnt edges and engraved lines.
Scene preview_scene(const Stack& stack, Workers& workers);

}  // namespace cleave
