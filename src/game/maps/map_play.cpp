#include "game/maps/map_play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "archive/text_lump.hpp"
#include "game/dehacked/patch_lines.hpp"
#include "game/specials/special_names.hpp"
#include "game/things/behaviours.hpp"

namespace cleave::detail::inline game {
namespace {

using PlayValues = std::span<const std::string>;

// `bossaction = thing, special, tag`. ID24 lets the thing be DEHACKED's number for it, or with `bossactionednum` the
// editor's.
NamedBossAction universal_boss_action(std::string_view key, PlayValues values) {
    NamedBossAction action{.style = SpecialStyle::doom,
                           .special = patch_number(values[1]).value_or(0),
                           .args = {patch_number(values[2]).value_or(0)}};
    const std::optional<std::int32_t> thing = patch_number(values[0]);
    if (thing && key == "BOSSACTIONEDNUM") {
        action.thing_type = *thing;
    } else {
        action.class_name = thing ? fmt::format("DEH_ACTOR_{}", std::int64_t{*thing} - 1) : values[0];
    }
    return action;
}

// `specialaction = class, special, arguments`, and Eternity's `levelaction`.
NamedBossAction hexen_style_boss_action(PlayValues values) {
    NamedBossAction action{
        .class_name = values[0], .style = SpecialStyle::hexen, .special = zdoom::special_named(values[1])};
    for (std::size_t at = 2; at < std::min(values.size(), 2 + action.args.size()); ++at)
        action.args[at - 2] = patch_number(values[at]).value_or(0);
    return action;
}

void read_boss_action(MapPlay& play, std::string_view key, PlayValues values) {
    if (key.starts_with("BOSSACTION") && !values.empty()) {
        play.replaces_bosses = true;
        if (values[0] == "CLEAR") play.boss_actions.clear();
        if (values.size() >= 3) play.boss_actions.push_back(universal_boss_action(key, values));
    } else if ((key == "SPECIALACTION" || key.starts_with("LEVELACTION")) && values.size() >= 2) {
        play.boss_actions.push_back(hexen_style_boss_action(values));
        if (play.boss_actions.back().special == 0) play.unknown_key = key;
    }
    if (play.boss_actions.size() <= MapPlay::max_boss_actions) return;
    play.boss_actions.pop_back();
    play.unknown_key = key;
}

void read_boss_flags(MapPlay& play, std::string_view key, PlayValues values) {
    using namespace doom_line;
    constexpr std::string_view suffix = "SPECIAL";
    if (key.ends_with(suffix)) play.boss_flags |= boss_flag::named(key.substr(0, key.size() - suffix.size()));
    if (key == "BOSS-SPECIALS") {
        for (const std::string& value : values) play.boss_flags |= boss_flag::named(value);
    }
    if (key == "SPECIALACTION_EXITLEVEL") play.boss_special.reset();
    if (key == "SPECIALACTION_OPENDOOR") play.boss_special = W1_Door_OpenFast;
    if (key == "SPECIALACTION_LOWERFLOOR") play.boss_special = S1_Floor_LowerToLowest;
    if (key == "SPECIALACTION_LOWERFLOORTOHIGHEST") play.boss_special = W1_Floor_LowerToHighest;
    if (key == "SPECIALACTION_KILLMONSTERS") play.bosses_kill_monsters = true;
}

bool is_unknown_play_key(const MapPlay& play, std::string_view key, double value, bool is_on) {
    constexpr auto always =
        std::to_array<std::string_view>({"EVENTHANDLERS", "TRANSLATOR", "EXTRADATA", "ACSSCRIPT", "DIALOGUE"});
    const double usual_gravity = play.lump == MapPlay::Lump::emapinfo ? 65536 : 800;
    constexpr double usual_air_control = 1.0 / 256;
    if (key == "NOGRAVITY" || key == "COMPAT_ANYBOSSDEATH") return is_on;
    if (key == "GRAVITY") return value != 0 && value != usual_gravity;
    if (key == "AIRCONTROL") return value > usual_air_control;
    return std::ranges::find(always, key) != always.end();
}

}  // namespace

void read_play_key(MapPlay& play, std::string_view key, PlayValues values) {
    read_boss_action(play, key, values);
    read_boss_flags(play, key, values);
    const Token value{values.empty() ? "" : values[0]};
    const bool is_on = !value.is("FALSE") && !value.is("NO") && !value.is("OFF") && value.number() != 0.0;
    if (key == "ALLOWJUMP" || key == "JUMPING") play.jumps = is_on;
    if (key == "NOJUMP" || key == "DISABLE-JUMP") play.jumps = is_on ? std::optional(false) : std::nullopt;
    if (key == "ALLOWCROUCH" || key == "CROUCHING") play.crouches = is_on;
    if (key == "NOCROUCH") play.crouches = is_on ? std::optional(false) : std::nullopt;
    if (is_unknown_play_key(play, key, value.number().value_or(0), is_on)) play.unknown_key = key;
}

}  // namespace cleave::detail::inline game
