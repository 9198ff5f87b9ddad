// The viewer's core. It has no window, clock or thread, and reads and writes no file: a host calls `frame`, draws the
// result, and runs the jobs that it asks for. viewer.cpp runs and changes levels; viewer_input.cpp handles the input.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "commands/run/json_line.hpp"
#include "viewer/core/bindings.hpp"
#include "viewer/core/compose_frame.hpp"
#include "viewer/core/input.hpp"
#include "viewer/core/output.hpp"
#include "viewer/core/saved_settings.hpp"

namespace cleave::detail::inline viewer {

struct HostInfo {
    std::string driver;          // the name of the graphics driver
    std::string saved_settings;  // the last FrameOutput::saved_settings of an earlier run, if any
};

class Viewer {
public:
    // `pool` is for the software renderer, and must outlive the viewer.
    Viewer(const ViewerOptions& options, OpenFilesPtr files, const HostInfo& host, ThreadPool& pool);

    // `seconds` is the time now, on any clock that never goes back. Throws if a required load has failed.
    FrameOutput frame(double seconds, FrameInput input);

private:
    struct Load {
        LoadRequest request;
        double requested_at = 0;
    };

    void start();
    void advance(double elapsed);
    void tick(const Controls& controls);
    void take_exit(LevelExit exit, std::int32_t number);

    // One load runs at a time, and the requests that come meanwhile merge into one.
    LoadRequest& next_load();
    void start_load();
    void finish_load(LoadResult result);
    void report_failed_load(const Error& failure, bool is_reload);
    void enter(PreparedLevel prepared, const Load& load);
    void place_by_options();
    void list_maps();

    void start_check();
    void finish_check(CheckResult result);

    void handle(const KeyDown& press);
    void handle(const KeyUp& release);
    void handle(const PointerMove& move);
    void handle(const MouseLook& look);
    void handle(const WheelTurn& wheel);
    void handle(const FocusChange& change);
    void handle(const FilesChanged& change);
    void handle(const CloseRequest& request);
    void handle(const DropFailure& failure);
    void handle(const ScreenshotResult& result);

    void act(Action action, const KeyDown& press);
    void act(LevelAction action, const KeyDown& press);
    void act(HeldAction action, const KeyDown& press);
    void act(MenuAction action, const KeyDown& press);
    void open_menu(MenuPage page = MenuPage::main);
    void handle_menu_event(MenuEvent outcome, const MenuSettings& before);
    void apply_settings();
    void toggle(const char* name, bool& is_on);
    void step_map(int step);
    void step_finding(int step);

    // On the screen, and as an event.
    void show_message(const std::string& text);
    void emit(const JsonLine& line) { output_.events.push_back(line.line()); }
    // With the map and the player's position, where there is one.
    [[nodiscard]] JsonLine event(const char* name) const;
    [[nodiscard]] std::string map_name() const { return session_ ? session_->open->level.name() : ""; }
    [[nodiscard]] InputMode mode() const;
    [[nodiscard]] bool is_playing() const { return session_ && !ui_.menu.is_open(); }

    ViewCommand command_;
    bool skips_title_;
    std::string driver_;
    ThreadPool& pool_;
    OpenFilesPtr files_;
    SavedSettings saved_;
    UiState ui_;
    std::unique_ptr<LevelSession> session_;
    HeldKeys held_;

    std::optional<Load> waiting_load_, running_load_;
    OpenLevelPtr being_checked_;
    int finding_step_ = 0;  // to take once the check is done

    bool has_started_ = false, is_moving_ = false;
    double seconds_ = 0, tics_due_ = 0;
    WindowState window_;
    FrameOutput output_;  // of the frame in progress
};

}  // namespace cleave::detail::inline viewer
