#include "viewer.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <thread>
#include <utility>

#include "base/text.hpp"
#include "cli/report.hpp"
#include "commands/draw_view.hpp"
#include "game/maps/next_map.hpp"
#include "game/measures.hpp"
#include "saved_settings.hpp"
#include "viewer/gl/api.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline viewer {
namespace {

// A set is several files with one extension, and the user names any of them.
std::vector<std::string> tile_files_beside(const std::filesystem::path& named) {
    const std::string extension = upper_case(named.extension().string());
    std::vector<std::string> paths;
    std::error_code failure;
    std::filesystem::directory_iterator file(std::filesystem::absolute(named, failure).parent_path(), failure);
    for (; !failure && file != std::filesystem::directory_iterator(); file.increment(failure)) {
        if (upper_case(file->path().extension().string()) == extension) paths.push_back(file->path().string());
    }
    return paths;
}

std::vector<std::string> watched_paths(const cli::Request& options) {
    std::vector<std::string> paths = options.open.files;
    paths.push_back(options.input);
    if (is_tile_set(options.input) && !std::filesystem::is_directory(options.input)) {
        for (std::string& path : tile_files_beside(options.input)) paths.push_back(std::move(path));
    }
    if (!options.open.palette.empty()) paths.push_back(options.open.palette);
    if (!options.open.iwad.empty()) paths.push_back(options.open.iwad);
    return paths;
}

MenuSettings first_settings(const ViewCommand& options) {
    MenuSettings settings = read_saved_settings();
    settings.palette_lighting = !options.filtered;
    settings.things = options.view.things;
    settings.fullscreen = options.fullscreen;
    if (options.field)
        settings.field_of_view =
            std::clamp(static_cast<int>(*options.field), MenuSettings::min_fov, MenuSettings::max_fov);
    return settings;
}

}  // namespace

Viewer::Viewer(const cli::Request& request)
    : request_(request),
      options_(command_of(request)),
      watch_(watched_paths(request)),
      files_(open_files(request)),
      window_({.size = frame_of(options_.view).size}),
      painter_(request.control.threads),
      display_{.menu = Menu({}, key_help(), first_settings(options_)), .stage = options_.view},
      loader_(request) {}

void Viewer::run() {
    for (const Diagnostic& failure : files_->project->input().failures) cli::print_warning(to_string(failure));
    list_maps();
    apply_settings();
    tell(event("opened").text("driver", gl_driver_name()).integer("maps", std::ssize(files_->names)));
    if (!request_.open.maps.empty() || options_.view.from || files_->names.size() == 1) {
        const LoadRequest request;
        ThreadPool pool(request_.control.threads);
        enter(prepare_level(files_, files_->first_map, static_cast<int>(options_.view.skill), pool), request);
    } else {
        open_menu();
    }
    print_art_report(request_, files_->loaded);

    for (double last = seconds(); !is_done_;) {
        for (SDL_Event input; SDL_PollEvent(&input) != 0;) handle(input);
        SDL_SetRelativeMouseMode(is_playing() && !display_.showing.automap ? SDL_TRUE : SDL_FALSE);
        if (watch_.take_change()) loader_.request("", /*rereads_files=*/true);
        collect_load();
        collect_findings();
        const double now = seconds();
        if (is_playing()) advance(now - last);
        last = now;
        if (!window_.is_minimised()) {
            paint();
            window_.show_frame();
        }
        // Not every driver waits for the screen, and the processor is better spent on a load or on the editor.
        const bool is_urgent = SDL_GetKeyboardFocus() != nullptr && !loader_.is_busy();
        const double shortest_frame = is_urgent ? 1.0 / 360 : 1.0 / tics_per_second;
        std::this_thread::sleep_for(std::chrono::duration<double>(now + shortest_frame - seconds()));
    }
    tell(event("quit"));
}

void Viewer::paint() {
    painter_.paint(window_.size(), files_->screen_art, display_, visit_.get(), {seconds(), tics_due_});
}

