#include "commands/draw_view.hpp"

#include <fmt/core.h>

#include "game/measures.hpp"
#include "nodes/engine_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "render/viewpoints.hpp"

namespace cleave::detail::inline commands {
namespace {

ViewPosition position_of(const RenderLevel& render_level, const RenderOptions& options) {
    const std::optional<Viewpoint>& from = options.from;
    return from ? ViewPosition{{to_fixed(from->at.x), to_fixed(from->at.y)}, from->degrees}
                : start_position(render_level);
}

}  // namespace

Tree chosen_tree(bool stored, const MapLumps* map, const Level& level, ThreadPool& pool) {
    if (!stored) return engine_tree(level, pool);
    const std::vector<NodeFormat> formats = map != nullptr ? stored_node_formats(*map) : std::vector<NodeFormat>();
    if (formats.empty()) throw Error(level.origin, "has no stored nodes; have them built", "nodes");
    return read_nodes(*map, level, formats.front());
}

View view_of(const RenderLevel& render_level, const RenderOptions& options) {
    const ViewPosition position = position_of(render_level, options);
    View view = standing_view(render_level, position.at, position.degrees, options.eye_height);
    view.fov = options.field;
    view.pitch = options.pitch;
    view.stretch = options.stretch ? game_pixel_stretch : 1;
    return view;
}

FrameOptions frame_of(const RenderOptions& options) {
    return {{static_cast<int>(options.width), static_cast<int>(options.height)}, options.paint};
}

Diagnostics viewpoint_warnings(const RenderLevel& render_level, const RenderOptions& options) {
    const Origin& origin = render_level.level->origin;
    Diagnostics warnings;
    if (!options.from && find_start(*render_level.level) == nullptr)
        warnings.push_back(warning_at("no-start", origin, "has no player start; choose a view", "at"));
    if (is_in_void(render_level, position_of(render_level, options).at))
        warnings.push_back(
            warning_at("view-in-void", origin, "the viewer stands outside the level, behind a solid wall"));
    return warnings;
}

Diagnostics undrawn_warnings(const RenderLevel& render_level) {
    Diagnostics warnings;
    for (const std::string& feature : undrawn_features(render_level))
        warnings.push_back(warning_at("undrawn-feature", render_level.level->origin,
                                      "has " + feature + ", which this renderer does not draw"));
    return warnings;
}

std::string view_written_text(const std::string& files, const std::string& map, const View& view) {
    return fmt::format("Wrote {}: {} from {:g},{:g},{:g} with the eye at {:g}", files, map, view.x, view.y,
                       view.degrees, view.z);
}

}  // namespace cleave::detail::inline commands
