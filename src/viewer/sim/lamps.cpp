#include "viewer/sim/lamps.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr std::int32_t flash_tics = 5, fast_dark_tics = 15, slow_dark_tics = 35, glow_per_tic = 8;
constexpr std::int32_t phase_tics = 64;

// A crest of 128 that falls to nothing in 24 tics on either side.
std::int64_t phase_boost(std::int64_t tic) {
    const std::int64_t into = tic % phase_tics, from_crest = std::min(into, phase_tics - into);
    return std::max<std::int64_t>(0, 128 - from_crest * 16 / 3);
}

}  // namespace

Lamps::Lamps(const MoverRules& mover_rules, Present& present, std::uint32_t seed)
    : mover_rules_(mover_rules), present_(present), dice_(seed) {
    const Level& level = mover_rules.level();
    for (const SectorId id : level.sectors.ids()) {
        if (level.sectors[id].special != 0)
            start_own(id, special_of(level, level.sectors[id]).value_or(SectorSpecial{}).light);
    }
}

std::int32_t Lamps::darkest_around(SectorId sector) const {
    std::int32_t light = present_.now.looks[sector].light;
    for (const SectorId other : mover_rules_.index().neighbours(sector))
        light = std::min(light, present_.now.looks[other].light);
    return light;
}

std::int32_t Lamps::brightest_around(SectorId sector) const {
    std::int32_t light = 0;
    for (const SectorId other : mover_rules_.index().neighbours(sector))
        light = std::max(light, present_.now.looks[other].light);
    return light;
}

// With no darker neighbour, a strobe goes black.
Lamps::Lamp Lamps::strobe(SectorId sector, std::int32_t bright_tics, std::int32_t dark_tics, bool in_step) {
    const std::int32_t own = present_.now.looks[sector].light, darkest = darkest_around(sector);
    return {Kind::strobe, own, darkest == own ? 0 : darkest, bright_tics, dark_tics, in_step ? 1 : roll(7) + 1};
}

void Lamps::start_own(SectorId sector, LightEffect effect) {
    using enum LightEffect;
    if (effect == none) return;
    const std::int32_t own = std::clamp(present_.now.looks[sector].light, 0, 255);
    const std::int32_t darkest = std::clamp(darkest_around(sector), 0, 255);
    const std::int32_t kind = mover_rules_.level().sectors[sector].special & zdoom::sector_kind_bits;
    if (effect == blink) {
        lamps_[sector] = {Kind::blink, own, darkest, 0, 0, roll(64) + 1};
    } else if (effect == fire) {
        lamps_[sector] = {Kind::fire, own, darkest + 16, 0, 0, 4};
    } else if (effect == glow) {
        if (own > darkest) lamps_[sector] = {Kind::glow, own, darkest, (own - darkest) / glow_per_tic, 0, 0};
    } else if (effect != phased) {
        const bool is_fast = effect == fast_strobe || effect == fast_strobe_in_step;
        lamps_[sector] = strobe(sector, flash_tics, is_fast ? fast_dark_tics : slow_dark_tics,
                                effect == fast_strobe_in_step || effect == slow_strobe_in_step);
    } else if (kind == zdoom::Light_Phased) {
        lamps_[sector] = {.kind = Kind::phased, .dark = 80, .count = own % phase_tics};  // its light is its phase
    } else if (kind == zdoom::LightSequenceStart) {
        start_sequence(sector);
    }
}

// A sequence runs from its start through sectors of two kinds by turns.
void Lamps::start_sequence(SectorId first) {
    std::vector<SectorId> chain = {first};
    lamps_[first] = {};
    for (std::int32_t wanted = zdoom::LightSequenceSpecial1;;
         wanted = zdoom::LightSequenceSpecial1 + zdoom::LightSequenceSpecial2 - wanted) {
        const std::span<const SectorId> around = mover_rules_.index().neighbours(chain.back());
        const auto next = std::ranges::find_if(around, [&](SectorId other) {
            return (mover_rules_.level().sectors[other].special & zdoom::sector_kind_bits) == wanted &&
                   !lamps_.contains(other);
        });
        if (next == around.end()) break;
        chain.push_back(*next);
        lamps_[*next] = {};
    }
    std::int32_t base = 0;
    for (std::size_t at = 0; at < chain.size(); ++at) {
        if (const std::int32_t own = present_.now.looks[chain[at]].light; own != 0) base = own;
        const auto phase = static_cast<std::int64_t>(at * phase_tics / chain.size());
        lamps_[chain[at]] = {.kind = Kind::phased, .dark = base, .count = phase};
    }
}

