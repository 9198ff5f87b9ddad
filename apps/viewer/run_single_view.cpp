#include <chrono>
#include <ctime>
#include <utility>

#include "cli/report.hpp"
#include "commands/draw_view.hpp"
#include "host.hpp"
#include "viewer/core/single_view.hpp"
#include "viewer/gl/api.hpp"
#include "viewer/gl/frame_renderer.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Of all threads. On Windows std::clock gives the time on the wall.
double processor_ms() {
    timespec spent{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &spent);
    return 1e3 * static_cast<double>(spent.tv_sec) + 1e-6 * static_cast<double>(spent.tv_nsec);
}

// The level runs a tic for each frame, and each frame is shown, as in an engine's timedemo.
FrameTiming time_frames(unsigned frames, Window& window, LevelPass& pass, const LevelView& first, Playthrough& play) {
    const ScreenSize size = window.size();
    View view = first.view;
    const auto show = [&] {
        play.tick({});
        const LevelDrawCounts counts =
            pass.draw(view, {0, 0, size.width, size.height}, play.world().now(), first.style);
        window.show_frame();
        return counts;
    };
    show();  // the driver compiles its shaders for the first
    glFinish();
    std::size_t calls = 0, triangles = 0;
    const auto start = std::chrono::steady_clock::now();
    const double cpu_start = processor_ms();
    for (unsigned frame = 0; frame < frames; ++frame) {
        view.degrees += 360.0 / frames;
        const LevelDrawCounts counts = show();
        calls += counts.draw_calls;
        triangles += counts.triangles;
    }
    glFinish();
    const double cpu = processor_ms() - cpu_start;
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
    return {.size = size,
            .driver = gl_driver_name(),
            .wall_ms = wall.count() / frames,
            .cpu_ms = cpu / frames,
            .draw_calls = static_cast<double>(calls) / frames,
            .triangles = static_cast<double>(triangles) / frames};
}

}  // namespace

void run_single_view(const ViewerOptions& options, const cli::Request& request) {
    const ViewCommand& command = options.command;
    const OpenFilesPtr files = open_files(options);
    ThreadPool pool(request.control.threads);
    PreparedLevel level = prepare_level(files, files->first_map, command.view.skill, pool);
    const ScreenSize size = frame_of(command.view).size;
    const bool is_timed = command.timed_frames > 0;
    Window window({.size = is_timed ? size : ScreenSize{},
                   .needs_display = false,
                   .is_hidden = !is_timed,
                   .waits_for_refresh = false});
    LevelPass pass;
    pass.upload(std::move(level.gpu_level));
    Diagnostics warnings;
    const LevelView view = single_view(*level.open, command, warnings);
    print_diagnostics(warnings, request);
    if (!command.screenshot.empty()) {
        const Image image =
            capture_frame(size, [&] { pass.draw(view.view, view.viewport, view.world_state, view.style); });
        const ViewReport report = save_single_view(*level.open, view.view, image, command.screenshot);
        if (request.json) {
            cli::print_result(report.json);
        } else if (!request.quiet) {
            cli::print_note(report.text);
        }
    }
    if (is_timed) {
        const ViewReport report =
            timing_report(*level.open, time_frames(command.timed_frames, window, pass, view, level.play));
        cli::print_result(request.json ? report.json : report.text);
    }
    print_diagnostics(files->art_report(), request);
}

}  // namespace cleave::detail::inline viewer
