#include "check/things/thing_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "check/phrases.hpp"
#include "check/things/stuck_things.hpp"
#include "game/definitions.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

using ThingsByType = std::map<std::int32_t, std::vector<ThingId>>;

void check_starts(const CheckContext& context, const ThingsByType& by_type, Findings& findings) {
    constexpr std::size_t min_deathmatch_starts = 4;
    const auto count = [&](std::int32_t type) { return by_type.contains(type) ? by_type.at(type).size() : 0; };
    const std::size_t deathmatch_starts = count(deathmatch_start);
    if (count(first_player_start) == 0) {
        const bool is_deathmatch_only = deathmatch_starts >= min_deathmatch_starts;
        findings.push_back(
            {.code = "no-player-start",
             .kind = error_if(!is_deathmatch_only),
             .message = fmt::format("There is no start for player 1, so the game {}. Add a thing of type 1.",
                                    is_deathmatch_only ? "runs only as a deathmatch" : "stops or crashes")});
        return;
    }
    // A map with no start of one kind is not meant for that mode.
    const auto others = std::ranges::count_if(std::array{2, 3, 4}, [&](std::int32_t type) { return count(type) > 0; });
    if (others < 3 && (others > 0 || context.options.pedantic)) {
        findings.push_back({.code = "few-starts",
                            .message = fmt::format("Only {} of players 1 to 4 can start in a co-operative game. Add a "
                                                   "thing of each of the types 2, 3 and 4.",
                                                   others + 1)});
    }
    if (deathmatch_starts < min_deathmatch_starts && (deathmatch_starts > 0 || context.options.pedantic)) {
        findings.push_back({.code = "few-starts",
                            .message = fmt::format("The map has {}, and the original engine refuses a deathmatch with "
                                                   "fewer than 4. Add {} more of type 11.",
                                                   counted(deathmatch_starts, "deathmatch start"),
                                                   min_deathmatch_starts - deathmatch_starts)});
    }
}

// Empty if the target has the type.
std::string_view needed_port(const ThingType& type, Target target) {
    using namespace thing_traits;
    if (target == Target::any) return "";
    if (type.has(from_zandronum)) return type.has(from_odamex) ? "needs Zandronum or Odamex" : "needs Zandronum";
    if (type.has(from_odamex)) return "needs Odamex";
    if (type.has(from_eternity)) return "needs Eternity";
    if (type.has(from_id24) && target < Target::zdoom) return "needs ID24";
    if (type.has(from_zdoom) && target < Target::zdoom) return "needs ZDoom";
    return type.has(from_boom) && target < Target::boom ? "needs Boom or MBF" : "";
}

// Why the engine does not know the type; empty if it does.
std::string_view why_unknown(const CheckContext& context, const ThingType* type) {
    const LoadOrder& files = context.art.files();
    if (type == nullptr) return "is not one of the game's, and no loaded file defines it";
    if (const std::string_view port = needed_port(*type, context.options.target); !port.empty()) return port;
    const bool lacks_doom2_sprites = context.level.game == Game::doom && files.find("PLAYPAL") != nullptr &&
                                     files.find("SGN2A0", Namespace::sprites) == nullptr;
    return type->has(thing_traits::doom2_only) && !type->sprite.empty() && lacks_doom2_sprites ? "needs Doom II" : "";
}

Findings find_unknown_types(const CheckContext& context, const ThingsByType& by_type) {
    const Level& level = context.level;
    const auto appears = [&](ThingId id) { return spawn_mask_of(level, level.things[id]) != 0; };
    Findings findings;
    const bool is_fatal = context.target_or(Target::boom) < Target::boom;
    for (const auto& [type_number, things] : by_type) {
        const ThingType* type = level.definitions().things.find(type_number);
        const std::string_view why = why_unknown(context, type);
        const bool is_obsolete = type != nullptr && type->has(thing_traits::obsolete);
        if (why.empty() && !is_obsolete) continue;
        const std::string which = first_of("thing", things);
        Finding finding{.code = "unknown-thing", .at = level.things[things[0]].at, .things = things};
        if (why.empty()) {
            finding.code = "obsolete-thing";
            finding.message = fmt::format(
                "Type {} ({}), of {}, is a leftover that does nothing in play, and "
                "that the original engine does not know. Delete it.",
                type_number, type->name, which);
        } else {
            finding.kind = error_if(is_fatal && std::ranges::any_of(things, appears));
            finding.message = fmt::format(
                "Type {}, of {}, {}. The original engine stops, and a port leaves it out or "
                "shows a marker. Change the type, or load the file that defines it.",
                type_number, which, why);
        }
        findings.push_back(std::move(finding));
    }
    return findings;
}

