#include <chrono>
#include <cstdio>
#include <future>
#include <memory>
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

// An input that the window shows: the one that was named, and then each that is dropped on it.
struct ShownInput {
    explicit ShownInput(ViewerOptions given)
        : options(std::move(given)), watch(watched_paths(options)), first_files(open_files(options)) {}

    ViewerOptions options;
    FileWatch watch;  // from before the files are read, so that no change is missed
    OpenFilesPtr first_files;
};

// The flags hold for it too, but for those that name a map or a place in one.
ViewerOptions options_for_drop(cli::Request request, const std::string& file) {
    request.inputs = {file};
    request.open.maps.clear();
    RenderOptions& view = std::get<ViewCommand>(request.command).view;
    view.from.reset();
    view.open.clear();
    return viewer_options(request);
}

// The window, the clock and the threads that the core lacks.
class WindowHost {
public:
    WindowHost(std::unique_ptr<ShownInput> input, const cli::Request& request)
        : shown_(std::move(input)),
          request_(request),
          window_({.size = frame_of(shown_->options.command.view).size}),
          load_pool_(request.control.threads),
          draw_pool_(request.control.threads) {}

    void run() {
        for (show_input(); dropped_; show_input()) {
            // A future waits for its job as it goes.
            load_ = {};
            check_ = {};
            shown_ = std::move(dropped_);
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    // Until the user quits, or drops another that can be shown.
    void show_input() {
        OpenFilesPtr files = std::move(shown_->first_files);
        for (const Diagnostic& failure : files->project->input().failures) cli::print_warning(to_string(failure));
        Viewer viewer(shown_->options, std::move(files), {gl_driver_name(), read_settings_file()}, draw_pool_);
        const Clock::time_point start = Clock::now();
        // The first frame has no events, so that none arrives before the first level does.
        for (FrameInput input{.window = window_.state()}; !dropped_; input = gather_input()) {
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

    FrameInput gather_input() {
        FrameInput input{.loaded = take_if_ready(load_), .checked = take_if_ready(check_)};
        if (input.loaded) renderer_.upload(*input.loaded);
        PolledEvents polled = poll_events(window_);
        input.events = std::move(polled.events);
        if (!polled.dropped_file.empty()) {
            if (std::optional<Error> failure = take_drop(polled.dropped_file))
                input.events.emplace_back(DropFailure{*failure});
        }
        if (shown_->watch.take_change()) input.events.emplace_back(FilesChanged{});
        if (screenshot_) input.events.emplace_back(*std::exchange(screenshot_, std::nullopt));
        input.window = window_.state();
        return input;
    }

    std::optional<Error> take_drop(const std::string& file) {
        return failure_of([&] {
            auto input = std::make_unique<ShownInput>(options_for_drop(request_, file));
            // A lone map is entered at once, and to fail then would end the program.
            if (const OpenFilesPtr& files = input->first_files; files->names.size() == 1)
                prepare_level(files, files->first_map, input->options.command.view.skill, draw_pool_);
            dropped_ = std::move(input);
        });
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
        load_ = std::async(std::launch::async, [this, load] { return run_load(shown_->options, load, load_pool_); });
        if (load.is_required) load_.wait();
        // Most loads are quick, and quicker if no frames are drawn meanwhile.
        return load_.wait_for(std::chrono::milliseconds(300)) == std::future_status::ready;
    }

    std::unique_ptr<ShownInput> shown_, dropped_;
    const cli::Request& request_;
    Window window_;
    FrameRenderer renderer_;
    ThreadPool load_pool_, draw_pool_;
    std::future<LoadResult> load_;
    std::future<CheckResult> check_;
    std::optional<ScreenshotResult> screenshot_;
};

}  // namespace

void run_in_window(const ViewerOptions& options, const cli::Request& request) {
    WindowHost(std::make_unique<ShownInput>(options), request).run();
}

}  // namespace cleave::detail::inline viewer
