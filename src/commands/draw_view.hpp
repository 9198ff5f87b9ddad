// From RenderOptions to a picture.
#pragma once

#include <vector>

#include "formats/map_lumps.hpp"
#include "render/frame_picture.hpp"

namespace cleave::detail::inline commands {

// The map's own if `stored`, and else the one that `cleave nodes` would write. `map` is null for a level in no file.
Tree chosen_tree(bool stored, const MapLumps* map, const Level& level, ThreadPool& pool);

// From the options' viewpoint, or else from the start.
View view_of(const RenderLevel& render_level, const RenderOptions& options);
FrameOptions frame_of(const RenderOptions& options);

// If that view is from nowhere in the level.
Diagnostics viewpoint_warnings(const RenderLevel& render_level, const RenderOptions& options);
// One for each feature of the level that the picture and the counts leave out.
Diagnostics undrawn_warnings(const RenderLevel& render_level);

// "Wrote hall.png: MAP01 from 64,0,90 with the eye at 41".
std::string view_written_text(const std::string& files, const std::string& map, const View& view);

}  // namespace cleave::detail::inline commands
