#include "viewer/core/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "game/definitions.hpp"
#include "game/maps/next_map.hpp"
#include "game/measures.hpp"
#include "level/map_info_of.hpp"

namespace cleave::detail::inline viewer {

Viewer::Viewer(const ViewerOptions& options, OpenFilesPtr files, const HostInfo& host, ThreadPool& pool)
    : command_(options.command),
      skips_title_(!options.open.maps.empty() || command_.view.from || files->names.size() == 1),
      driver_(host.driver),
      pool_(pool),
      files_(std::move(files)),
      saved_(host.saved_settings),
      ui_{.menu = Menu({}, key_help(), saved_.with_flags(command_)), .monsters = command_.view.monsters} {}

FrameOutput Viewer::frame(double seconds, FrameInput input) {
    const double elapsed = seconds - std::exchange(seconds_, seconds);
    const bool is_resized = std::exchange(window_, input.window).size != input.window.size;
    if (!std::exchange(has_started_, true)) {
        start();
    } else if (is_resized) {
        emit(event("resized").integer("width", window_.size.width).integer("height", window_.size.height));
    }
    if (input.loaded && running_load_) finish_load(std::move(*input.loaded));
    if (input.checked && being_checked_) finish_check(std::move(*input.checked));
    for (const InputEvent& each : input.events) std::visit([this](const auto& one) { handle(one); }, each);
    if (is_playing()) advance(elapsed);
    start_load();
    start_check();

    output_.captures_mouse = mode() == InputMode::first_person;
    if (!window_.is_minimised || !output_.screenshot.empty())
        output_.contents =
            compose_frame(window_.size, files_->screen_art, ui_, session_.get(), {seconds_, tics_due_}, pool_);
    if (output_.quits) emit(event("quit"));
    return std::exchange(output_, {});
}

void Viewer::start() {
    list_maps();
    apply_settings();
    emit(event("opened").text("driver", driver_).integer("maps", std::ssize(files_->names)));
    if (skips_title_) {
        next_load() = {.map = files_->first_map, .is_required = true};
    } else {
        open_menu();
        output_.diagnostics = files_->art_report();
    }
}

void Viewer::advance(double elapsed) {
    constexpr double max_elapsed = 0.25;                              // seconds
    constexpr double turn_rate = 125, pan_rate = 0.8, zoom_rate = 3;  // per second: degrees, window heights, times
    elapsed = std::clamp(elapsed, 0.0, max_elapsed);
    const auto held_input = [&] {
        HeldInput held = held_.input(mode());
        held.controls.run = held.controls.run != ui_.menu.settings().always_run;
        return held;
    };
    const HeldInput now = held_input();
    session_->play.turn(now.turn_left * turn_rate * (now.controls.run ? 2 : 1) * elapsed, 0);
    const double pixels = pan_rate * window_.size.height * elapsed;
    if (now.pan_right != 0 || now.pan_down != 0)
        session_->automap.pan(now.pan_right * pixels, now.pan_down * pixels, window_.size);
    if (now.zoom_in != 0) session_->automap.zoom(std::pow(zoom_rate, now.zoom_in * elapsed));
    for (tics_due_ += elapsed * tics_per_second; tics_due_ >= 1; tics_due_ -= 1) {
        tick(held_input().controls);
        held_.end_tic();
    }
}

void Viewer::tick(const Controls& controls) {
    constexpr double min_step = 1.0 / 16;
    Playthrough& play = session_->play;
    const Eye before = play.eye();
    const std::optional<SectorId> sector = play.sector();
    const TicReport report = play.tick(controls);
    for (const std::string& message : report.messages) show_message(message);
    if (report.teleported) emit(event("teleported"));
    if (play.sector() != sector) emit(event("entered"));
    const Eye after = play.eye();
    const bool moves = (after.at - before.at).length() > min_step;
    if (std::exchange(is_moving_, moves) && !moves) emit(event("stopped"));
    if (report.exit != LevelExit::none) take_exit(report.exit, report.next_map);
}

void Viewer::take_exit(LevelExit exit, std::int32_t number) {
    const bool is_secret = exit == LevelExit::secret;
    const std::optional<std::string> next = next_map(session_->open->level.definitions(), files_->names, map_name(),
                                                     {.is_secret = is_secret, .number = number});
    emit(event("exit").flag("secret", is_secret).text("next", next.value_or("")));
    if (next) {
        next_load().map = *next;
    } else {
        show_message(is_secret ? "That is the secret exit, and no map follows"
                               : "That is the exit, and no map follows");
    }
}

LoadRequest& Viewer::next_load() {
    if (!waiting_load_) waiting_load_ = Load{.requested_at = seconds_};
    return waiting_load_->request;
}

void Viewer::start_load() {
    if (running_load_ || !waiting_load_) return;
    LoadRequest& request = waiting_load_->request;
    request.files = files_;
    if (request.map.empty()) request.map = map_name();
    output_.load = request;
    running_load_ = std::exchange(waiting_load_, std::nullopt);
}

void Viewer::finish_load(LoadResult result) {
    const Load load = *std::exchange(running_load_, std::nullopt);
    const bool is_newer = load.request.rereads_files || (session_ && session_->open->files != result.files);
    // Though this map may be broken or gone, the file's others can be chosen.
    if (result.files) files_ = result.files;
    if (result.failure) {
        if (load.request.is_required) throw Error(*result.failure);
        report_failed_load(*result.failure, load.request.rereads_files);
    } else if (result.level) {
        enter(std::move(*result.level), load);
    } else {
        emit(event("reloaded").real("ms", 1000 * (seconds_ - load.requested_at)));
    }
    if (is_newer && !result.failure) ui_.reload_error.clear();
    list_maps();
    if (!load.request.is_required) return;
    for (Diagnostic& diagnostic : files_->art_report()) output_.diagnostics.push_back(std::move(diagnostic));
}

void Viewer::report_failed_load(const Error& failure, bool is_reload) {
    constexpr double time_to_read = 10;
    const std::string cause = printable(failure.what());
    if (is_reload && session_) {
        ui_.reload_error = fmt::format("This is the last good level.\n{}", cause);
    } else {
        ui_.messages.post(cause, seconds_, time_to_read);
    }
    output_.load_failure = cause;
    emit(event("failed").text("text", failure.what()));
    if (mode() == InputMode::title) open_menu();
}

void Viewer::enter(PreparedLevel prepared, const Load& load) {
    const std::unique_ptr<LevelSession> earlier =
        std::exchange(session_, std::make_unique<LevelSession>(prepared.open, std::move(prepared.play), command_.view));
    const std::string name = map_name(), title = map_info_of(session_->open->level).title;
    const bool is_reload = earlier && load.request.rereads_files && earlier->open->level.name() == name;
    if (is_reload) {
        session_->resume_from(*earlier);
    } else if (!earlier) {
        place_by_options();
    } else if (earlier->play.is_flying()) {
        session_->play.set_flying(true);
    }
    apply_settings();
    const std::string file = std::filesystem::path(files_->project->path()).filename().string();
    output_.window_title = printable(fmt::format("{} {} - cleave", file, name));
    const double milliseconds = 1000 * (seconds_ - load.requested_at);
    emit(event(is_reload ? "reloaded" : "loaded").real("ms", milliseconds));
    if (is_reload) {
        show_message(fmt::format("Reloaded in {:.0f} ms", milliseconds));
    } else {
        ui_.messages.clear();
        show_message(title.empty() ? name : fmt::format("{}: {}", name, title));
    }
    if (!earlier) show_message("F1 lists the keys");
    if (const std::vector<std::string>& missing = session_->open->missing_art; !missing.empty())
        show_message(fmt::format("No art for {}, such as {}", counted(missing.size(), "name"), missing.front()));
}

void Viewer::place_by_options() {
    if (command_.fly) session_->play.set_flying(true);
    if (!command_.view.from && !command_.view.eye_height && command_.view.pitch == 0) return;
    const View view = starting_view(*session_->open, command_.view, output_.diagnostics);
    session_->play.place({{view.x, view.y}, view.z, view.degrees, view.pitch});
}

void Viewer::list_maps() {
    const MapInfos infos(files_->loaded.art.files());
    std::vector<MenuRow> rows;
    std::size_t current = 0;
    for (const std::string& name : files_->names) {
        if (name == map_name()) current = rows.size();
        rows.push_back({name, infos.of(name).title});
    }
    ui_.menu.set_maps(std::move(rows), current);
}

// While the findings are shown, each new level is checked too.
void Viewer::start_check() {
    if (being_checked_ || !ui_.toggles.findings || !session_ || session_->findings()) return;
    output_.check = being_checked_ = session_->open;
}

void Viewer::finish_check(CheckResult result) {
    const bool is_current = std::exchange(being_checked_, nullptr) == session_->open;
    const int step = std::exchange(finding_step_, 0);
    if (result.failure) {
        ui_.toggles.findings = false;
        show_message(result.failure->what());
    } else if (is_current) {
        emit(event("checked").integer("findings", std::ssize(result.findings)));
        session_->set_findings(std::move(result.findings));
        if (step != 0 && ui_.toggles.findings) step_finding(step);
    }
}

void Viewer::show_message(const std::string& text) {
    ui_.messages.post(printable(text), seconds_);
    emit(event("message").text("text", text));
}

JsonLine Viewer::event(const char* name) const {
    JsonLine line;
    line.text("event", name);
    if (!session_) return line;
    const Eye eye = session_->play.eye();
    line.text("map", map_name()).real("x", eye.at.x).real("y", eye.at.y).real("z", eye.z).real("degrees", eye.degrees);
    if (const std::optional<SectorId> sector = session_->play.sector()) line.integer("sector", number(*sector));
    return line;
}

}  // namespace cleave::detail::inline viewer
