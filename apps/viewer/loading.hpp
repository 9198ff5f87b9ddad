// From files to a level that is ready to show. None of it needs OpenGL, so it runs beside the drawing.
#pragma once

#include <chrono>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "game/maps/map_info.hpp"
#include "project/load_art.hpp"
#include "viewer/scene/gpu_level.hpp"
#include "viewer/sim/playthrough.hpp"
#include "viewer/ui/screen_art.hpp"

namespace cleave::detail::inline viewer {

// The input and its art as they were at one time.
struct OpenFiles {
    std::shared_ptr<const Project> project;  // with every map, whatever --map says
    LoadedArt loaded;

    ScreenArt screen_art;
    std::vector<std::string> names;  // of the maps, each once
    std::string first_map;           // that --map chooses
};
using OpenFilesPtr = std::shared_ptr<const OpenFiles>;

// The IWAD and the other art files are taken from `earlier` if they have not changed.
OpenFilesPtr open_files(const cli::Request& options, const OpenFilesPtr& earlier = nullptr);

inline const ViewCommand& command_of(const cli::Request& request) {
    return std::get<ViewCommand>(request.command);
}

void print_all(const cli::Request& request, const Diagnostics& diagnostics);
// Which IWAD was found, and what art was not.
void print_art_report(const cli::Request& request, const LoadedArt& loaded);

struct OpenLevel {
    OpenFilesPtr files;
    const MapLumps* lumps = nullptr;
    MapInfo info;
    Level level;
    Tree tree;
    std::vector<std::string> missing_art;
};
using OpenLevelPtr = std::shared_ptr<const OpenLevel>;

struct PreparedLevel {
    OpenLevelPtr open;
    GpuLevel gpu_level;
    Playthrough play;
};

PreparedLevel prepare_level(const OpenFilesPtr& files, const std::string& map, int skill, ThreadPool& pool);

inline double milliseconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct LoadRequest {
    std::string map;  // empty on the title screen
    bool rereads_files = false;
    std::chrono::steady_clock::time_point made = std::chrono::steady_clock::now();
};

struct LoadOutcome {
    LoadRequest request;
    OpenFilesPtr files;
    std::optional<PreparedLevel> level;
    std::optional<std::string> failure;
};

// Does one request at a time on a thread of its own. Those that come meanwhile merge into one.
class Loader {
public:
    explicit Loader(const cli::Request& options) : options_(options), pool_(options.control.threads) {}

    // An empty `map` means whichever is shown when its turn comes.
    void request(const std::string& map, bool rereads_files);
    // Call it every frame, with what is now shown.
    std::optional<LoadOutcome> poll(const OpenFilesPtr& files, const std::string& map);
    [[nodiscard]] bool is_busy() const { return waiting_ || running_.valid(); }

private:
    LoadOutcome load(const LoadRequest& request, const OpenFilesPtr& files);

    const cli::Request& options_;
    ThreadPool pool_;
    std::optional<LoadRequest> waiting_;
    std::future<LoadOutcome> running_;
};

}  // namespace cleave::detail::inline viewer
