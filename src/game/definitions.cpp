#include "game/definitions.hpp"

#include <fmt/core.h>

#include <array>

#include "archive/text_lump.hpp"
#include "base/ids.hpp"
#include "game/actors/define_actors.hpp"
#include "game/dehacked/patched_behaviours.hpp"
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
            .behaviours = built_in_behaviours(game),
            .map_order = built_in_map_order(game),
            .sky_flat = std::string(game_info(game).sky_flat)};
}

template <Game game>
const Definitions& made_once() {
    static const Definitions definitions = built_in_definitions(game);
    return definitions;
}

// Of the lumps that act on every level. Empty if there is none.
std::string global_lump_clause(const LoadOrder& files) {
    for (const LumpName name : {"LOADACS", "LOCKDEFS", "FSGLOBAL"}) {
        if (files.find(name) != nullptr) return fmt::format("its mod has {}", name.text());
    }
    for (const LoadOrder::Entry& lump : files.find_all("KEYCONF")) {
        for (Tokens tokens(files, lump); !tokens.at_end();) {
            if (tokens.take().is("ADDPLAYERCLASS")) return "its mod has a player class";
        }
    }
    return "";
}

}  // namespace

ThingBehaviour Definitions::behaviour_of(std::int32_t type) const {
    // `find` knows that a binary map's type may stand for a negative one.
    const ThingType* known = things.find(type);
    const auto found = behaviours.by_number.find(known != nullptr && known->number < 0 ? known->number : type);
    return found != behaviours.by_number.end() ? found->second : ThingBehaviour{};
}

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
    definitions->behaviours.unknown = global_lump_clause(files);
    const PatchedTables patched = read_patched_tables(files);
    if (is_either_doom(game)) {
        apply_dehacked(patched, definitions->things, definitions->locks);
        add_patched_behaviours(patched, definitions->locks, definitions->behaviours);
    } else if (!patched.things.empty() || !patched.actions.empty()) {
        definitions->behaviours.unknown = "its mod has a patch, and only Doom's are read";
    }
    definitions->things_without_scripts = definitions->things;
    define_actors(files, game, definitions->map_infos.editor_numbers(), definitions->things, definitions->behaviours);
    return definitions;
}

}  // namespace cleave::detail::inline game
