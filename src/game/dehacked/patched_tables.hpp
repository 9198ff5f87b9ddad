// The stock tables as DEHACKED lumps leave them.
#pragma once

#include <map>
#include <set>
#include <string>

#include "archive/load_order.hpp"
#include "game/dehacked/stock_actions.hpp"
#include "game/dehacked/stock_tables.hpp"

namespace cleave::detail::inline game {

constexpr std::size_t max_patched_things = 1 << 16;  // more are passed over
constexpr int max_unshown_frames = 256;              // before the first that is shown

struct PatchedThing : PatchThing {
    // GZDoom's `Render style` and `Translucency` overrule the bits.
    enum class Style : std::uint8_t { by_bits, normal, hidden, fuzzy, translucent };

    std::string heading, tag;  // names that the patch gives it
    Style style = Style::by_bits;
    float scale = 1;
    std::optional<std::int32_t> speed;  // only if the patch gives one
    bool has_physical_height = false;   // then `Height` is only for missiles

    ThingFrames frames;
    std::optional<std::int32_t> dropped_item;  // by its index
    std::optional<std::uint32_t> mbf21_bits;
    bool has_pickup_item = false;  // ID24 can make it a key by a field of its own
};

// What a frame does. Its first parameter is `misc1` to MBF's pointers and `arg1` to MBF21's.
struct FrameAction {
    std::string pointer;  // in capitals, without A_; perhaps empty for one that does not bear on the route
    std::int32_t misc1 = 0, arg1 = 0;
};

// Each holds only what a patch mentions, by the patch's index.
struct PatchedTables {
    std::map<std::int32_t, PatchedThing> things;
    std::map<std::int32_t, PatchFrame> frames;
    std::map<std::int32_t, std::string> sprites;
    std::map<std::int32_t, FrameAction> actions;
    std::set<std::int32_t> weapon_frames;

    [[nodiscard]] bool is_stock() const { return things.empty() && frames.empty() && sprites.empty(); }
    [[nodiscard]] PatchFrame frame(std::int32_t index) const;
    [[nodiscard]] std::string sprite_name(std::int32_t index) const;
    // The first from `index` on that is drawn and takes time.
    [[nodiscard]] std::optional<PatchFrame> first_shown_frame(std::int32_t index) const;
};

// A blank one past the stock tables.
PatchedThing unpatched_thing(std::int32_t index);

PatchedTables read_patched_tables(const LoadOrder& files);

}  // namespace cleave::detail::inline game