void Lamps::set(SectorId sector, std::int64_t light) {
    const auto clamped = static_cast<std::int32_t>(std::clamp<std::int64_t>(light, 0, 255));
    if (clamped != present_.now.looks[sector].light) present_.change_look(sector).light = clamped;
}

void Lamps::start_in(SectorId sector, const HexenStyleSpecial& special) {
    const std::int32_t own = present_.now.looks[sector].light;
    const SpecialArgs& args = special.args;
    const std::int32_t first = std::clamp(args[1], 0, 255), second = std::clamp(args[2], 0, 255);
    switch (special.number) {
        case zdoom::Light_RaiseByValue:
            return set(sector, std::int64_t{own} + first);
        case zdoom::Light_LowerByValue:
            return set(sector, std::int64_t{own} - first);
        case zdoom::Light_ChangeToValue:
            return set(sector, first);
        case zdoom::Light_MinNeighbor:
            return set(sector, darkest_around(sector));
        case zdoom::Light_MaxNeighbor:
            return set(sector, brightest_around(sector));
        case zdoom::Light_Fade:
            lamps_[sector] = {Kind::fade, own, first, args[2], 0, 0};
            return;
        case zdoom::Light_Glow:
            lamps_[sector] = {Kind::glow, first, second, args[3], 0, 0};
            return;
        case zdoom::Light_Flicker:
            lamps_[sector] = {Kind::blink, first, second};
            return;
        case zdoom::Light_Strobe:
            lamps_[sector] = {Kind::strobe, first, second, args[3], args[4]};
            return;
        case zdoom::Light_StrobeDoom:
            if (!lamps_.contains(sector)) lamps_[sector] = strobe(sector, args[1], args[2], false);
            return;
        default:  // Light_Stop
            lamps_.erase(sector);
    }
}

bool Lamps::start(const Cue& cue) {
    const std::span<const SectorId> sectors = mover_rules_.index().tagged(cue.meaning.tag);
    for (const SectorId sector : sectors) start_in(sector, cue.plain);
    return !sectors.empty();
}

std::int64_t Lamps::next_light(Lamp& lamp, std::int32_t light) {
    const std::int64_t span = std::max(lamp.bright_tics, 1), range = std::int64_t{lamp.bright} - lamp.dark;
    if (lamp.kind == Kind::phased) return lamp.dark + phase_boost(++lamp.count);
    if (lamp.kind == Kind::fade) return lamp.bright - range * ++lamp.count / span;
    if (lamp.kind == Kind::glow) return lamp.dark + range * std::abs(++lamp.count % (2 * span) - span) / span;
    if (--lamp.count > 0) return light;
    if (lamp.kind == Kind::fire) {
        lamp.count = 4;
        return std::max(lamp.dark, lamp.bright - 16 * roll(3));
    }
    const bool darkens = light == std::clamp(lamp.bright, 0, 255);
    if (lamp.kind == Kind::blink) {
        lamp.count = roll(darkens ? 7 : 64) + 1;  // bright for 1 tic or 65, as the engine has it
    } else {
        lamp.count = darkens ? lamp.dark_tics : lamp.bright_tics;
    }
    return darkens ? lamp.dark : lamp.bright;
}

void Lamps::tick() {
    for (auto at = lamps_.begin(); at != lamps_.end();) {
        auto& [sector, lamp] = *at;
        set(sector, next_light(lamp, present_.now.looks[sector].light));
        const bool has_faded = lamp.kind == Kind::fade && lamp.count >= lamp.bright_tics;
        at = has_faded ? lamps_.erase(at) : std::next(at);
    }
}

}  // namespace cleave::detail::inline viewer
