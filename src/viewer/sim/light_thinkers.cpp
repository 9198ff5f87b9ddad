#include "viewer/sim/light_thinkers.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr std::int32_t flash_tics = 5, fast_dark_tics = 15, slow_dark_tics = 35, glow_per_tic = 8;
constexpr std::int32_t phase_tics = 64;

// A peak of 128 that falls to zero in 24 tics on either side.
std::int64_t phase_boost(std::int64_t tic) {
    const std::int64_t into = tic % phase_tics, from_peak = std::min(into, phase_tics - into);
    return std::max<std::int64_t>(0, 128 - from_peak * 16 / 3);
}

}  // namespace

LightThinkers::LightThinkers(const MoverRules& mover_rules, TickContext& context, std::uint32_t seed)
    : mover_rules_(mover_rules), context_(context), random_(seed) {
    const Level& level = mover_rules.level();
    for (const SectorId id : level.sectors.ids()) {
        if (level.sectors[id].special != 0)
            start_sector_effect(id, special_of(level, level.sectors[id]).value_or(SectorSpecial{}).light);
    }
}

std::int32_t LightThinkers::min_neighbour_light(SectorId sector) const {
    std::int32_t light = context_.now.appearance[sector].light;
    for (const SectorId other : mover_rules_.index().neighbours(sector))
        light = std::min(light, context_.now.appearance[other].light);
    return light;
}

std::int32_t LightThinkers::max_neighbour_light(SectorId sector) const {
    std::int32_t light = 0;
    for (const SectorId other : mover_rules_.index().neighbours(sector))
        light = std::max(light, context_.now.appearance[other].light);
    return light;
}

// With no darker neighbour, a strobe goes black.
LightThinkers::Thinker LightThinkers::strobe(SectorId sector, std::int32_t bright_tics, std::int32_t dark_tics,
                                             bool is_synchronized) {
    const std::int32_t own = context_.now.appearance[sector].light, darkest = min_neighbour_light(sector);
    return {Kind::strobe, own,       darkest == own ? 0 : darkest,
            bright_tics,  dark_tics, is_synchronized ? 1 : random_bits(7) + 1};
}

void LightThinkers::start_sector_effect(SectorId sector, LightEffect effect) {
    using enum LightEffect;
    if (effect == none) return;
    const std::int32_t own = std::clamp(context_.now.appearance[sector].light, 0, 255);
    const std::int32_t darkest = std::clamp(min_neighbour_light(sector), 0, 255);
    const std::int32_t kind = mover_rules_.level().sectors[sector].special & zdoom::sector_kind_bits;
    if (effect == blink) {
        thinkers_[sector] = {Kind::blink, own, darkest, 0, 0, random_bits(64) + 1};
    } else if (effect == fire) {
        thinkers_[sector] = {Kind::fire, own, darkest + 16, 0, 0, 4};
    } else if (effect == glow) {
        if (own > darkest) thinkers_[sector] = {Kind::glow, own, darkest, (own - darkest) / glow_per_tic, 0, 0};
    } else if (effect != phased) {
        const bool is_fast = effect == fast_strobe || effect == fast_strobe_in_step;
        thinkers_[sector] = strobe(sector, flash_tics, is_fast ? fast_dark_tics : slow_dark_tics,
                                   effect == fast_strobe_in_step || effect == slow_strobe_in_step);
    } else if (kind == zdoom::Light_Phased) {
        thinkers_[sector] = {.kind = Kind::phased, .dark = 80, .count = own % phase_tics};  // its light is its phase
    } else if (kind == zdoom::LightSequenceStart) {
        start_sequence(sector);
    }
}

