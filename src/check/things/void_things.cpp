#include "check/things/void_things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "analysis/movers/movers.hpp"
#include "analysis/things/voodoo_dolls.hpp"
#include "check/things/played_things.hpp"
#include "game/definitions.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

// Whether the point, or a corner or side of the square around it, is in a sector.
bool touches_a_sector(const Regions& regions, FixedPoint at, std::int64_t radius) {
    const auto moved = [&](Fixed from, int steps) {
        using Limits = std::numeric_limits<Fixed>;
        return static_cast<Fixed>(std::clamp<std::int64_t>(from + steps * radius, Limits::min(), Limits::max()));
    };
    for (const int across : {0, -1, 1}) {
        for (const int up : {0, -1, 1}) {
            if (regions.regions[regions.at({moved(at.x, across), moved(at.y, up)})].physical) return true;
        }
    }
    return false;
}

struct VoidThing {
    ThingId id{};
    const ThingType* type = nullptr;  // null if it is unknown
    bool pokes_out = false;           // into a room, where it can be seen, taken or shot
};

std::vector<VoidThing> find_void_things(const CheckContext& context) {
    const Level& level = context.level;
    const std::vector<bool> is_doll = find_voodoo_dolls(level);
    std::vector<VoidThing> found;
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        const ThingType* type = type_of(level, thing);
        // Anchors, lights and slope things act wherever they are, and a doll is put there to be out of the way.
        if ((type != nullptr && type->category == ThingCategory::marker) || is_doll[number(id)]) continue;
        if (played_mask_of(context, thing) == 0 || touches_a_sector(context.regions, thing.at, 1)) continue;
        const std::int64_t radius = std::int64_t{type != nullptr ? type->radius : 20} * fixed_one;
        found.push_back({id, type, touches_a_sector(context.regions, thing.at, radius)});
    }
    return found;
}

// The keys that some line needs, and that lie only in the void.
KeyRing lost_keys(const CheckContext& context, std::span<const VoidThing> things) {
    const Level& level = context.level;
    const Locks& locks = level.definitions().locks;
    std::vector<bool> is_lost(level.things.size());
    for (const VoidThing& thing : things) is_lost[number(thing.id)] = !thing.pokes_out;
    const KeyRing placed = keys_in_play(context), left = keys_in_play(context, is_lost);
    if (placed == left) return {};
    std::set<std::int32_t> shut;
    for (const Line& line : level.lines) {
        const std::int32_t lock = special_of(level, line).value_or(LineSpecial{}).lock;
        if (locks.opens(placed, lock) && !locks.opens(left, lock)) shut.insert(lock);
    }
    KeyRing lost;
    for (std::uint32_t key = 1; key != 0; key <<= 1U) {
        const auto is_its_lock = [&](std::int32_t lock) {
            return locks.opens({left.bits | key}, lock) || !locks.opens({placed.bits & ~key}, lock);
        };
        if ((left.bits & key) == 0 && std::ranges::any_of(shut, is_its_lock)) lost.bits |= key;
    }
    return lost;
}

// The types whose death moves one of its sectors. Whether a way out is needed is for the route to say.
std::set<std::int32_t> needed_bosses(const CheckContext& context) {
    std::set<std::int32_t> types;
    for (const BossAction& action : boss_actions(context.level)) {
        if (action.special.moves() && !action.is_accidental && !context.sector_index.tagged(action.special.tag).empty())
            types.insert(action.thing_type);
    }
    return types;
}

const char* harmless_result(const VoidThing& thing) {
    const ThingCategory category = thing.type != nullptr ? thing.type->category : ThingCategory::decoration;
    if (category == ThingCategory::destination) return "Whatever teleports to it will be trapped";
    if (thing.pokes_out) return "It pokes out of the wall, perhaps at the wrong height";
    if (category == ThingCategory::monster) return "The player may never be able to kill it";
    return category == ThingCategory::decoration ? "The player may never see it" : "The player cannot reach it";
}

}  // namespace

void check_things_in_void(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    const std::vector<VoidThing> things = find_void_things(context);
    if (things.empty()) return;
    const KeyRing keys = lost_keys(context, things);
    const std::set<std::int32_t> bosses = needed_bosses(context);
    // Null if play goes on.
    const auto broken_play = [&](const VoidThing& thing) -> const char* {
        const std::int32_t type = level.things[thing.id].type;
        if (thing.type != nullptr && thing.type->category == ThingCategory::start)
            return "The player will start trapped in a hall of mirrors";
        if (thing.pokes_out) return nullptr;
        if (bosses.contains(type)) return "The level waits for its death, and the player cannot reach it";
        const bool is_needed = keys.has(level.definitions().locks.key_of_thing(type).value_or(0));
        return is_needed ? "A locked line needs it, and the player cannot reach it" : nullptr;
    };
    for (const VoidThing& thing : things) {
        const char* broken = broken_play(thing);
        const std::string name =
            thing.type != nullptr ? std::string(thing.type->name) : fmt::format("type {}", level.things[thing.id].type);
        findings.push_back(
            {.code = "thing-in-void",
             .kind = error_if(broken != nullptr),
             .message = fmt::format("Thing {} ({}) is outside every sector. {}. Move it into a room{}.",
                                    number(thing.id), name, broken != nullptr ? broken : harmless_result(thing),
                                    broken != nullptr ? "" : ", or delete it"),
             .at = level.things[thing.id].at,
             .things = {thing.id}});
    }
}

}  // namespace cleave::detail::inline check
