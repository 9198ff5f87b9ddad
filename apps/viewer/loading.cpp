#include "loading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include "file_watch.hpp"
#include "formats/read_level.hpp"
#include "game/definitions.hpp"
#include "project/select_maps.hpp"
#include "render/stage.hpp"

namespace cleave::detail::inline viewer {
namespace {

// What is wanted may well be in a WAD of the archive that could not be read.
[[noreturn]] void refuse_missing_map(const Input& input, const Error& otherwise) {
    throw input.failures.empty() ? otherwise : Error(input.failures.front());
}

std::size_t first_chosen(const Input& input, const std::vector<std::string>& wanted) {
    try {
        const std::vector<bool> chosen = choose_maps(input.maps, wanted, input.archive->path());
        return static_cast<std::size_t>(std::find(chosen.begin(), chosen.end(), true) - chosen.begin());
    } catch (const Error& failure) {
        refuse_missing_map(input, failure);
    }
}

// Of two maps with one name the engine plays the later.
const MapLumps& map_called(const Input& input, const std::string& name) {
    const auto is_it = [&](const MapLumps& map) { return map.name() == name; };
    const auto found = std::find_if(input.maps.rbegin(), input.maps.rend(), is_it);
    if (found != input.maps.rend()) return *found;
    refuse_missing_map(input, Error({.file = input.archive->path()}, fmt::format("no longer holds {}", name)));
}

}  // namespace

OpenFilesPtr open_files(const cli::RenderOptions& options, const OpenFilesPtr& earlier) {
    // The files stay open while they are edited, and the level on screen must outlast a save.
    const FileReader reader(FileReader::Loading::eager);
    AnyInput input = open_any_input(options.common.input, {}, options.common.tiles, reader);
    if (input.tiles && !earlier) warn_of_idle(options.common, {"--iwad"}, "to tile maps, which bring their own art");
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (MapLumps& map : input.maps) {
        if (options.common.game && !input.tiles) map.game = options.common.game;
        if (seen.insert(map.name()).second) names.push_back(map.name());
    }
    const std::vector<std::string>& wanted = options.common.maps;
    MapLumps& chosen = input.maps[first_chosen(input, input.tiles ? slots_as_names(wanted) : wanted)];
    std::string first_map = chosen.name();
    std::map<std::string, ArchivePtr> art_files;
    const auto open_art = [&](const std::string& path) {
        const std::string stamp = stamp_of_file(path);
        ArchivePtr archive =
            earlier && earlier->art_files.contains(stamp) ? earlier->art_files.at(stamp) : open_archive(path, reader);
        if (!stamp.empty() && archive->container() != Container::folder) art_files[stamp] = archive;
        return archive;
    };
    LoadedArt loaded = load_art(options.art, input, chosen, open_art);
    ScreenArt screen_art(loaded.art);
    return std::make_shared<const OpenFiles>(OpenFiles{std::move(input), std::move(loaded), std::move(screen_art),
                                                       std::move(names), std::move(first_map), std::move(art_files)});
}

PreparedLevel prepare_level(const OpenFilesPtr& files, const std::string& map, int skill, ThreadPool& pool) {
    const MapLumps& lumps = map_called(files->input, map);
    const auto open =
        std::make_shared<OpenLevel>(OpenLevel{.files = files, .lumps = &lumps, .level = read_level(lumps, pool)});
    open->level.mod_definitions = read_definitions(open->level.game, files->loaded.art.files());
    open->info = open->level.definitions().map_infos.of(map);
    std::optional<Scenery> scenery;
    std::optional<Playthrough> play;
    pool.for_each(2, [&](std::size_t job) {
        // One each, so that neither depends on how far the other has come.
        const Art art = files->loaded.art.for_map();
        if (job == 0) {
            scenery = prepare_scenery(open->level, art, {.sky = open->info.sky, .skill = skill});
            open->missing_art = art.missing();
        } else {
            open->tree = engine_tree(open->level, pool);
            play.emplace(open->level, open->tree, art, skill);
        }
    });
    hang_on_tree(*scenery, open->tree);
    return {open, std::move(*scenery), std::move(*play)};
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
            outcome.level = prepare_level(outcome.files, request.map, static_cast<int>(options_.skill), pool_);
        }
    } catch (const std::bad_alloc&) {
        outcome.failure = "out of memory";
    } catch (const std::exception& problem) {
        outcome.failure = problem.what();
    }
    return outcome;
}

}  // namespace cleave::detail::inline viewer
