#pragma once

#include "laser/stack.hpp"
#include "mesh/scene.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

// The glued model at its true size in metres, a node to a layer: pale faces, burnt edges and engraved lines.
Scene preview_scene(const Stack& stack, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
