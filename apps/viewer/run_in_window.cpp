#include <chrono>
#include <cstdio>
#include <future>
#include <thread>
#include <utility>

#include "cli/report.hpp"
#include "commands/draw_view.hpp"
#include "file_watch.hpp"
#include "game/measures.hpp"
#include "host.hpp"
#include "sdl_events.hpp"
#include "user_files.hpp"
#include "viewer/core/viewer.hpp"
#include "viewer/gl/api.hpp"
#include "viewer/gl/frame_renderer.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {
namespace {

template <class Result>
std::optional<Result> take_if_ready(std::future<Result>& job) {
    if (!job.valid() || job.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return job.get();
}

// The window, the clock and the threads that the core lacks.
class WindowHost {
public:
    WindowHost(const ViewerOptions& options, const cli::Request& request, FileWatch& watch)
        : options_(options),
          request_(request),
          watch_(watch),
          window_({.size = frame_of(options.command.view).size}),
          load_pool_(request.control.threads),
          draw_pool_(request.control.threads) {}

    void run(OpenFilesPtr files) {
        for (const Diagnostic& failure : files->project->input().failures) cli::print_warning(to_string(failure));
        Viewer viewer(options_, std::move(files), {gl_driver_name(), read_settings_file()}, draw_pool_);
        const Clock::time_point start = Clock::now();
        // The first frame has no events, so that none arrives before the first level does.
        for (FrameInput input{.window = window_.state()};; input = gather_input()) {
            const Clock::time_point now = Clock::now();
            const FrameOutput output = viewer.frame(Seconds(now - start).count(), std::move(input));
            print(output);
            apply(output);
            if (output.quits) return;
            if (output.check)
                check_ = std::async(std::launch::async, [open = output.check] { return check_open_level(*open); });
            if (output.load && start_load(*output.load)) continue;
            if (output.contents) {
                renderer_.draw(*output.contents);
                window_.show_frame();
            }
            // Not every driver waits for the screen, and the processor is better spent on a load or on the editor.
            const bool is_urgent = window_.has_focus() && !load_.valid();
            std::this_thread::sleep_until(now + Seconds(is_urgent ? 1.0 / 360 : 1.0 / tics_per_second));
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    FrameInput gather_input() {
        FrameInput input{.loaded = take_if_ready(load_), .checked = take_if_ready(check_)};
        if (input.loaded) renderer_.upload(*input.loaded);
        input.events = poll_events(window_);
        if (watch_.take_change()) input.events.emplace_back(FilesChanged{});
        if (screenshot_) input.events.emplace_back(*std::exchange(screenshot_, std::nullopt));
        input.window = window_.state();
        return input;
    }

    void print(const FrameOutput& output) const {
        print_diagnostics(output.diagnostics, request_);
        if (request_.json) {
            for (const std::string& event : output.events) cli::print_result(event);
            std::fflush(stdout);
        } else if (output.load_failure) {
            cli::print_warning(*output.load_failure);
        }
    }

    void apply(const FrameOutput& output) {
        if (!output.screenshot.empty() && output.contents)
            screenshot_ = take_screenshot(*output.contents, output.screenshot);
        if (output.saved_settings) write_settings_file(*output.saved_settings);
        if (output.window_title) window_.set_title(*output.window_title);
        if (output.fullscreen) window_.set_fullscreen(*output.fullscreen);
        Window::capture_mouse(output.captures_mouse);
    }

    ScreenshotResult take_screenshot(const FrameContents& contents, const std::string& stem) {
        try {
            return {write_screenshot(capture_frame(contents.overlay.window, [&] { renderer_.draw(contents); }), stem)};
        } catch (const Error& failure) {
            return {.failure = failure};
        }
    }

    // Returns whether it has finished already.
    bool start_load(const LoadRequest& load) {
        load_ = std::async(std::launch::async, [this, load] { return run_load(options_, load, load_pool_); });
        if (load.is_required) load_.wait();
        // Most loads are quick, and quicker if no frames are drawn meanwhile.
        return load_.wait_for(std::chrono::milliseconds(300)) == std::future_status::ready;
    }

    const ViewerOptions& options_;
    const cli::Request& request_;
    FileWatch& watch_;
    Window window_;
    FrameRenderer renderer_;
    ThreadPool load_pool_, draw_pool_;
    std::future<LoadResult> load_;
    std::future<CheckResult> check_;
    std::optional<ScreenshotResult> screenshot_;
};

}  // namespace

void run_in_window(const ViewerOptions& options, const cli::Request& request) {
    FileWatch watch(watched_paths(options));  // before the files are read, so that no change is missed
    OpenFilesPtr files = open_files(options);
    WindowHost(options, request, watch).run(std::move(files));
}

}  // namespace cleave::detail::inline viewer
