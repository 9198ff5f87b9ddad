#include "project/load_art.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "archive/find_iwad.hpp"
#include "formats/read_level.hpp"

namespace cleave::detail::inline project {
namespace {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// Some editors save a lone map under the heading IWAD.
bool is_whole_game(const Wad& wad) {
    return wad.is_iwad && std::ranges::find(wad.lumps, LumpName("PLAYPAL"), &Lump::name) != wad.lumps.end();
}

ArchiveOpener opener_beside(const Archive& input) {
    return [&input](const std::string& path) { return open_archive(path, input.reader()); };
}

ArchivePtr first_readable(const std::vector<std::string>& paths, const ArchiveOpener& open) {
    for (const std::string& path : paths) {
        try {
            return open(path);
        } catch (const Error&) {
            // The user did not ask for this one, and the next may serve.
        }
    }
    return nullptr;
}

// Telling a map's game may take reading it, which is worth while only if there is a choice of games.
std::vector<std::string> own_game_first(std::vector<std::string> iwads, const MapLumps& map) {
    if (std::ranges::all_of(iwads, [](const std::string& path) { return other_game_of(path).empty(); })) return iwads;
    try {
        const Game game = map.game ? *map.game : read_level(map).game;
        std::ranges::stable_partition(
            iwads, [&](const std::string& path) { return other_game_of(path) == game_info(game).word; });
    } catch (const Error&) {
        // The command reports this when it reads the map itself.
    }
    return iwads;
}

}  // namespace

LoadedArt load_art(const ArtOptions& options, Input& opened, const MapLumps& map, const ArchiveOpener& opener) {
    const ArchivePtr& input = opened.archive;
    const ArchiveOpener open = opener ? opener : opener_beside(*input);

    const std::vector<std::string> folders = iwad_folders(input->path(), environment_variable);
    const bool input_is_base = input->is_converted() || is_whole_game(input->wad());
    const bool must_search = !input_is_base && options.iwad.empty();
    std::vector<ArchivePtr> archives;
    if (input_is_base) archives.push_back(input);
    // Tile maps bring all their art, in a palette that is no IWAD's.
    if (!options.iwad.empty() && !input->is_converted()) archives.push_back(open(locate_iwad(folders, options.iwad)));
    const std::optional<Game> game =
        archives.empty() ? std::nullopt : game_of_lumps(archives.back()->wad().lumps, true);
    for (MapLumps& each : opened.maps) {
        if (!each.game) each.game = game;
    }
    std::optional<Game> guessed_game;
    if (must_search) {
        if (ArchivePtr found = first_readable(own_game_first(find_iwads(folders, map.name()), map), open)) {
            guessed_game = game_of_lumps(found->wad().lumps, true);
            archives.push_back(std::move(found));
        }
    }
    std::string iwad = archives.empty() ? "" : archives.back()->path();
    for (const std::string& file : options.files) archives.push_back(open(file));
    if (!input_is_base) archives.push_back(input);
    return {.art = Art(LoadOrder::of(archives)),
            .iwad = std::move(iwad),
            .was_searched_for = must_search,
            .named_game = game,
            .guessed_game = guessed_game};
}

InputArt::InputArt(const ArtOptions& options, Input& opened) {
    std::map<std::string, ArchivePtr> archives;
    const ArchiveOpener open_once = [&](const std::string& path) {
        ArchivePtr& archive = archives[path];
        return archive ? archive : archive = open_archive(path, opened.archive->reader());
    };
    arts_.push_back(load_art(options, opened, opened.maps.front(), open_once));
    if (!arts_.front().was_searched_for || arts_.front().iwad.empty() || opened.maps.size() == 1) return;

    const std::vector<std::string> folders = iwad_folders(opened.archive->path(), environment_variable);
    const std::array found = {find_iwads(folders, "MAP01"), find_iwads(folders, "E1M1")};
    for (const MapLumps& map : opened.maps) {
        const ArchivePtr iwad =
            first_readable(own_game_first(found[is_episode_map(map.name()) ? 1 : 0], map), open_once);
        const auto known = iwad ? std::ranges::find(arts_, iwad->path(), &LoadedArt::iwad) : arts_.begin();
        by_map_[map.name()] = static_cast<std::size_t>(known - arts_.begin());
        if (known == arts_.end()) arts_.push_back(load_art(options, opened, map, open_once));
    }
}

InputArt::InputArt(LoadedArt only) {
    arts_.push_back(std::move(only));
}

std::size_t InputArt::place_of(const std::string& map) const {
    const auto found = by_map_.find(map);
    return found != by_map_.end() ? found->second : 0;
}

void InputArt::for_each_map(std::span<const MapLumps> maps, ThreadPool& pool, const Art::MapJob& job) const {
    std::vector<std::vector<std::size_t>> users(arts_.size());
    for (std::size_t map = 0; map < maps.size(); ++map) users[place_of(maps[map].name())].push_back(map);
    for (std::size_t place = 0; place < arts_.size(); ++place) {
        arts_[place].art.for_each_map(users[place].size(), pool,
                                      [&](std::size_t turn, const Art& art) { job(users[place][turn], art); });
    }
}

ArchivePtr open_iwad_for(const std::string& named, const Archive& input, const std::string& map_name) {
    const std::vector<std::string> folders = iwad_folders(input.path(), environment_variable);
    const ArchiveOpener open = opener_beside(input);
    return named.empty() ? first_readable(find_iwads(folders, map_name), open) : open(locate_iwad(folders, named));
}

}  // namespace cleave::detail::inline project
