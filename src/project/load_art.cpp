#include "project/load_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/read_level.hpp"
#include "platform/paths.hpp"
#include "project/companions.hpp"
#include "project/search_iwad.hpp"

namespace cleave::detail::inline project {

std::shared_ptr<const Definitions> LoadedArt::definitions(Game game) const {
    return known->of(game, art.files());
}

Level read_level(const MapLumps& map, const LoadedArt& loaded, ThreadPool& pool) {
    Level level = formats::read_level(map, pool);
    level.mod_definitions = loaded.definitions(level.game);
    return level;
}

LoadedArt load_art(const Project& project, const MapLumps& map, const ArtOptions& more) {
    const ArchivePtr& input = project.own_archive();
    const std::string& named = more.iwad.empty() ? project.options().iwad : more.iwad;
    const bool input_is_base = input->is_converted() || is_whole_game(input->wad());
    const bool must_search = !input_is_base && named.empty();
    std::vector<ArchivePtr> archives;
    // Tile maps bring all their art, in a palette that is no IWAD's.
    if (!named.empty() && !input->is_converted()) archives.push_back(project.open_iwad(named));
    if (input_is_base) {
        if (!archives.empty() && is_same_file(archives.front()->path(), input->path())) archives.clear();
        archives.push_back(input);
    }
    const std::optional<Game> game =
        archives.empty() ? std::nullopt : game_of_lumps(archives.back()->wad().lumps, true);
    std::optional<Game> guessed_game;
    if (must_search) {
        if (ArchivePtr found = search_iwad(project, wish_for(project, map))) {
            guessed_game = game_of_lumps(found->wad().lumps, true);
            archives.push_back(std::move(found));
        }
    }
    const ArchivePtr base = archives.empty() ? nullptr : archives.back();
    std::string iwad = base ? archives.front()->path() : "";
    std::vector<std::string> extra_files = project.options().files;
    extra_files.insert(extra_files.end(), more.files.begin(), more.files.end());
    ModFiles mod = open_mod_files(project, extra_files, !input_is_base);
    archives.insert(archives.end(), mod.archives.begin(), mod.archives.end());
    KnownDefinitions::Files files{archives, project.filters(map, base.get())};
    if (holds_only_maps(*input)) std::ranges::replace(files.archives, input, nullptr);
    return {.art = Art(LoadOrder::of(archives, files.filters)),
            .iwad = std::move(iwad),
            .was_searched_for = must_search,
            .named_game = game,
            .guessed_game = guessed_game,
            .of_companions = std::move(mod.diagnostics),
            .known = project.known_definitions(files)};
}

ProjectArt::ProjectArt(const Project& project, const ArtOptions& more) {
    if (!project.has_maps()) {
        const Game game = project.options().game.value_or(project.declared().game.value_or(Game::doom2));
        arts_.push_back(load_art(project, {.game = game}, more));
        return;
    }
    const std::vector<MapLumps>& maps = project.input().maps;
    arts_.push_back(load_art(project, maps.front(), more));
    if (!arts_.front().was_searched_for || arts_.front().iwad.empty() || maps.size() == 1) return;

    std::map<std::pair<Game, bool>, ArchivePtr> found;
    for (const MapLumps& map : maps) {
        const IwadWish wish = wish_for(project, map);
        const auto [place, is_new] = found.try_emplace({wish.game, wish.has_episodes});
        if (is_new) place->second = search_iwad(project, wish);
        const ArchivePtr& iwad = place->second;
        const auto known = iwad ? std::ranges::find(arts_, iwad->path(), &LoadedArt::iwad) : arts_.begin();
        by_map_[map.name()] = static_cast<std::size_t>(known - arts_.begin());
        if (known == arts_.end()) arts_.push_back(load_art(project, map, more));
    }
}

ProjectArt::ProjectArt(LoadedArt only) {
    arts_.push_back(std::move(only));
}

void ProjectArt::load_as(Target target) {
    for (LoadedArt& loaded : arts_) loaded.art = loaded.art.for_target(target);
}

std::size_t ProjectArt::place_of(const std::string& map) const {
    const auto found = by_map_.find(map);
    return found != by_map_.end() ? found->second : 0;
}

void ProjectArt::for_each_map(std::span<const MapLumps> maps, ThreadPool& pool, const Art::MapJob& job) const {
    std::vector<std::vector<std::size_t>> users(arts_.size());
    for (std::size_t map = 0; map < maps.size(); ++map) users[place_of(maps[map].name())].push_back(map);
    for (std::size_t place = 0; place < arts_.size(); ++place) {
        // The largest go first, so that the threads finish together.
        std::ranges::stable_sort(users[place], std::greater{}, [&](std::size_t map) {
            return maps[map].size("LINEDEFS") + maps[map].size("TEXTMAP");
        });
        std::vector<MapFormat> formats;
        for (const std::size_t map : users[place]) formats.push_back(maps[map].format);
        arts_[place].art.for_each_map(formats, pool,
                                      [&](std::size_t turn, const Art& art) { job(users[place][turn], art); });
    }
}

ArchivePtr open_iwad_for(const Project& project, const std::string& map_name) {
    const std::string& named = project.options().iwad;
    const IwadWish wish{.has_episodes = is_episode_map(map_name)};
    return named.empty() ? search_iwad(project, wish) : project.open_iwad(named);
}

Diagnostics art_diagnostics(std::span<const LoadedArt> arts) {
    std::set<Diagnostic> all;
    for (const LoadedArt& loaded : arts) {
        if (loaded.was_searched_for && !loaded.iwad.empty())
            all.insert(diagnostic_at(Diagnostic::Kind::note, "found-iwad", {}, "Took the art from " + loaded.iwad));
        all.insert(loaded.of_companions.begin(), loaded.of_companions.end());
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
