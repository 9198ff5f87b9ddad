// The slow jobs: reading files, preparing a level and checking it. A host may run each on any thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/finding.hpp"
#include "cleave/command.hpp"
#include "project/load_art.hpp"
#include "viewer/scene/gpu_level.hpp"
#include "viewer/sim/playthrough.hpp"
#include "viewer/ui/screen_art.hpp"

namespace cleave::detail::inline viewer {

// What the user asked to view.
struct ViewerOptions {
    std::string input;
    OpenOptions open;
    ViewCommand command;
};

// Whatever it throws, for a job that fails must not take the level on screen with it.
std::optional<Error> failure_of(const std::function<void()>& job);

// The files and folders whose change should cause a reload.
std::vector<std::string> watched_paths(const ViewerOptions& options);

// The input and its art as they were at one time.
struct OpenFiles {
    std::shared_ptr<const Project> project;  // with every map, whichever are chosen
    LoadedArt loaded;
    ScreenArt screen_art;
    std::vector<std::string> names;  // of the maps, each once
    std::string first_map;           // of those that are chosen, or of all if an edit has removed one of those

    // Which IWAD was found, and what art has been missed so far.
    [[nodiscard]] Diagnostics art_report() const;
};
using OpenFilesPtr = std::shared_ptr<const OpenFiles>;

// The IWAD and the other art files are taken from `earlier` if they have not changed.
OpenFilesPtr open_files(const ViewerOptions& options, const OpenFilesPtr& earlier = nullptr);

struct OpenLevel {
    OpenFilesPtr files;
    const MapLumps* lumps = nullptr;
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

PreparedLevel prepare_level(const OpenFilesPtr& files, const std::string& map, unsigned skill, ThreadPool& pool);

// Where the options put the camera. Adds a warning if that is nowhere in the level.
View starting_view(const OpenLevel& open, const RenderOptions& options, Diagnostics& warnings);

struct LoadRequest {
    OpenFilesPtr files;
    std::string map;  // empty on the title screen
    bool rereads_files = false;
    // There is nothing to show without it, so the host should finish it before the next frame.
    bool is_required = false;
};

struct LoadResult {
    OpenFilesPtr files;  // null if they could not be read again
    std::optional<PreparedLevel> level;
    std::optional<Error> failure;
};

LoadResult run_load(const ViewerOptions& options, const LoadRequest& request, ThreadPool& pool);

struct CheckResult {
    Findings findings;
    std::optional<Error> failure;
};

// What `cleave check` finds with no flags.
CheckResult check_open_level(const OpenLevel& open);

}  // namespace cleave::detail::inline viewer
