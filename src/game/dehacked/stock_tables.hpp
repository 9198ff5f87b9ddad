// Doom's things, frames and sprites by the indices that a DeHackEd patch uses, with those that Boom and MBF add. Only
// what decides how a thing looks and blocks is here; stock_actions.hpp has what it does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cleave::detail::inline game {

namespace thing_bits {
constexpr std::uint32_t pickup = 1U << 0, solid = 1U << 1, shootable = 1U << 2, unseen = 1U << 3, no_blockmap = 1U << 4,
                        hanging = 1U << 8, drop_off = 1U << 10, no_clip = 1U << 12, floats = 1U << 14,
                        shadow = 1U << 18, counts_as_kill = 1U << 22, friendly = 1U << 30, translucent = 1U << 31;
constexpr std::uint32_t no_gravity = 1U << 9, teleports = 1U << 15, missile = 1U << 16, bounces = 1U << 29;
}  // namespace thing_bits

namespace mbf21_bits {
constexpr std::uint32_t low_gravity = 1, first_boss = 1U << 10, bosses = 127 * first_boss;
}  // namespace mbf21_bits

struct PatchThing {
    std::string_view name;  // what the editors of patches call it
    std::int32_t number = -1, first_frame = 0;
    std::int32_t radius = 0, height = 0;
    std::uint32_t bits = 0;
    bool moves = false;  // it has frames for the chase
};

struct PatchFrame {
    static constexpr std::int32_t bright = 0x8000, for_ever = -1;

    std::int32_t sprite = 0;
    std::int32_t subnumber = 0;  // 0 for the letter A, perhaps with `bright`
    std::int32_t tics = 0;       // 1 stands for any time in a stock frame
    std::int32_t next = 0;
};

constexpr std::int32_t blank_sprite = 138;  // TNT1

// A patch counts them from 1.
constexpr std::int32_t player_index = 1;
std::span<const PatchThing> stock_things();
// Any index has a frame: past the tables, a blank one.
PatchFrame stock_frame(std::int32_t index);
// Empty if it has none. Names are in capitals.
std::string stock_sprite_name(std::int32_t index);
std::optional<std::int32_t> stock_sprite_index(std::string_view name);

}  // namespace cleave::detail::inline game
