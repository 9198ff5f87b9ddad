#include "formats/load_art.hpp"

#include <algorithm>
#include <cstdlib>

#include "archive/find_iwad.hpp"
#include "formats/read_level.hpp"

namespace cleave {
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
        std::ranges::stable_partition(iwads,
                                      [&](const std::string& path) { return other_game_of(path) == facts(game).word; });
    } catch (const Error&) {
        // The command reports this when it reads the map itself.
    }
    return iwads;
}

}  // namespace

LoadedArt load_art(const ArtOptions& options, Input& opened, const ArchiveOpener& opener) {
    const ArchivePtr& input = opened.archive;
    const ArchiveOpener open = opener ? opener : opener_beside(*input);
    const std::string& map_name = opened.maps.front().name();
    const std::vector<std::string> folders = iwad_folders(input->path(), environment_variable);
    const bool input_is_base = input->is_made() || is_whole_game(input->wad());
    const bool must_search = !input_is_base && options.iwad.empty();
    std::vector<ArchivePtr> archives;
    if (input_is_base) archives.push_back(input);
    // Tile maps bring all their art, in a palette that is no IWAD's.
    if (!options.iwad.empty() && !input->is_made()) archives.push_back(open(locate_iwad(folders, options.iwad)));
    const std::optional<Game> game =
        archives.empty() ? std::nullopt : game_of_lumps(archives.back()->wad().lumps, true);
    for (MapLumps& map : opened.maps) {
        if (!map.game) map.game = game;
    }
    std::optional<Game> guessed_game;
    if (must_search) {
        if (ArchivePtr found =
                first_readable(own_game_first(find_iwads(folders, map_name), opened.maps.front()), open)) {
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

ArchivePtr open_iwad_for(const std::string& named, const Archive& input, const std::string& map_name) {
    const std::vector<std::string> folders = iwad_folders(input.path(), environment_variable);
    const ArchiveOpener open = opener_beside(input);
    return named.empty() ? first_readable(find_iwads(folders, map_name), open) : open(locate_iwad(folders, named));
}

}  // namespace cleave
