#pragma once

#include "analysis/sectors/slopes.hpp"
#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// Adds the things that are drawn when the level starts. The sectors and subsectors must be there already.
void add_actors(RenderLevel& render_level, const SectorPlanes& planes, const Art& art, const RenderOptions& options);

}  // namespace cleave::detail::inline render
