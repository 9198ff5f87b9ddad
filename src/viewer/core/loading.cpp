#include "viewer/core/loading.hpp"

#include <filesystem>
#include <new>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "commands/draw_view.hpp"
#include "game/definitions.hpp"
#include "nodes/engine_tree.hpp"
#include "platform/disk.hpp"
#include "project/check_map.hpp"
#include "render/render_level.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline viewer {
namespace {

// A tile set is several files with one extension, and the user names any of them.
std::vector<std::string> tile_files_beside(const std::filesystem::path& named) {
    const std::string extension = upper_case(named.extension().string());
    std::vector<std::string> paths;
    for (const FolderEntry& entry : list_folder(named.parent_path().string())) {
        const std::filesystem::path file = named.parent_path() / entry.name;
        if (upper_case(file.extension().string()) == extension) paths.push_back(file.string());
    }
    return paths;
}

// The map that the user named must be there at the start, but an edit may rename or remove it.
const MapLumps& starting_map(const Project& project, const std::vector<std::string>& wanted, bool is_reload) {
    try {
        return project.first_chosen(wanted);
    } catch (const Error&) {
        if (!is_reload) throw;
        return project.first_chosen({});
    }
}

}  // namespace

std::optional<Error> failure_of(const std::function<void()>& job) {
    try {
        job();
        return std::nullopt;
    } catch (const Error& failure) {
        return failure;
    } catch (const std::bad_alloc&) {
        return Error("out of memory");
    } catch (const std::exception& problem) {
        return Error(problem.what());
    }
}

std::vector<std::string> watched_paths(const ViewerOptions& options) {
    std::vector<std::string> paths = options.open.files;
    paths.push_back(options.input);
    if (is_tile_set(options.input) && kind_at(options.input) != PathKind::folder) {
        for (std::string& path : tile_files_beside(options.input)) paths.push_back(std::move(path));
    }
    if (!options.open.palette.empty()) paths.push_back(options.open.palette);
    if (!options.open.iwad.empty()) paths.push_back(options.open.iwad);
    return paths;
}

Diagnostics OpenFiles::art_report() const {
    Diagnostics report = art_diagnostics({&loaded, 1});
    for (Diagnostic& warning : missing_art_warning({&loaded, 1})) report.push_back(std::move(warning));
    return report;
}

OpenFilesPtr open_files(const ViewerOptions& options, const OpenFilesPtr& earlier) {
    OpenOptions open = options.open;
    // The files stay open while they are edited, and the level on screen must survive a save.
    open.read_at_once = true;
    open.maps.clear();
    const auto project =
        std::make_shared<const Project>(options.input, open, earlier ? earlier->project.get() : nullptr);
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const MapLumps& map : project->input().maps) {
        if (seen.insert(map.name()).second) names.push_back(map.name());
    }
    const MapLumps& chosen = starting_map(*project, options.open.maps, earlier != nullptr);
    LoadedArt loaded = load_art(*project, chosen);
    ScreenArt screen_art(loaded.art);
    return std::make_shared<const OpenFiles>(
        OpenFiles{project, std::move(loaded), std::move(screen_art), std::move(names), chosen.name()});
}

PreparedLevel prepare_level(const OpenFilesPtr& files, const std::string& map, unsigned skill, ThreadPool& pool) {
    const MapLumps& lumps = map_named(files->project->input(), map);
    const auto open = std::make_shared<OpenLevel>(
        OpenLevel{.files = files, .lumps = &lumps, .level = read_level(lumps, files->loaded, pool)});
    std::optional<GpuLevel> gpu_level;
    std::optional<Playthrough> play;
    pool.for_each(2, [&](std::size_t job) {
        // Each job has its own, so that neither depends on the other's progress.
        const Art art = files->loaded.art.for_map(lumps.format);
        if (job == 0) {
            gpu_level = build_gpu_level(open->level, art, {.skill = static_cast<int>(skill)});
            open->missing_art = art.missing();
        } else {
            open->tree = engine_tree(open->level, pool);
            play.emplace(open->level, open->tree, art, static_cast<int>(skill));
        }
    });
    bin_by_subsector(*gpu_level, open->tree);
    return {open, std::move(*gpu_level), std::move(*play)};
}

View starting_view(const OpenLevel& open, const RenderOptions& options, Diagnostics& warnings) {
    const RenderLevel render_level =
        make_render_level(open.level, open.tree, open.files->loaded.art.for_map(open.level.format), {.things = false});
    for (Diagnostic& warning : viewpoint_warnings(render_level, options)) warnings.push_back(std::move(warning));
    return view_of(render_level, options);
}

LoadResult run_load(const ViewerOptions& options, const LoadRequest& request, ThreadPool& pool) {
    LoadResult result;
    result.failure = failure_of([&] {
        result.files = request.rereads_files ? open_files(options, request.files) : request.files;
        if (!request.map.empty())
            result.level = prepare_level(result.files, request.map, options.command.view.skill, pool);
    });
    return result;
}

CheckResult check_open_level(const OpenLevel& open) {
    const LoadedArt& loaded = open.files->loaded;
    CheckResult result;
    result.failure = failure_of([&] {
        result.findings = check_map(
            {open.files->project.get(), open.lumps, open.level, loaded, loaded.art.for_map(open.level.format)});
    });
    return result;
}

}  // namespace cleave::detail::inline viewer