void Viewer::advance(double elapsed) {
    constexpr double longest_catch_up = 0.25;                         // seconds
    constexpr double turn_rate = 125, pan_rate = 0.8, zoom_rate = 3;  // in a second: degrees, windows, times
    elapsed = std::min(elapsed, longest_catch_up);
    const auto wishes = [&] {
        HeldWishes held = held_.wishes(display_.showing.automap);
        held.controls.run = held.controls.run != display_.menu.settings().always_run;
        return held;
    };
    const HeldWishes now = wishes();
    visit_->play.turn(now.turn_left * turn_rate * (now.controls.run ? 2 : 1) * elapsed, 0);
    const double pixels = pan_rate * window_.size().height * elapsed;
    if (now.pan_right != 0 || now.pan_down != 0) {
        visit_->automap.pan(now.pan_right * pixels, now.pan_down * pixels, window_.size());
    }
    if (now.zoom_in != 0) visit_->automap.zoom(std::pow(zoom_rate, now.zoom_in * elapsed));
    for (tics_due_ += elapsed * tics_per_second; tics_due_ >= 1; tics_due_ -= 1) {
        tick(wishes().controls);
        held_.forget_taps();
    }
}

void Viewer::tick(const Controls& controls) {
    constexpr double least_step = 1.0 / 16;
    Playthrough& play = visit_->play;
    const Eye before = play.eye();
    const std::optional<SectorId> sector = play.sector();
    const TicReport report = play.tick(controls);
    for (const std::string& message : report.messages) say(message);
    if (report.teleported) tell(event("teleported"));
    if (play.sector() != sector) tell(event("entered"));
    const Eye after = play.eye();
    const bool moves = std::hypot(after.x - before.x, after.y - before.y) > least_step;
    if (std::exchange(is_moving_, moves) && !moves) tell(event("stopped"));
    if (report.exit != LevelExit::none) take_exit(report.exit, report.next_map);
}

void Viewer::take_exit(LevelExit exit, std::int32_t number) {
    const bool is_secret = exit == LevelExit::secret;
    const std::optional<std::string> next = next_map(visit_->open->level.definitions(), files_->names, map_name(),
                                                     {.is_secret = is_secret, .number = number});
    tell(event("exit").flag("secret", is_secret).text("next", next.value_or("")));
    if (next) {
        loader_.request(*next, /*rereads_files=*/false);
    } else {
        say(is_secret ? "That is the secret exit, and no map follows" : "That is the exit, and no map follows");
    }
}

void Viewer::collect_load() {
    std::optional<LoadOutcome> outcome = loader_.poll(files_, map_name());
    if (!outcome) return;
    const bool rereads = outcome->request.rereads_files;
    const bool is_newer = rereads || (visit_ && visit_->open->files != outcome->files);
    // Though this map may be broken or gone, the file's others can be chosen.
    if (outcome->files) files_ = outcome->files;
    list_maps();
    try {
        if (outcome->failure) throw Error(*outcome->failure);
        if (outcome->level) {
            enter(std::move(*outcome->level), outcome->request);
        } else {
            tell(event("reloaded").real("ms", milliseconds_since(outcome->request.made)));
        }
        if (is_newer) display_.trouble.clear();
    } catch (const Error& failure) {
        constexpr double time_to_read = 10;
        const std::string cause = printable(failure.what());
        if (rereads && visit_) {
            display_.trouble = fmt::format("This is the last good level.\n{}", cause);
        } else {
            display_.messages.post(cause, seconds(), time_to_read);
        }
        if (!request_.json) cli::print_warning(cause);
        tell(event("failed").text("text", failure.what()));
        if (!visit_ && !display_.menu.is_open()) open_menu();
    }
}