Finding many_unknown_types(const Level& level, const Findings& each) {
    Finding all{.code = "unknown-thing",
                .kind = std::ranges::min(each, {}, &Finding::kind).kind,
                .message = fmt::format("{} types of thing are unknown to {} and the loaded files, type {} among them. "
                                       "The map is made for another game or a mod: name that game, or load its files.",
                                       each.size(), game_info(level.game).title, level.things[each[0].things[0]].type)};
    for (const Finding& one : each) all.things.insert(all.things.end(), one.things.begin(), one.things.end());
    return all;
}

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

void check_position(const CheckContext& context, ThingId id, const ThingType* type, Findings& findings) {
    const Thing& thing = context.level.things[id];
    if (touches_a_sector(context.regions, thing.at, 1)) return;
    const bool is_start = type != nullptr && type->category == ThingCategory::start;
    const bool is_scenery = type == nullptr || type->category == ThingCategory::decoration;
    const bool is_actor = is_start || (type != nullptr && type->category == ThingCategory::monster);
    const std::int64_t radius = std::int64_t{type != nullptr ? type->radius : 20} * fixed_one;
    const bool pokes_out = !is_actor && touches_a_sector(context.regions, thing.at, radius);
    const char* result = pokes_out    ? "It pokes out of the wall, perhaps at the wrong height"
                         : is_start   ? "The player will start trapped in a hall of mirrors"
                         : is_scenery ? "The player may never see it"
                                      : "The player cannot reach it";
    const bool is_harmless = pokes_out || type == nullptr;
    findings.push_back(
        {.code = "thing-in-void",
         .kind = error_if(!is_harmless),
         .message = fmt::format("Thing {} ({}) is outside every sector. {}. Move it into a room, or "
                                "delete it.",
                                number(id),
                                type != nullptr ? std::string(type->name) : fmt::format("type {}", thing.type), result),
         .at = thing.at,
         .things = {id}});
}

void check_each_thing(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        const ThingType* type = type_of(level, thing);
        // Anchors, lights and slope things act wherever they are, and many ignore their flags.
        if (type != nullptr && type->category == ThingCategory::marker) continue;
        if (spawn_mask_of(level, thing) != 0) {
            check_position(context, id, type, findings);
            continue;
        }
        const char* missing = (thing.flags & every_skill) == 0 ? "skill" : "game mode or class of player";
        findings.push_back({.code = "unspawned-thing",
                            .message = fmt::format("Thing {0} (type {1}) is flagged for no {2}, so it never appears. "
                                                   "Flag it for a {2}, or delete it.",
                                                   number(id), thing.type, missing),
                            .at = thing.at,
                            .things = {id}});
    }
}

}  // namespace

void check_things(const CheckContext& context, Findings& findings) {
    ThingsByType by_type;
    for (const ThingId id : context.level.things.ids()) by_type[context.level.things[id].type].push_back(id);
    check_starts(context, by_type, findings);
    check_each_thing(context, findings);

    constexpr std::size_t max_listed_types = 9;
    const Findings unknown = find_unknown_types(context, by_type);
    if (unknown.size() > max_listed_types) {
        findings.push_back(many_unknown_types(context.level, unknown));
        return;  // the numbers that are known may mean other things too
    }
    findings.insert(findings.end(), unknown.begin(), unknown.end());

    const Findings stuck = find_stuck_things(context);
    findings.insert(findings.end(), stuck.begin(), stuck.end());
}

}  // namespace cleave::detail::inline check
