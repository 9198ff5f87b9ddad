// What a sector's special means.
#pragma once

#include <cstdint>
#include <optional>

#include "game/game.hpp"
#include "game/specials/line_special.hpp"

namespace cleave::detail::inline game {

// Blinks, strobes and glows run between the sector's light and its darkest neighbour's.
enum class LightEffect : std::uint8_t {
    none,
    blink,
    fast_strobe,
    slow_strobe,
    fast_strobe_in_step,
    slow_strobe_in_step,
    glow,
    fire,
    phased,
};
enum class TimedDoor : std::uint8_t { none, closes_after_30_seconds, opens_after_5_minutes };

struct SectorSpecial {
    Engine engine = Engine::original;  // the first that knows it
    LightEffect light = LightEffect::none;
    TimedDoor door = TimedDoor::none;
    bool damages = false, secret = false, ends_level = false;
    bool ends_secretly = false;   // with `ends_level`: by the secret exit
    bool kills_monsters = false;  // those on its floor
    bool pushes = false;          // by a wind, a current or a floor that scrolls, with no line to set it up
    bool operator==(const SectorSpecial&) const = default;
};

// Nothing if no engine knows it. No special at all is known to every engine.
std::optional<SectorSpecial> sector_special_meaning(std::int32_t special, SpecialStyle style, Game game);

// Whether UDMF's namespace for the game leaves it out, though ZDoom's has it.
bool udmf_namespace_lacks_sector_special(std::int32_t special, Game game);

// Nothing if the other style has no such sector special.
std::optional<std::int32_t> hexen_sector_special(std::int32_t doom_special, Game game);
std::optional<std::int32_t> doom_sector_special(std::int32_t hexen_special, Game game);

}  // namespace cleave::detail::inline game
