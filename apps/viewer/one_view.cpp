#include "one_view.hpp"

#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <utility>

#include "base/text.hpp"
#include "cli/report.hpp"
#include "commands/draw_view.hpp"
#include "commands/run/run.hpp"
#include "loading.hpp"
#include "viewer/gl/level_pass.hpp"
#include "viewer/gl/objects.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {
namespace {

struct Sitting {
    const cli::Request& options;
    const Level& level;
    Window& window;
    LevelPass& pass;
    View view;
    DrawStyle style;
};

void save_view(const Sitting& sitting, ScreenSize size, const Destination& file) {
    const std::string& path = file.path;
    const View& view = sitting.view;
    const Image image = capture_frame(size, [&] {
        sitting.pass.draw(view, {0, 0, size.width, size.height}, initial_world_state(sitting.level), sitting.style);
    });
    write_output(file, encode_png(image.width, image.height, image.pixels));
    if (sitting.options.json) {
        JsonLine line;
        line.text("event", "screenshot").text("map", sitting.level.name()).text("file", path);
        line.real("x", view.x).real("y", view.y).real("z", view.z).real("degrees", view.degrees);
        cli::print_result(line.line());
    } else if (!sitting.options.quiet) {
        cli::print_note(view_written_text(path, sitting.level.name(), view));
    }
}

// The level runs a tic for each frame, and each frame is shown, as in an engine's timed demo.
void time_frames(const Sitting& sitting, Playthrough& play) {
    const unsigned frames = command_of(sitting.options).timed_frames;
    const ScreenSize size = sitting.window.size();
    View view = sitting.view;
    std::size_t calls = 0, triangles = 0;
    const auto show = [&] {
        play.tick({});
        const LevelDrawCounts counts =
            sitting.pass.draw(view, {0, 0, size.width, size.height}, play.world().now(), sitting.style);
        sitting.window.show_frame();
        return counts;
    };
    show();  // the driver compiles its shaders for the first
    glFinish();
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    for (unsigned frame = 0; frame < frames; ++frame) {
        view.degrees += 360.0 / frames;
        const LevelDrawCounts counts = show();
        calls += counts.draw_calls;
        triangles += counts.triangles;
    }
    glFinish();
    const double cpu = 1000 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / frames;
    const double wall = milliseconds_since(start) / frames;
    if (sitting.options.json) {
        JsonLine line;
        line.text("event", "timed").text("map", sitting.level.name()).text("driver", gl_driver_name());
        line.integer("width", size.width).integer("height", size.height).real("frame_ms", wall).real("cpu_ms", cpu);
        line.real("draw_calls", static_cast<double>(calls) / frames);
        line.real("triangles", static_cast<double>(triangles) / frames);
        cli::print_result(line.line());
    } else {
        cli::print_result(fmt::format("{:.3f} ms for a frame, and {:.3f} ms of CPU time, at {}x{} on {}", wall, cpu,
                                      size.width, size.height, gl_driver_name()));
    }
}

}  // namespace

void draw_one_view(const cli::Request& request) {
    const ViewCommand& options = command_of(request);
    if (!options.screenshot.empty() && !has_extension(options.screenshot, ".png")) {
        throw bad_option("screenshot", fmt::format("\"{}\" must end in .png", options.screenshot));
    }
    const OpenFilesPtr files = open_files(request);
    ThreadPool pool(request.control.threads);
    PreparedLevel prepared = prepare_level(files, files->first_map, static_cast<int>(options.view.skill), pool);
    const ScreenSize size = frame_of(options.view).size;
    const OpenLevel& open = *prepared.open;
    const bool is_timed = options.timed_frames > 0;
    Window window({.size = is_timed ? size : ScreenSize{},
                   .needs_display = false,
                   .is_hidden = !is_timed,
                   .waits_for_refresh = false});
    LevelPass pass;
    pass.upload(std::move(prepared.gpu_level));
    const RenderLevel stage = make_render_level(open.level, open.tree, files->loaded.art.for_map(), {.things = false});
    print_all(request, viewpoint_warnings(stage, options.view));
    const Sitting sitting{request,
                          open.level,
                          window,
                          pass,
                          view_of(stage, options.view),
                          {.is_filtered = options.filtered,
                           .things = options.view.things,
                           .monsters = options.view.monsters,
                           .shears = true}};
    if (!options.screenshot.empty()) save_view(sitting, size, {options.screenshot, Output(files->project->reader())});
    if (is_timed) time_frames(sitting, prepared.play);
    print_art_report(request, files->loaded);
}

}  // namespace cleave::detail::inline viewer
