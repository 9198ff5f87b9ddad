#include "one_view.hpp"

#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <utility>

#include "base/text.hpp"
#include "cli/json_line.hpp"
#include "cli/report.hpp"
#include "gl.hpp"
#include "level_pass.hpp"
#include "loading.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {
namespace {

struct Sitting {
    const cli::RenderOptions& options;
    const Level& level;
    Window& window;
    LevelPass& pass;
    View view;
    SceneryStyle style;
};

void save_view(const Sitting& sitting, ScreenSize size, const Destination& file) {
    const std::string& path = file.path;
    const View& view = sitting.view;
    const Image image = capture_frame(size, [&] {
        sitting.pass.draw(view, {0, 0, size.width, size.height}, still_moment(sitting.level), sitting.style);
    });
    write_output(file, encode_png(image.width, image.height, image.pixels));
    if (sitting.options.common.json) {
        cli::JsonLine line;
        line.text("event", "screenshot").text("map", sitting.level.name()).text("file", path);
        line.real("x", view.x).real("y", view.y).real("z", view.z).real("degrees", view.degrees).print();
    } else if (!sitting.options.common.quiet) {
        cli::print_note(fmt::format("Wrote {}: {} from {:g},{:g},{:g} with the eye at {:g}", path, sitting.level.name(),
                                    view.x, view.y, view.degrees, view.z));
    }
}

// The level runs a tic for each frame, and each frame is shown, as in an engine's timed demo.
void time_frames(const Sitting& sitting, Playthrough& play) {
    const unsigned frames = sitting.options.timed_frames;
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
    if (sitting.options.common.json) {
        cli::JsonLine line;
        line.text("event", "timed").text("map", sitting.level.name()).text("driver", Window::driver());
        line.integer("width", size.width).integer("height", size.height).real("frame_ms", wall).real("cpu_ms", cpu);
        line.real("draw_calls", static_cast<double>(calls) / frames);
        line.real("triangles", static_cast<double>(triangles) / frames).print();
    } else {
        cli::print_result(fmt::format("{:.3f} ms for a frame, and {:.3f} ms of CPU time, at {}x{} on {}", wall, cpu,
                                      size.width, size.height, Window::driver()));
    }
}

}  // namespace

void draw_one_view(const cli::ViewOptions& options, const cli::Shot& shot) {
    const cli::RenderOptions& render = options.render;
    if (!options.screenshot.empty() && !upper_case(options.screenshot).ends_with(".PNG")) {
        throw Error(fmt::format("the screenshot \"{}\" must end in .png", options.screenshot));
    }
    const OpenFilesPtr files = open_files(render);
    ThreadPool pool(render.common.threads);
    PreparedLevel prepared = prepare_level(files, files->first_map, shot.stage.skill, pool);
    const OpenLevel& open = *prepared.open;
    const bool is_timed = render.timed_frames > 0;
    Window window({.size = is_timed ? shot.size : ScreenSize{},
                   .needs_display = false,
                   .is_hidden = !is_timed,
                   .waits_for_refresh = false});
    LevelPass pass;
    pass.upload(std::move(prepared.scenery));
    const Stage stage = make_stage(open.level, open.tree, files->loaded.art.for_map(), {.things = false});
    const Sitting sitting{render,
                          open.level,
                          window,
                          pass,
                          cli::view_of(stage, render, shot),
                          {.is_filtered = options.is_filtered,
                           .things = shot.stage.things,
                           .monsters = shot.stage.monsters,
                           .shears = true}};
    if (!options.screenshot.empty())
        save_view(sitting, shot.size, cli::destination_for(options.screenshot, files->input));
    if (is_timed) time_frames(sitting, prepared.play);
    if (!render.common.quiet) cli::report_art({&files->loaded, 1});
}

}  // namespace cleave::detail::inline viewer