// A sequence runs from its start through sectors that alternate between two specials.
void LightThinkers::start_sequence(SectorId first) {
    std::vector<SectorId> chain = {first};
    thinkers_[first] = {};
    for (std::int32_t wanted = zdoom::LightSequenceSpecial1;;
         wanted = zdoom::LightSequenceSpecial1 + zdoom::LightSequenceSpecial2 - wanted) {
        const std::span<const SectorId> around = mover_rules_.index().neighbours(chain.back());
        const auto next = std::ranges::find_if(around, [&](SectorId other) {
            return (mover_rules_.level().sectors[other].special & zdoom::sector_kind_bits) == wanted &&
                   !thinkers_.contains(other);
        });
        if (next == around.end()) break;
        chain.push_back(*next);
        thinkers_[*next] = {};
    }
    std::int32_t base = 0;
    for (std::size_t at = 0; at < chain.size(); ++at) {
        if (const std::int32_t own = context_.now.appearance[chain[at]].light; own != 0) base = own;
        const auto phase = static_cast<std::int64_t>(at * phase_tics / chain.size());
        thinkers_[chain[at]] = {.kind = Kind::phased, .dark = base, .count = phase};
    }
}

void LightThinkers::set(SectorId sector, std::int64_t light) {
    const auto clamped = static_cast<std::int32_t>(std::clamp<std::int64_t>(light, 0, 255));
    if (clamped != context_.now.appearance[sector].light) context_.change_appearance(sector).light = clamped;
}

void LightThinkers::start_in(SectorId sector, const HexenStyleSpecial& special) {
    const std::int32_t own = context_.now.appearance[sector].light;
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
            return set(sector, min_neighbour_light(sector));
        case zdoom::Light_MaxNeighbor:
            return set(sector, max_neighbour_light(sector));
        case zdoom::Light_Fade:
            thinkers_[sector] = {Kind::fade, own, first, args[2], 0, 0};
            return;
        case zdoom::Light_Glow:
            thinkers_[sector] = {Kind::glow, first, second, args[3], 0, 0};
            return;
        case zdoom::Light_Flicker:
            thinkers_[sector] = {Kind::blink, first, second};
            return;
        case zdoom::Light_Strobe:
            thinkers_[sector] = {Kind::strobe, first, second, args[3], args[4]};
            return;
        case zdoom::Light_StrobeDoom:
            if (!thinkers_.contains(sector)) thinkers_[sector] = strobe(sector, args[1], args[2], false);
            return;
        default:  // Light_Stop
            thinkers_.erase(sector);
    }
}

bool LightThinkers::start(const Activation& activation) {
    const std::span<const SectorId> sectors = mover_rules_.index().tagged(activation.special.tag);
    for (const SectorId sector : sectors) start_in(sector, activation.hexen_style);
    return !sectors.empty();
}

std::int64_t LightThinkers::next_light(Thinker& thinker, std::int32_t light) {
    const std::int64_t span = std::max(thinker.bright_tics, 1), range = std::int64_t{thinker.bright} - thinker.dark;
    if (thinker.kind == Kind::phased) return thinker.dark + phase_boost(++thinker.count);
    if (thinker.kind == Kind::fade) return thinker.bright - range * ++thinker.count / span;
    if (thinker.kind == Kind::glow) return thinker.dark + range * std::abs(++thinker.count % (2 * span) - span) / span;
    if (--thinker.count > 0) return light;
    if (thinker.kind == Kind::fire) {
        thinker.count = 4;
        return std::max(thinker.dark, thinker.bright - 16 * random_bits(3));
    }
    const bool darkens = light == std::clamp(thinker.bright, 0, 255);
    if (thinker.kind == Kind::blink) {
        thinker.count = random_bits(darkens ? 7 : 64) + 1;  // bright for 1 tic or 65, as the engine has it
    } else {
        thinker.count = darkens ? thinker.dark_tics : thinker.bright_tics;
    }
    return darkens ? thinker.dark : thinker.bright;
}

void LightThinkers::tick() {
    for (auto at = thinkers_.begin(); at != thinkers_.end();) {
        auto& [sector, thinker] = *at;
        set(sector, next_light(thinker, context_.now.appearance[sector].light));
        const bool has_faded = thinker.kind == Kind::fade && thinker.count >= thinker.bright_tics;
        at = has_faded ? thinkers_.erase(at) : std::next(at);
    }
}

}  // namespace cleave::detail::inline viewer