void Viewer::enter(PreparedLevel prepared, const LoadRequest& request) {
    auto visit = std::make_unique<Visit>(prepared.open, std::move(prepared.play));
    painter_.upload(std::move(prepared.gpu_level));
    const std::unique_ptr<Visit> earlier = std::exchange(visit_, std::move(visit));
    const bool is_reload = earlier && request.rereads_files && earlier->open->level.name() == map_name();
    if (is_reload) {
        visit_->carry_on_from(*earlier);
    } else if (!earlier) {
        place_first_time();
    } else if (earlier->play.is_flying()) {
        visit_->play.set_flying(true);
    }
    apply_settings();
    list_maps();
    const std::string name = map_name(), &title = visit_->open->info.title;
    const std::string file = std::filesystem::path(request_.input).filename().string();
    window_.set_title(printable(fmt::format("{} {} - cleave", file, name)));
    const double milliseconds = milliseconds_since(request.made);
    tell(event(is_reload ? "reloaded" : "loaded").real("ms", milliseconds));
    if (is_reload) {
        say(fmt::format("Reloaded in {:.0f} ms", milliseconds));
    } else {
        display_.messages.clear();
        say(title.empty() ? name : fmt::format("{}: {}", name, title));
    }
    if (!earlier) say("F1 lists the keys");
    if (const std::vector<std::string>& missing = visit_->open->missing_art; !missing.empty()) {
        say(fmt::format("No art for {}, such as {}", counted(missing.size(), "name"), missing.front()));
    }
}

void Viewer::place_first_time() {
    if (options_.fly) visit_->play.set_flying(true);
    if (!options_.view.from && !options_.view.eye_height && options_.view.pitch == 0) return;
    const OpenLevel& open = *visit_->open;
    const RenderLevel stage = make_render_level(open.level, open.tree, files_->loaded.art.for_map(), {.things = false});
    print_all(request_, viewpoint_warnings(stage, options_.view));
    const View view = view_of(stage, options_.view);
    visit_->play.place({view.x, view.y, view.z, view.degrees, view.pitch});
}

void Viewer::list_maps() {
    const MapInfos infos(files_->loaded.art.files());
    std::vector<MenuRow> rows;
    std::size_t current = 0;
    for (const std::string& name : files_->names) {
        if (name == map_name()) current = rows.size();
        rows.push_back({name, infos.of(name).title});
    }
    display_.menu.set_maps(std::move(rows), current);
}

// While the findings are on show, each new level is checked too.
void Viewer::collect_findings() {
    if (!check_.valid()) {
        if (!display_.showing.findings || !visit_ || visit_->findings()) return;
        being_checked_ = visit_->open;
        check_ = std::async(std::launch::async, [open = being_checked_] { return check_open_level(*open); });
    }
    if (check_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    const bool is_current = std::exchange(being_checked_, nullptr) == visit_->open;
    const int step = std::exchange(finding_step_, 0);
    try {
        Findings findings = check_.get();
        if (!is_current) return;
        tell(event("checked").integer("findings", std::ssize(findings)));
        visit_->set_findings(std::move(findings));
        if (step != 0 && display_.showing.findings) step_finding(step);
    } catch (const Error& failure) {
        display_.showing.findings = false;
        say(failure.what());
    }
}

void Viewer::say(const std::string& text) {
    display_.messages.post(printable(text), seconds());
    tell(event("message").text("text", text));
}

void Viewer::tell(const JsonLine& line) const {
    if (!request_.json) return;
    cli::print_result(line.line());
    std::fflush(stdout);
}

void Viewer::tell_switch(const char* name, bool is_on) const {
    tell(event(name).flag("on", is_on));
}

JsonLine Viewer::event(const char* name) const {
    JsonLine line;
    line.text("event", name);
    if (!visit_) return line;
    const Eye eye = visit_->play.eye();
    line.text("map", map_name()).real("x", eye.x).real("y", eye.y).real("z", eye.z).real("degrees", eye.degrees);
    if (const std::optional<SectorId> sector = visit_->play.sector()) line.integer("sector", number(*sector));
    return line;
}

}  // namespace cleave::detail::inline viewer
