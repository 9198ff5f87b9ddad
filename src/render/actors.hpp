#pragma once

#include "analysis/sectors/slopes.hpp"
#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// Gives a stage that has its rooms and cells the things that are drawn when the level starts.
void add_actors(RenderLevel& render_level, const SectorPlanes& planes, const Art& art, const RenderOptions& options);

}  // namespace cleave::detail::inline render
