// The window's loop. viewer.cpp runs and loads levels; viewer_input.cpp answers the keys and the mouse.
#pragma once

#include <SDL_events.h>

#include <chrono>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "commands/run/json_line.hpp"
#include "file_watch.hpp"
#include "keyboard.hpp"
#include "loading.hpp"
#include "painter.hpp"
#include "visit.hpp"
#include "window.hpp"

namespace cleave::detail::inline viewer {

class Viewer {
public:
    explicit Viewer(const cli::Request& request);
    // Until the user quits. Throws if the first level cannot be shown.
    void run();

private:
    void advance(double elapsed);
    void tick(const Controls& controls);
    void take_exit(LevelExit exit, std::int32_t number);
    void collect_load();
    void enter(PreparedLevel prepared, const LoadRequest& request);
    void place_first_time();
    void list_maps();
    void collect_findings();
    void paint();

    void handle(const SDL_Event& input);
    void handle_key(const SDL_KeyboardEvent& key);
    void handle_menu_mouse(const SDL_Event& input);
    void handle_level_mouse(const SDL_Event& input);
    void answer(MenuEvent outcome);
    void act(KeyAction action);
    void act_in_level(KeyAction action);
    void open_menu();
    void apply_settings();
    void step_map(int step);
    void step_finding(int step);
    void save_screenshot();

    // On the screen, and as an event.
    void say(const std::string& text);
    // One line of --json.
    void tell(const JsonLine& line) const;
    void tell_switch(const char* name, bool is_on) const;
    // With the map and the player's place, where there is one.
    [[nodiscard]] JsonLine event(const char* name) const;
    [[nodiscard]] double seconds() const { return milliseconds_since(started_) / 1000; }
    [[nodiscard]] std::string map_name() const { return visit_ ? visit_->open->level.name() : ""; }
    [[nodiscard]] bool is_playing() const { return visit_ && !display_.menu.is_open(); }

    const cli::Request& request_;
    const ViewCommand& options_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    FileWatch watch_;  // before the files are read, so that no change slips between
    OpenFilesPtr files_;
    Window window_;
    Painter painter_;
    Display display_;
    Loader loader_;
    std::unique_ptr<Visit> visit_;
    HeldKeys held_;

    OpenLevelPtr being_checked_;
    std::future<Findings> check_;
    int finding_step_ = 0;  // to take once the check is done

    double tics_due_ = 0;
    bool is_moving_ = false, is_done_ = false;
};

}  // namespace cleave::detail::inline viewer
