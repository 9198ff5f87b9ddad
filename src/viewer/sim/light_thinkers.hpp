// Sector light effects: blinking, strobes, glows, fades and phased lights.
#pragma once

#include <cstdint>
#include <map>
#include <random>

#include "viewer/sim/tick_context.hpp"

namespace cleave::detail::inline viewer {

class LightThinkers {
public:
    // Starts the effects of the sectors' own specials.
    LightThinkers(const MoverRules& mover_rules, TickContext& context, std::uint32_t seed);

    // Returns whether it found a sector to act on.
    bool start(const Activation& activation);
    void tick();

private:
    enum class Kind : std::uint8_t { blink, strobe, fire, glow, fade, phased };
    struct Thinker {
        Kind kind{};
        std::int32_t bright = 0, dark = 0;  // a fade runs from `bright` to `dark`, whichever is brighter
        std::int32_t bright_tics = 0, dark_tics = 0;
        std::int64_t count = 1;  // the tics left in this state; for a glow, fade or phase, those elapsed
    };

    [[nodiscard]] std::int32_t min_neighbour_light(SectorId sector) const;
    [[nodiscard]] std::int32_t max_neighbour_light(SectorId sector) const;
    [[nodiscard]] Thinker strobe(SectorId sector, std::int32_t bright_tics, std::int32_t dark_tics,
                                 bool is_synchronized);
    std::int32_t random_bits(std::uint32_t bits) { return static_cast<std::int32_t>(random_() & bits); }
    void start_sector_effect(SectorId sector, LightEffect effect);
    void start_sequence(SectorId first);
    void start_in(SectorId sector, const HexenStyleSpecial& special);
    void set(SectorId sector, std::int64_t light);
    std::int64_t next_light(Thinker& thinker, std::int32_t light);

    const MoverRules& mover_rules_;
    TickContext& context_;
    std::mt19937 random_;
    std::map<SectorId, Thinker> thinkers_;
};

}  // namespace cleave::detail::inline viewer
