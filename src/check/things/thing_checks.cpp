#include "check/things/thing_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "check/phrases.hpp"
#include "check/things/played_things.hpp"
#include "check/things/stuck_things.hpp"
#include "check/things/void_things.hpp"
#include "game/definitions.hpp"
#include "level/things.hpp"
#include "limits/engine_limits.hpp"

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

// The first Doom's program reads no thing after one of these, whatever its flags.
bool ends_loading_of_things(const CheckContext& context, std::int32_t type) {
    constexpr std::array doom2_monsters = {64, 65, 66, 67, 68, 69, 71, 84, 88, 89};
    return context.level.game == Game::doom && is_played_by_original(context.level, context.options.target) &&
           std::ranges::find(doom2_monsters, type) != doom2_monsters.end();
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

// The name that MAPINFO's DoomEdNums gives the number, if that is no known class; otherwise empty.
std::string_view unknown_class_of(const CheckContext& context, std::int32_t type_number) {
    const Definitions& definitions = context.level.definitions();
    const EditorNumbers& numbers = definitions.map_infos.editor_numbers();
    const auto entry = numbers.find(type_number);
    if (entry == numbers.end() || context.target_or(Target::zdoom) != Target::zdoom) return "";
    const ThingType* type = definitions.things.find(type_number);
    const bool names_a_class = !entry->second.starts_with('$') && upper_case(entry->second) != "NONE";
    return names_a_class && type != nullptr && type->class_name.empty() ? std::string_view{entry->second} : "";
}

bool stops_original_engine(const CheckContext& context, std::int32_t type, const std::vector<ThingId>& things) {
    const Level& level = context.level;
    // It takes a type below 1 for the start of a player who is not in the game.
    if (!is_played_by_original(level, context.options.target) || static_cast<std::int16_t>(type) <= 0) return false;
    return std::ranges::any_of(things, [&](ThingId id) { return played_mask_of(context, level.things[id]) != 0; });
}

std::optional<Finding> fault_of_type(const CheckContext& context, std::int32_t type_number,
                                     const std::vector<ThingId>& things) {
    const Level& level = context.level;
    const ThingType* type = level.definitions().things.find(type_number);
    const auto finding = [&](Code code, bool is_error, std::string_view rest) {
        return Finding{.code = code,
                       .kind = error_if(is_error),
                       .message = fmt::format("Type {}, of {}, {}", type_number, first_of("thing", things), rest),
                       .at = level.things[things[0]].at,
                       .things = things};
    };
    if (ends_loading_of_things(context, type_number)) {
        return finding("unknown-thing", number(things[0]) + 1 < level.things.size(),
                       "needs Doom II. The original engine leaves out this thing and all after it. Change the type.");
    }
    if (const std::string_view why = why_unknown(context, type); !why.empty()) {
        return finding(
            "unknown-thing", stops_original_engine(context, type_number, things),
            fmt::format("{}. The original engine {}, and a port leaves it out or shows a marker. Change the "
                        "type, or load the file that defines it.",
                        why, static_cast<std::int16_t>(type_number) > 0 ? "stops if one appears" : "ignores it"));
    }
    // Only a warning, since GZDoom has more classes of its own than are listed here.
    if (const std::string_view name = unknown_class_of(context, type_number); !name.empty()) {
        return finding("unknown-thing", false,
                       fmt::format("is given the class {} by DoomEdNums, but no loaded file defines that. Without it "
                                   "GZDoom will not start. Correct the name, or load the file that defines it.",
                                   printable(name)));
    }
    if (type == nullptr || !type->has(thing_traits::obsolete)) return std::nullopt;
    Finding obsolete = finding("obsolete-thing", false, "");
    obsolete.message = fmt::format(
        "Type {} ({}), of {}, is a leftover that does nothing in play, and that the original engine does not know. "
        "Delete it.",
        type_number, type->name, first_of("thing", things));
    return obsolete;
}

Findings find_unknown_types(const CheckContext& context, const ThingsByType& by_type) {
    Findings findings;
    for (const auto& [type, things] : by_type) {
        if (std::optional<Finding> finding = fault_of_type(context, type, things))
            findings.push_back(std::move(*finding));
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

void check_spawning(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        const ThingType* type = type_of(level, thing);
        // Many anchors, lights and slope things ignore their flags.
        if ((type != nullptr && type->category == ThingCategory::marker) || played_mask_of(context, thing) != 0)
            continue;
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
    check_spawning(context, findings);
    check_things_in_void(context, findings);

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
