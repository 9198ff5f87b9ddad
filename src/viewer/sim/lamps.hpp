// The lights that change.
#pragma once

#include <cstdint>
#include <map>
#include <random>

#include "viewer/sim/present.hpp"

namespace cleave::detail::inline viewer {

class Lamps {
public:
    // Starts those of the sectors' own specials.
    Lamps(const MoverRules& mover_rules, Present& present, std::uint32_t seed);

    // Returns whether it found a sector to act on.
    bool start(const Cue& cue);
    void tick();

private:
    enum class Kind : std::uint8_t { blink, strobe, fire, glow, fade, phased };
    struct Lamp {
        Kind kind{};
        std::int32_t bright = 0, dark = 0;  // a fade runs from `bright` to `dark`, whichever is brighter
        std::int32_t bright_tics = 0, dark_tics = 0;
        std::int64_t count = 1;  // the tics left in this state; for a glow, fade or phase, those gone by
    };

    [[nodiscard]] std::int32_t darkest_around(SectorId sector) const;
    [[nodiscard]] std::int32_t brightest_around(SectorId sector) const;
    [[nodiscard]] Lamp strobe(SectorId sector, std::int32_t bright_tics, std::int32_t dark_tics, bool in_step);
    std::int32_t roll(std::uint32_t bits) { return static_cast<std::int32_t>(dice_() & bits); }
    void start_own(SectorId sector, LightEffect effect);
    void start_sequence(SectorId first);
    void start_in(SectorId sector, const HexenStyleSpecial& special);
    void set(SectorId sector, std::int64_t light);
    std::int64_t next_light(Lamp& lamp, std::int32_t light);

    const MoverRules& mover_rules_;
    Present& present_;
    std::mt19937 dice_;
    std::map<SectorId, Lamp> lamps_;
};

}  // namespace cleave::detail::inline viewer
