#include "project/search_iwad.hpp"

#include "formats/read_level.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline project {
namespace {

Game game_of_map(const MapLumps& map) {
    try {
        return map.game ? *map.game : formats::read_level(map).game;
    } catch (const Error&) {
        return is_episode_map(map.name()) ? Game::doom : Game::doom2;  // the command reports this
    }
}

}  // namespace

IwadWish wish_for(const Project& project, const MapLumps& map) {
    const Game game = game_of_map(map);
    const std::string& declared = project.declared().iwad;
    const KnownIwad* known = known_iwad(declared);
    return {.game = game,
            .has_episodes = is_either_doom(game) ? game == Game::doom : is_episode_map(map.name()),
            .declared = known == nullptr || known->game == game ? declared : ""};
}

ArchivePtr search_iwad(const Project& project, const IwadWish& wish) {
    if (!project.options().search_for_iwad) return nullptr;
    for (const std::string& path : find_iwads(project.iwad_folders(), wish, project.art_reader())) {
        try {
            // A mod may have an IWAD's name.
            if (!is_same_file(path, project.path())) return project.open_art(path);
        } catch (const Error&) {
            // The user did not ask for this one, and the next may serve.
        }
    }
    return nullptr;
}

}  // namespace cleave::detail::inline project
