#include "project/load_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "archive/find_iwad.hpp"
#include "base/text.hpp"
#include "formats/read_level.hpp"

namespace cleave::detail::inline project {
namespace {

// Some editors save a lone map under the heading IWAD.
bool is_whole_game(const Wad& wad) {
    return wad.is_iwad && std::ranges::find(wad.lumps, LumpName("PLAYPAL"), &Lump::name) != wad.lumps.end();
}

std::vector<std::string> found_iwads(const Project& project, const std::string& map_name) {
    if (!project.options().search_for_iwad) return {};
    return find_iwads(project.iwad_folders(), map_name, project.art_reader());
}

ArchivePtr first_readable(const std::vector<std::string>& paths, const Project& project) {
    for (const std::string& path : paths) {
        try {
            return project.open_art(path);
        } catch (const Error&) {
            // The user did not ask for this one, and the next may serve.
        }
    }
    return nullptr;
}

// Detecting a map's game may take reading it, which is worth while only if there is a choice of games.
std::vector<std::string> own_game_first(std::vector<std::string> iwads, const MapLumps& map) {
    if (std::ranges::all_of(iwads, [](const std::string& path) { return other_game_of(path).empty(); })) return iwads;
    try {
        const Game game = map.game ? *map.game : formats::read_level(map).game;
        std::ranges::stable_partition(
            iwads, [&](const std::string& path) { return other_game_of(path) == game_info(game).word; });
    } catch (const Error&) {
        // The command reports this when it reads the map itself.
    }
    return iwads;
}

}  // namespace

std::shared_ptr<const Definitions> LoadedArt::definitions(Game game) const {
    const std::scoped_lock lock(by_game->mutex);
    std::shared_ptr<const Definitions>& known = by_game->known[game];
    if (!known) known = read_definitions(game, art.files());
    return known;
}

Level read_level(const MapLumps& map, const LoadedArt& loaded, ThreadPool& pool) {
    Level level = formats::read_level(map, pool);
    level.mod_definitions = loaded.definitions(level.game);
    return level;
}

LoadedArt load_art(const Project& project, const MapLumps& map, const ArtOptions& more) {
    const ArchivePtr& input = project.input().archive;
    const std::string& named = more.iwad.empty() ? project.options().iwad : more.iwad;
    const bool input_is_base = input->is_converted() || is_whole_game(input->wad());
    const bool must_search = !input_is_base && named.empty();
    std::vector<ArchivePtr> archives;
    if (input_is_base) archives.push_back(input);
    // Tile maps bring all their art, in a palette that is no IWAD's.
    if (!named.empty() && !input->is_converted()) archives.push_back(project.open_iwad(named));
    const std::optional<Game> game =
        archives.empty() ? std::nullopt : game_of_lumps(archives.back()->wad().lumps, true);
    std::optional<Game> guessed_game;
    if (must_search) {
        if (ArchivePtr found = first_readable(own_game_first(found_iwads(project, map.name()), map), project)) {
            guessed_game = game_of_lumps(found->wad().lumps, true);
            archives.push_back(std::move(found));
        }
    }
    std::string iwad = archives.empty() ? "" : archives.back()->path();
    for (const std::string& file : project.options().files) archives.push_back(project.open_art(file));
    for (const std::string& file : more.files) archives.push_back(project.open_art(file));
    if (!input_is_base) archives.push_back(input);
    return {.art = Art(LoadOrder::of(archives)),
            .iwad = std::move(iwad),
            .was_searched_for = must_search,
            .named_game = game,
            .guessed_game = guessed_game};
}

ProjectArt::ProjectArt(const Project& project, const ArtOptions& more) {
    const std::vector<MapLumps>& maps = project.input().maps;
    arts_.push_back(load_art(project, maps.front(), more));
    if (!arts_.front().was_searched_for || arts_.front().iwad.empty() || maps.size() == 1) return;

    const std::array found = {found_iwads(project, "MAP01"), found_iwads(project, "E1M1")};
    for (const MapLumps& map : maps) {
        const ArchivePtr iwad = first_readable(own_game_first(found[is_episode_map(map.name()) ? 1 : 0], map), project);
        const auto known = iwad ? std::ranges::find(arts_, iwad->path(), &LoadedArt::iwad) : arts_.begin();
        by_map_[map.name()] = static_cast<std::size_t>(known - arts_.begin());
        if (known == arts_.end()) arts_.push_back(load_art(project, map, more));
    }
}

ProjectArt::ProjectArt(LoadedArt only) {
    arts_.push_back(std::move(only));
}

std::size_t ProjectArt::place_of(const std::string& map) const {
    const auto found = by_map_.find(map);
    return found != by_map_.end() ? found->second : 0;
}

void ProjectArt::for_each_map(std::span<const MapLumps> maps, ThreadPool& pool, const Art::MapJob& job) const {
    std::vector<std::vector<std::size_t>> users(arts_.size());
    for (std::size_t map = 0; map < maps.size(); ++map) users[place_of(maps[map].name())].push_back(map);
    for (std::size_t place = 0; place < arts_.size(); ++place) {
        arts_[place].art.for_each_map(users[place].size(), pool,
                                      [&](std::size_t turn, const Art& art) { job(users[place][turn], art); });
    }
}

ArchivePtr open_iwad_for(const Project& project, const std::string& map_name) {
    const std::string& named = project.options().iwad;
    return named.empty() ? first_readable(found_iwads(project, map_name), project) : project.open_iwad(named);
}

Diagnostics art_diagnostics(std::span<const LoadedArt> arts) {
    std::set<Diagnostic> all;
    for (const LoadedArt& loaded : arts) {
        if (loaded.was_searched_for && !loaded.iwad.empty())
            all.insert(diagnostic_at(Diagnostic::Kind::note, "found-iwad", {}, "Took the art from " + loaded.iwad));
        for (Diagnostic& failure : loaded.art.files().failures()) all.insert(std::move(failure));
    }
    return {all.begin(), all.end()};
}

std::vector<std::string> missing_art(std::span<const LoadedArt> arts) {
    std::set<std::string> missing;
    for (const LoadedArt& loaded : arts) {
        for (std::string& name : loaded.art.missing()) missing.insert(std::move(name));
    }
    return {missing.begin(), missing.end()};
}

Diagnostics missing_art_warning(std::span<const LoadedArt> arts) {
    const std::vector<std::string> missing = missing_art(arts);
    if (missing.empty()) return {};
    const bool has_iwad = !arts.front().iwad.empty();
    return {warning_at("missing-art", {},
                       fmt::format("art is missing or unreadable, so placeholders stand in: {}. {}", first_few(missing),
                                   has_iwad ? "Name the right IWAD, or add the files that hold it"
                                            : "No IWAD was found: set DOOMWADDIR, or name one"),
                       has_iwad ? "file" : "iwad")};
}

}  // namespace cleave::detail::inline project
