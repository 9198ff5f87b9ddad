#pragma once

#include <span>
#include <string>

#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::detail::inline check {

// Where the first of the loaded files comes from.
enum class IwadSource : std::uint8_t {
    none,     // there is no IWAD of the game, so whatever is absent may be in it
    guessed,  // the search found it, and the player's may hold other lumps
    named,
    input,  // it is the file that is being checked
};

// What the checks of a whole file look at.
struct FileContext {
    const Art& art;                  // as the target loads it
    std::span<const MapLumps> maps;  // the chosen ones
    Target target = Target::any;
    Game game = Game::doom2;
    IwadSource iwad = IwadSource::none;
    bool is_selection = false;  // the user named the maps
    std::string input;          // its path

    [[nodiscard]] const LoadOrder& files() const { return art.files(); }
    // Whether that place in the load order has an IWAD that is not the input. Its own faults are not reported.
    [[nodiscard]] bool is_iwad(std::size_t file) const {
        return file == 0 && (iwad == IwadSource::guessed || iwad == IwadSource::named);
    }
};

}  // namespace cleave::detail::inline check
