#include "check/things/played_things.hpp"

#include "game/definitions.hpp"
#include "level/things.hpp"
#include "limits/engine_limits.hpp"

namespace cleave::detail::inline check {

std::uint64_t played_mask_of(const CheckContext& context, const Thing& thing) {
    constexpr std::uint32_t booms_flags = mask(ThingFlag::not_coop, ThingFlag::not_deathmatch);
    const Level& level = context.level;
    Thing as_read = thing;
    if (level.format == MapFormat::doom && is_played_by_original(level, context.options.target))
        as_read.flags &= ~booms_flags;
    return spawn_mask_of(level, as_read);
}

KeyRing keys_in_play(const CheckContext& context, const std::vector<bool>& left_out) {
    const Level& level = context.level;
    KeyRing keys;
    for (const ThingId id : level.things.ids()) {
        const std::optional<std::int32_t> key = level.definitions().locks.key_of_thing(level.things[id].type);
        if (!key || (!left_out.empty() && left_out[number(id)])) continue;
        if (played_mask_of(context, level.things[id]) != 0) keys.add(*key);
    }
    return keys;
}

}  // namespace cleave::detail::inline check
