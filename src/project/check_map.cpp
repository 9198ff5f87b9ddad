#include "project/check_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "check/check_level.hpp"
#include "check/file/file_checks.hpp"
#include "check/tile_checks.hpp"
#include "platform/paths.hpp"
#include "project/search_iwad.hpp"

namespace cleave::detail::inline project {
namespace {

IwadSource iwad_source(const LoadedArt& loaded, Game game, const Project* project) {
    if (loaded.was_searched_for) return loaded.guessed_game == game ? IwadSource::guessed : IwadSource::none;
    if (loaded.iwad.empty() && !loaded.named_game) return IwadSource::none;
    const Wad* first = loaded.art.files().sources().front().wad;
    const bool is_input = project != nullptr && first != nullptr &&
                          (first->path == project->path() || is_same_file(first->path, project->path()));
    return is_input ? IwadSource::input : IwadSource::named;
}

// Those that a player loads one at a time, as from a download or a team's folder. A PK3 is loaded whole.
std::set<std::string> separate_wads(const Input& input) {
    const std::string extension = upper_case(std::filesystem::path(input.archive->path()).extension().string());
    std::set<std::string> paths;
    if (extension.ends_with("PK3") || extension.ends_with("PK7")) return paths;
    for (const Input::Source& source : input.sources) {
        if (source.member != nullptr && !source.member->is_map_wad()) paths.insert(source.wad->path);
    }
    return paths;
}

void check_duplicate_maps(Input input, Findings& findings) {
    const std::set<std::string> separate = separate_wads(input);
    std::set<std::pair<std::string, std::string>> in_own_wad;
    std::set<std::string> loaded_together;
    for (const MapLumps& map : input.maps) {
        if (!separate.contains(map.origin.file) || !in_own_wad.emplace(map.origin.file, map.name()).second)
            loaded_together.insert(map.name());
    }
    std::map<std::string, std::vector<std::string>> holders;
    const auto file_name = [](const std::string& path) {
        return printable(std::filesystem::path(path).filename().string());
    };
    for (const Diagnostic& replaced : drop_replaced_maps(input))
        holders[replaced.map].push_back(file_name(replaced.file));
    for (const MapLumps& played : input.maps) {
        const auto found = holders.find(played.name());
        if (found == holders.end()) continue;
        const std::vector<std::string>& files = found->second;
        const bool is_one_wad = input.archive->container() == Container::wad;
        findings.push_back(
            {.code = "duplicate-map",
             .kind = error_if(loaded_together.contains(played.name())),
             .message = fmt::format(
                 "{} is in the file {} times, and engines play only the last{}. Remove or rename the others.",
                 printable(played.name()), files.size() + 1,
                 is_one_wad ? ""
                            : fmt::format(", in {} and not in {}", file_name(played.origin.file), first_few(files))),
             .lump = played.name()});
    }
}

}  // namespace

Findings check_map(const MapToCheck& map, const CheckOptions& options, ThreadPool* pool) {
    if (const TileMap* tiles = map.project != nullptr ? map.project->tile_map(*map.lumps) : nullptr)
        return check_tile_map(*tiles);
    Findings findings = check_level(map.level, map.art, map.lumps, options, map.loaded.guessed_game, pool);
    // A mod with a palette of its own looks like a whole game to the check of names.
    for (Finding& finding : findings) {
        const bool is_of_name = finding.code == "unknown-texture" || finding.code == "unknown-flat";
        if (is_of_name && map.loaded.was_searched_for && map.loaded.iwad.empty()) finding.kind = FindingKind::warning;
    }
    if (map.lumps != nullptr) check_lump_order(*map.lumps, options.target, findings);
    const bool has_iwad = iwad_source(map.loaded, map.level.game, nullptr) != IwadSource::none;
    check_secret_exits(map.level, map.art.files(), options.target, has_iwad, findings);
    sort_findings(findings);
    return findings;
}

Findings check_whole_file(const Project& project, const ProjectArt& arts, const CheckOptions& options) {
    if (project.tiles() != nullptr) return {};
    const Input& input = project.input();
    const LoadedArt& loaded = arts.of(input.maps.front().name());
    const Game game = loaded.named_game.value_or(wish_for(project, input.maps.front()).game);
    const Art art = loaded.art.for_map().for_target(options.target);
    const FileContext context{art,
                              input.maps,
                              options.target,
                              game,
                              iwad_source(loaded, game, &project),
                              input.is_selection,
                              input.archive->path()};
    Findings findings;
    check_duplicate_maps(input, findings);
    check_art(context, findings);
    check_map_info(context, loaded.known->references(art.files()), findings);
    sort_findings(findings);
    return findings;
}

}  // namespace cleave::detail::inline project
