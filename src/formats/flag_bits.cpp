#include "formats/flag_bits.hpp"

#include <span>

namespace cleave::detail::inline formats {
namespace {

struct Bit {
    std::uint16_t bit;
    std::uint32_t flags;
    bool when_clear = false;
};

using L = LineFlag;
using T = ThingFlag;

constexpr Bit doom_line_bits[] = {
    {0x200, mask(L::passes_use)}, {0x1000, mask(L::blocks_land_monsters)}, {0x2000, mask(L::blocks_players)}};
constexpr Bit heretic_line_bits[] = {{0x200, mask(L::passes_use)}};
constexpr Bit strife_line_bits[] = {{0x200, mask(L::railing)},
                                    {0x400, mask(L::blocks_floaters)},
                                    {0x800, mask(L::transparent)},
                                    {0x1000, mask(L::translucent)}};
constexpr Bit hexen_line_bits[] = {{0x200, mask(L::repeats)},
                                   {0x2000, mask(L::monsters_activate)},
                                   {0x4000, mask(L::blocks_players)},
                                   {0x8000, mask(L::blocks_everything)}};
constexpr std::array<std::span<const Bit>, 4> line_bits = {doom_line_bits, heretic_line_bits, strife_line_bits,
                                                           hexen_line_bits};

constexpr int trigger_shift = 10;
constexpr std::array<std::uint32_t, 8> hexen_triggers = {mask(L::player_crosses),
                                                         mask(L::player_uses),
                                                         mask(L::monster_crosses),
                                                         mask(L::shot_hits),
                                                         mask(L::player_pushes),
                                                         mask(L::missile_crosses),
                                                         mask(L::player_uses, L::passes_use),
                                                         mask(L::shot_hits, L::missile_crosses)};

constexpr Bit easy{0x1, mask(T::skill1, T::skill2)}, medium{0x2, mask(T::skill3)},
    hard{0x4, mask(T::skill4, T::skill5)};
constexpr Bit doom_thing_bits[] = {easy,
                                   medium,
                                   hard,
                                   {0x8, mask(T::ambush)},
                                   {0x10, mask(T::not_single)},
                                   {0x20, mask(T::not_deathmatch)},
                                   {0x40, mask(T::not_coop)},
                                   {0x80, mask(T::friendly)}};
constexpr Bit strife_thing_bits[] = {easy,
                                     medium,
                                     hard,
                                     {0x8, mask(T::stands)},
                                     {0x10, mask(T::not_single)},
                                     {0x20, mask(T::ambush)},
                                     {0x40, mask(T::ally)},
                                     {0x100, mask(T::translucent)},
                                     {0x200, mask(T::invisible)}};
constexpr Bit hexen_thing_bits[] = {easy,
                                    medium,
                                    hard,
                                    {0x8, mask(T::ambush)},
                                    {0x10, mask(T::dormant)},
                                    {0x20, mask(T::not_fighter), true},
                                    {0x40, mask(T::not_cleric), true},
                                    {0x80, mask(T::not_mage), true},
                                    {0x100, mask(T::not_single), true},
                                    {0x200, mask(T::not_coop), true},
                                    {0x400, mask(T::not_deathmatch), true},
                                    {0x800, mask(T::translucent)},
                                    {0x1000, mask(T::invisible)},
                                    {0x2000, mask(T::friendly)},
                                    {0x4000, mask(T::stands)}};
constexpr std::array<std::span<const Bit>, 4> thing_bits = {doom_thing_bits, doom_thing_bits, strife_thing_bits,
                                                            hexen_thing_bits};

std::uint32_t decode(std::uint32_t bits, std::span<const Bit> layout) {
    std::uint32_t flags = 0;
    for (const Bit& bit : layout) flags |= ((bits & bit.bit) == 0) == bit.when_clear ? bit.flags : 0;
    return flags;
}

std::uint32_t encode(std::uint32_t flags, std::span<const Bit> layout) {
    std::uint32_t bits = 0;
    for (const Bit& bit : layout) bits |= ((flags & bit.flags) == 0) == bit.when_clear ? bit.bit : 0U;
    return bits;
}

// The trigger that covers the most of these flags and adds none.
std::uint32_t hexen_trigger(std::uint32_t flags) {
    for (const std::uint32_t trigger : {7U, 6U, 0U, 1U, 2U, 3U, 4U, 5U}) {
        if ((flags & hexen_triggers[trigger]) == hexen_triggers[trigger]) return trigger;
    }
    return 0;
}

// An old editor set every unused bit. Boom reserves one, and ignores the extended flags if it is set.
bool has_garbage_line_bits(std::uint16_t bits, FlagLayout layout) {
    return layout == FlagLayout::doom && (bits & 0x800) != 0;
}

}  // namespace

std::uint16_t middle_3d_bit(FlagLayout layout, std::uint16_t bits) {
    return layout <= FlagLayout::heretic && !has_garbage_line_bits(bits, layout) ? 0x400 : 0;
}

std::uint32_t decode_line_flags(std::uint16_t bits, FlagLayout layout, bool has_special) {
    if (has_garbage_line_bits(bits, layout)) return bits & common_line_bits;
    std::uint32_t flags = (bits & common_line_bits) | decode(bits, line_bits[number(layout)]);
    const std::uint32_t trigger = (bits >> trigger_shift) & 7U;
    if (layout == FlagLayout::hexen && (has_special || trigger != 0)) flags |= hexen_triggers[trigger];
    return flags;
}

std::uint16_t encode_line_flags(std::uint32_t flags, FlagLayout layout) {
    const std::uint32_t trigger = layout == FlagLayout::hexen ? hexen_trigger(flags) << trigger_shift : 0;
    return static_cast<std::uint16_t>((flags & common_line_bits) | encode(flags, line_bits[number(layout)]) | trigger);
}

std::uint32_t decode_thing_flags(std::uint16_t bits, FlagLayout layout) {
    const bool has_garbage = layout <= FlagLayout::heretic && (bits & 0x100) != 0;
    return decode(has_garbage ? bits & 0x1FU : bits, thing_bits[number(layout)]);
}

std::uint16_t encode_thing_flags(std::uint32_t flags, FlagLayout layout) {
    return static_cast<std::uint16_t>(encode(flags, thing_bits[number(layout)]));
}

}  // namespace cleave::detail::inline formats
