#include "game/actors/actor_class.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace cleave::detail::inline game {

std::uint32_t actor_flag::named(std::string_view name) {
    using Row = std::pair<std::string_view, std::uint32_t>;
    static constexpr auto rows = std::to_array<Row>({
        {"SOLID", solid},
        {"SHOOTABLE", shootable},
        {"COUNTKILL", count_kill},
        {"ISMONSTER", is_monster},
        {"SPAWNCEILING", spawn_ceiling},
        {"BRIGHT", bright},
        {"INVISIBLE", invisible},
        {"ACTLIKEBRIDGE", act_like_bridge},
        {"NOBLOCKMAP", no_blockmap},
        {"NOINTERACTION", no_interaction},
        {"NOCLIP", no_clip},
        {"THRUACTORS", thru_actors},
        {"INVULNERABLE", invulnerable},
        {"NODAMAGE", no_damage},
        {"FRIENDLY", friendly},
        {"FRIEND", friendly},
        {"SPECIAL", special},
        {"STEALTH", stealth},
        {"FLOAT", floats},
        {"DROPOFF", drop_off},
    });
    const std::string capitals = upper_case(name);
    const std::string_view bare = std::string_view{capitals}.substr(capitals.starts_with("ACTOR.") ? 6 : 0);
    const auto found = std::ranges::find(rows, bare, &Row::first);
    return found != rows.end() ? found->second : 0;
}

void ActorDefaults::change_flags(std::uint32_t flags, bool on) {
    (on ? flags_set : flags_cleared) |= flags;
    (on ? flags_cleared : flags_set) &= ~flags;
}

void ActorDefaults::override_with(const ActorDefaults& child) {
    using Own = ActorDefaults;
    for (const auto field : {&Own::radius, &Own::height, &Own::scale_x, &Own::scale_y, &Own::speed, &Own::alpha}) {
        if (child.*field) this->*field = child.*field;
    }
    if (child.style) style = child.style;
    change_flags(child.flags_cleared, false);
    change_flags(child.flags_set, true);
}

std::optional<std::int32_t> editor_number(std::optional<double> value) {
    if (!value || *value < 1 || *value >= 0x1p31) return std::nullopt;
    return static_cast<std::int32_t>(*value);
}

}  // namespace cleave::detail::inline game
