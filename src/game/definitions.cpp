#include "game/definitions.hpp"

#include <array>

#include "base/ids.hpp"
#include "game/actors/define_actors.hpp"
#include "game/dehacked/patched_things.hpp"

namespace cleave::detail::inline game {
namespace {

Definitions built_in_definitions(Game game) {
    return {.things = built_in_things(game),
            .things_without_scripts = built_in_things(game),
            .specials = built_in_specials(game),
            .locks = built_in_locks(game),
            .switches = built_in_switches(game),
            .animations = built_in_animations(game),
            .bosses = built_in_bosses(game),
            .map_order = built_in_map_order(game),
            .sky_flat = std::string(game_info(game).sky_flat)};
}

template <Game game>
const Definitions& made_once() {
    static const Definitions definitions = built_in_definitions(game);
    return definitions;
}

}  // namespace

const Definitions& game_definitions(Game game) {
    using enum Game;
    constexpr std::array getters = {made_once<doom>, made_once<doom2>, made_once<heretic>, made_once<hexen>,
                                    made_once<strife>};
    static_assert(getters.size() == games.size());
    return getters[number(game)]();
}

std::shared_ptr<const Definitions> read_definitions(Game game, const LoadOrder& files) {
    const auto definitions = std::make_shared<Definitions>(game_definitions(game));
    definitions->map_infos = MapInfos(files, game);
    if (const std::string& flat = definitions->map_infos.sky_flat(); !flat.empty()) definitions->sky_flat = flat;
    if (is_either_doom(game)) apply_dehacked(files, definitions->things, definitions->locks);
    definitions->things_without_scripts = definitions->things;
    define_actors(files, game, definitions->map_infos.editor_numbers(), definitions->things);
    return definitions;
}

}  // namespace cleave::detail::inline game
