#include "game/filters.hpp"

#include <algorithm>
#include <array>

#include "archive/find_iwad.hpp"
#include "base/ids.hpp"

namespace cleave::detail::inline game {
namespace {

// A lump that tells an IWAD from the others of its game, whatever its file is called. The first that fits decides.
struct IwadMark {
    Game game;
    LumpName lump;
    std::string_view autoname;
};

constexpr auto iwad_marks = std::to_array<IwadMark>({
    {Game::doom, "CYCLA1", "chex.chex3"},
    {Game::doom, "FREEDOOM", "doom.freedoom.phase1"},
    {Game::doom2, "FREEDM", "doom.freedoom.freedm"},
    {Game::doom2, "FREEDOOM", "doom.freedoom.phase2"},
    {Game::doom2, "REDTNT2", "doom.id.doom2.tnt"},
    {Game::doom2, "CAMO1", "doom.id.doom2.plutonia"},
    {Game::heretic, "BLASPHEM", "blasphemer"},
    {Game::heretic, "EXTENDED", "heretic.shadow"},
});

constexpr std::array<std::string_view, games.size()> usual_iwads = {"doom", "doom2", "heretic", "hexen", "strife1"};

bool is_same_family(Game one, Game other) {
    return one == other || (is_either_doom(one) && is_either_doom(other));
}

std::string_view autoname_of(Game game, const Archive* iwad, const DeclaredGame& declared) {
    const std::optional<Game> of_iwad = iwad != nullptr ? game_of_lumps(iwad->wad().lumps, true) : std::nullopt;
    const bool fits = of_iwad && is_same_family(*of_iwad, game);
    if (fits) {
        const std::vector<Lump>& lumps = iwad->wad().lumps;
        for (const IwadMark& mark : iwad_marks) {
            if (mark.game == of_iwad && std::ranges::find(lumps, mark.lump, &Lump::name) != lumps.end())
                return mark.autoname;
        }
        game = *of_iwad;
    }
    const KnownIwad* named = known_iwad(fits ? iwad->path() : declared.iwad);
    return (named != nullptr && named->game == game ? named : known_iwad(usual_iwads[number(game)]))->autoname;
}

// "doom.id.doom2" stands for "doom", "doom.id" and itself.
void add_with_prefixes(Filters& filters, const std::string& name) {
    constexpr std::size_t longest = 256;
    if (name.empty() || name.size() > longest) return;
    for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1))
        filters.push_back(name.substr(0, dot));
    filters.push_back(name);
}

}  // namespace

Filters filters_for(Game game, const Archive* iwad, const DeclaredGame& declared) {
    const std::string autoname = upper_case(autoname_of(game, iwad, declared));
    Filters filters = {is_raven(game) ? "GAME-RAVEN" : "GAME-DOOMSTRIFECHEX"};
    if (is_either_doom(game)) {
        filters.insert(filters.end(), {"GAME-DOOMCHEX", autoname.starts_with("CHEX.") ? "GAME-CHEX" : "GAME-DOOM"});
    } else {
        filters.push_back("GAME-" + upper_case(game_info(game).word));
    }
    add_with_prefixes(filters, autoname);
    // Older mods leave out the "id".
    constexpr std::string_view of_id = "DOOM.ID.";
    if (autoname.starts_with(of_id)) add_with_prefixes(filters, "DOOM." + autoname.substr(of_id.size()));
    add_with_prefixes(filters, upper_case(declared.autoname));
    return filters;
}

}  // namespace cleave::detail::inline game
