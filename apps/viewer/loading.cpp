#include "loading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include "cli/report.hpp"
#include "formats/read_level.hpp"
#include "game/definitions.hpp"
#include "level/map_info_of.hpp"
#include "nodes/engine_tree.hpp"
#include "project/select_maps.hpp"
#include "project/tile_input.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::size_t first_chosen(const Input& input, const std::vector<std::string>& wanted) {
    try {
        const std::vector<bool> chosen = choose_maps(input.maps, wanted, input.archive->path());
        return static_cast<std::size_t>(std::find(chosen.begin(), chosen.end(), true) - chosen.begin());
    } catch (const Error&) {
        // What is wanted may well be in a WAD of the archive that could not be read.
        if (input.failures.empty()) throw;
        throw Error(input.failures.front());
    }
}

}  // namespace

OpenFilesPtr open_files(const cli::Request& options, const OpenFilesPtr& earlier) {
    OpenOptions open = options.open;
    // The files stay open while they are edited, and the level on screen must outlast a save.
    open.read_at_once = true;
    const std::vector<std::string> wanted = std::exchange(open.maps, {});
    const auto project =
        std::make_shared<const Project>(options.input, open, earlier ? earlier->project.get() : nullptr);
    const Input& input = project->input();
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const MapLumps& map : input.maps) {
        if (seen.insert(map.name()).second) names.push_back(map.name());
    }
    const MapLumps& chosen =
        input.maps[first_chosen(input, project->tiles() != nullptr ? slots_as_names(wanted) : wanted)];
    LoadedArt loaded = load_art(*project, chosen);
    ScreenArt screen_art(loaded.art);
    return std::make_shared<const OpenFiles>(
        OpenFiles{project, std::move(loaded), std::move(screen_art), std::move(names), chosen.name()});
}

void print_all(const cli::Request& request, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) cli::print_diagnostic(diagnostic, request.quiet);
}

void print_art_report(const cli::Request& request, const LoadedArt& loaded) {
    print_all(request, art_diagnostics({&loaded, 1}));
    print_all(request, missing_art_warning({&loaded, 1}));
}

PreparedLevel prepare_level(const OpenFilesPtr& files, const std::string& map, int skill, ThreadPool& pool) {
    const MapLumps& lumps = map_named(files->project->input(), map);
    const auto open = std::make_shared<OpenLevel>(
        OpenLevel{.files = files, .lumps = &lumps, .level = read_level(lumps, files->loaded, pool)});
    open->info = map_info_of(open->level);
    std::optional<GpuLevel> gpu_level;
    std::optional<Playthrough> play;
    pool.for_each(2, [&](std::size_t job) {
        // One each, so that neither depends on how far the other has come.
        const Art art = files->loaded.art.for_map();
        if (job == 0) {
            gpu_level = build_gpu_level(open->level, art, {.skill = skill});
            open->missing_art = art.missing();
        } else {
            open->tree = engine_tree(open->level, pool);
            play.emplace(open->level, open->tree, art, skill);
        }
    });
    bin_by_subsector(*gpu_level, open->tree);
    return {open, std::move(*gpu_level), std::move(*play)};
}

void Loader::request(const std::string& map, bool rereads_files) {
    if (!waiting_) waiting_.emplace();
    if (!map.empty()) waiting_->map = map;
    if (rereads_files) waiting_->rereads_files = true;
}

std::optional<LoadOutcome> Loader::poll(const OpenFilesPtr& files, const std::string& map) {
    std::chrono::milliseconds patience{0};
    if (!running_.valid()) {
        if (!waiting_) return std::nullopt;
        if (waiting_->map.empty()) waiting_->map = map;
        running_ = std::async(std::launch::async, [this, request = *waiting_, files] { return load(request, files); });
        waiting_.reset();
        // Most loads end within a blink, and sooner if no frames are drawn beside them.
        patience = std::chrono::milliseconds(300);
    }
    if (running_.wait_for(patience) != std::future_status::ready) return std::nullopt;
    return running_.get();
}

LoadOutcome Loader::load(const LoadRequest& request, const OpenFilesPtr& files) {
    LoadOutcome outcome{.request = request};
    try {
        outcome.files = request.rereads_files ? open_files(options_, files) : files;
        if (!request.map.empty()) {
            outcome.level =
                prepare_level(outcome.files, request.map, static_cast<int>(command_of(options_).view.skill), pool_);
        }
    } catch (const std::bad_alloc&) {
        outcome.failure = "out of memory";
    } catch (const std::exception& problem) {
        outcome.failure = problem.what();
    }
    return outcome;
}

}  // namespace cleave::detail::inline viewer
