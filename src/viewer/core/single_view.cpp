#include "viewer/core/single_view.hpp"

#include <fmt/core.h>

#include "commands/draw_view.hpp"
#include "commands/run/run.hpp"

namespace cleave::detail::inline viewer {

LevelView single_view(const OpenLevel& open, const ViewCommand& command, Diagnostics& warnings) {
    RenderOptions options = command.view;
    options.field = command.field.value_or(options.field);
    const ScreenSize size = frame_of(options).size;
    return {
        .view = starting_view(open, options, warnings),
        .viewport = {0, 0, size.width, size.height},
        .world_state = initial_world_state(open.level),
        .style = {
            .is_filtered = command.filtered, .things = options.things, .monsters = options.monsters, .shears = true}};
}

ViewReport save_single_view(const OpenLevel& open, const View& view, const Image& image, const std::string& path) {
    write_output({path, Output(open.files->project->reader())}, encode_png(image.width, image.height, image.pixels));
    JsonLine line;
    line.text("event", "screenshot").text("map", open.level.name()).text("file", path);
    line.real("x", view.x).real("y", view.y).real("z", view.z).real("degrees", view.degrees);
    return {view_written_text(path, open.level.name(), view), line.line()};
}

ViewReport timing_report(const OpenLevel& open, const FrameTiming& timing) {
    JsonLine line;
    line.text("event", "timed").text("map", open.level.name()).text("driver", timing.driver);
    line.integer("width", timing.size.width).integer("height", timing.size.height);
    line.real("frame_ms", timing.wall_ms).real("cpu_ms", timing.cpu_ms);
    line.real("draw_calls", timing.draw_calls).real("triangles", timing.triangles);
    return {fmt::format("{:.3f} ms for a frame, and {:.3f} ms of CPU time, at {}x{} on {}", timing.wall_ms,
                        timing.cpu_ms, timing.size.width, timing.size.height, timing.driver),
            line.line()};
}

}  // namespace cleave::detail::inline viewer
