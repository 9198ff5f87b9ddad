// What MAPINFO and its variants say of how a map is played.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/specials/line_flags.hpp"

namespace cleave::detail::inline game {

// A special that runs when the last thing of a kind dies.
struct NamedBossAction {
    std::string class_name;  // in capitals; empty if the kind is given by `thing_type`
    std::int32_t thing_type = 0;
    SpecialStyle style{};
    std::int32_t special = 0;
    SpecialArgs args{};  // a Doom-style special's tag is the first
};

// What one lump's definition says.
struct MapPlay {
    static constexpr std::size_t max_boss_actions = 64;

    enum class Lump : std::uint8_t { mapinfo, umapinfo, emapinfo };
    Lump lump{};
    std::uint32_t boss_flags = 0;
    std::optional<std::int32_t> boss_special;  // Doom-style, on tag 666. With none, MAPINFO's bosses end the level.
    bool bosses_kill_monsters = false;
    bool replaces_bosses = false;  // the engine forgets those of the map's slot
    std::vector<NamedBossAction> boss_actions;
    std::optional<bool> jumps, crouches;
    std::string unknown_key;  // one that changes the route in some other way, such as GRAVITY
};

// The key and its values are in capitals. A key of no concern here is passed over.
void read_play_key(MapPlay& play, std::string_view key, std::span<const std::string> values);

}  // namespace cleave::detail::inline game
