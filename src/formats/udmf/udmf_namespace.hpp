// What each UDMF namespace supports, as GZDoom reads it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "level/level.hpp"

namespace cleave::detail::inline formats {

constexpr std::string_view translated_namespace = "ZDoomTranslated";

struct UdmfNamespace {
    enum class Kind : std::uint8_t {
        base,   // only what `game` itself has; for Doom, with Boom and MBF
        port,   // all that Doom format has
        zdoom,  // everything
    };
    Kind kind = Kind::base;
    SpecialStyle specials = SpecialStyle::doom;
    Game game = Game::doom2;  // whose numbers the specials have

    [[nodiscard]] bool has_classes() const { return kind == Kind::zdoom || specials == SpecialStyle::hexen; }
};

// A name that is not known stands for the namespace of the game.
UdmfNamespace find_namespace(std::string_view name, Game game);

// Calls `visit` with the noun, number and detail of each item that uses something that the namespace does not support.
using UnsupportedVisitor = std::function<void(const char*, std::uint32_t, const std::string&)>;
void for_each_unsupported(const Level& level, const UdmfNamespace& space, const UnsupportedVisitor& visit);

// The game's own, which the most ports read, if it has all that the level uses; else one of ZDoom's.
std::string choose_namespace(const Level& level);

}  // namespace cleave::detail::inline formats
