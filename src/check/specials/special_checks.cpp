#include "check/specials/special_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/movers/movers.hpp"
#include "analysis/route/unknowns.hpp"
#include "analysis/things/teleports.hpp"
#include "base/text.hpp"
#include "check/phrases.hpp"
#include "check/specials/moved_walls.hpp"
#include "check/specials/player_access.hpp"
#include "check/things/played_things.hpp"
#include "formats/read_scripts.hpp"
#include "game/definitions.hpp"
#include "game/specials/special_names.hpp"
#include "level/lines.hpp"
#include "level/polyobjects.hpp"
#include "limits/engine_limits.hpp"

namespace cleave::detail::inline check {
namespace {

struct SpecialLine {
    LineId id;
    LineSpecial special;
};

template <class Key>
using LinesBy = std::map<Key, std::vector<LineId>>;

bool targets_original_engine(const CheckContext& context) {
    return context.options.target == Target::vanilla || context.options.target == Target::limit_removing;
}

// Where a fault in a special stops the game, once the special is set off.
bool is_fatal_if_triggered(const CheckContext& context) {
    return is_played_by_original(context.level, context.options.target);
}

// The ports that call themselves Boom-compatible all have MBF's specials.
Engine newest_engine(const CheckContext& context) {
    if (targets_original_engine(context)) return Engine::original;
    if (context.options.target == Target::any) return Engine::id24;
    return context.options.target == Target::boom ? Engine::mbf : Engine::zdoom;
}

template <class Special>
std::string required_engine_text(const std::optional<Special>& special) {
    if (!special) return "which no engine knows";
    return fmt::format("which needs {}",
                       std::array{"the game", "Boom", "MBF", "MBF21", "ZDoom", "ID24"}[number(special->engine)]);
}

Finding about_lines(const Level& level, Code code, const std::vector<LineId>& lines, const std::string& rest) {
    return {.code = code,
            .message = fmt::format("{} {}", which_have("Line", lines), rest),
            .at = midpoint(level, lines.front()),
            .lines = lines};
}

Finding about_sectors(const MoverRules& mover_rules, Code code, const std::vector<SectorId>& sectors,
                      const std::string& rest) {
    return {.code = code,
            .message = fmt::format("{} {}", which_have("Sector", sectors), rest),
            .at = midpoint(mover_rules.level(), mover_rules.index().lines_of(sectors.front()).front()),
            .sectors = sectors};
}

// Reports the unknown specials, and returns the rest.
std::vector<SpecialLine> known_lines(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    std::vector<SpecialLine> known;
    LinesBy<std::int32_t> unknown;
    for (const LineId id : level.lines.ids()) {
        if (level.lines[id].special == 0) continue;
        const std::optional<LineSpecial> special = special_of(level, level.lines[id]);
        if (special && special->engine <= newest_engine(context)) {
            known.push_back({id, *special});
        } else {
            unknown[level.lines[id].special].push_back(id);
        }
    }
    for (const auto& [special, lines] : unknown) {
        findings.push_back(
            about_lines(level, "unknown-special", lines,
                        fmt::format("special {}, {}, so nothing will happen. Choose another special, or clear it.",
                                    special, required_engine_text(special_of(level, level.lines[lines.front()])))));
    }
    return known;
}

void check_sector_specials(const CheckContext& context, const MoverRules& mover_rules, Findings& findings) {
    const Level& level = context.level;
    std::map<std::int32_t, std::vector<SectorId>> unknown;
    for (const SectorId id : level.sectors.ids()) {
        const std::optional<SectorSpecial> special = special_of(level, level.sectors[id]);
        if ((!special || special->engine > newest_engine(context)) && !mover_rules.index().lines_of(id).empty())
            unknown[level.sectors[id].special].push_back(id);
    }
    std::optional<PlayerAccess> player;
    if (!unknown.empty() && is_fatal_if_triggered(context)) player.emplace(context);
    for (auto& [special, sectors] : unknown) {
        const auto trodden =
            std::ranges::find_if(sectors, [&](SectorId id) { return player && player->can_stand_in(id); });
        const bool is_fatal = trodden != sectors.end();
        if (is_fatal) std::rotate(sectors.begin(), trodden, trodden + 1);
        const char* result = is_fatal ? "the game will stop when the player stands there"
                             : player ? "the game would stop if the player could stand there"
                                      : "it will have no effect";
        findings.push_back(about_sectors(
            mover_rules, "unknown-special", sectors,
            fmt::format("special {}, {}, so {}. Choose another special, or clear it.", special,
                        required_engine_text(special_of(level, level.sectors[sectors.front()])), result)));
        findings.back().kind = error_if(is_fatal);
    }
}

void check_doors_without_sector(const CheckContext& context, const std::vector<SpecialLine>& doors,
                                Findings& findings) {
    if (doors.empty()) return;
    const Level& level = context.level;
    std::optional<PlayerAccess> player;
    if (level.specials == SpecialStyle::doom && is_fatal_if_triggered(context)) player.emplace(context);
    // The lock is tested first. Strife's keys come from other maps and from conversations.
    const KeyRing keys = level.game == Game::strife ? KeyRing::all() : keys_in_play(context);
    for (const auto& [id, special] : doors) {
        const bool is_fatal = player && level.definitions().locks.opens(keys, special.lock) && player->can_use(id);
        const char* result = is_fatal ? "the game will crash when the player uses it"
                             : player ? "the game would crash if the player could use it"
                                      : "nothing will move, and the original engine crashes";
        findings.push_back(about_lines(level, "door-without-sector", {id},
                                       fmt::format("special {}, which moves the sector behind the line, but there is "
                                                   "none: {}. Move the special to the door's own line, or clear it.",
                                                   level.lines[id].special, result)));
        findings.back().kind = error_if(is_fatal);
    }
}

bool can_be_activated(const Level& level, const SpecialLine& each) {
    const Line& line = level.lines[each.id];
    if (level.specials == SpecialStyle::doom || each.special.effect == Effect::setup) return true;
    if ((each.special.trigger & ~mask(LineFlag::repeats, LineFlag::monsters_activate)) != 0) return true;
    // A script can activate a line that has an id.
    if (line.special == zdoom::UsePuzzleItem || has_id(level, each.id) || level.format != MapFormat::udmf) return true;
    return std::ranges::any_of(std::array{"anycross", "playeruseback", "damagespecial", "deathspecial"},
                               [&](const char* key) { return level.line_properties.flag(each.id, key); });
}

void check_lines(const CheckContext& context, const std::vector<SpecialLine>& lines, Findings& findings) {
    const Level& level = context.level;
    std::vector<SpecialLine> doors;
    for (const SpecialLine& each : lines) {
        const Line& line = level.lines[each.id];
        const LineSpecial& special = each.special;
        const auto report = [&](Code code, std::string_view rest) {
            findings.push_back(about_lines(level, code, {each.id}, fmt::format("special {}{}", line.special, rest)));
        };
        const bool lacks_sector = special.target == TargetKind::back_sector && !level.sector(line, Facing::back);
        if (!can_be_activated(level, each)) {
            report(
                "no-activation",
                " and no flag that says what activates it, so nothing will happen. Give it one, such as playeruse or "
                "playercross.");
        } else if (lacks_sector && (level.specials == SpecialStyle::doom || special.effect == Effect::door)) {
            doors.push_back(each);
        } else if (lacks_sector) {
            report(
                "missing-tag",
                " with no tag and no sector behind it, so nothing will move. Give it the tag of the sectors to move.");
        } else if (special.target == TargetKind::sectors && special.tag == 0) {
            report(
                "missing-tag",
                " and no tag, so it acts on every untagged sector or, in some ports, on none. Give it the tag of the "
                "sectors that it is for.");
        }
    }
    check_doors_without_sector(context, doors, findings);
}

void check_tags(const CheckContext& context, const SectorIndex& index, const std::vector<SpecialLine>& lines,
                Findings& findings) {
    const Level& level = context.level;
    // Inside a self-referencing loop the nodes decide which sector a destination is in, so either will do.
    const SectorPlanes planes = flat_planes(level);
    std::vector<SpawnedThing> destinations;
    for (const ThingId id : teleport_spots(level)) {
        const Region& region = context.regions.regions[context.regions.at(level.things[id].at)];
        for (const std::optional<SectorId> sector : {region.physical, region.drawn})
            destinations.push_back(spawn_thing(level, id, planes, [&](FixedPoint) { return sector; }));
    }
    const Teleports routes(level, index, destinations);
    std::map<std::pair<std::int32_t, std::int32_t>, bool> has_destination;
    const auto leads_nowhere = [&](const LineSpecial& special) {
        const auto [known, is_new] = has_destination.try_emplace({special.thing_id, special.tag});
        if (is_new) known->second = routes.destination(special) != nullptr;
        return !known->second;
    };

    LinesBy<std::int32_t> no_sector, teleports, no_thing, no_line;
    for (const auto& [id, special] : lines) {
        const bool is_teleport = special.effect == Effect::teleport;
        if (special.target == TargetKind::things && leads_nowhere(special)) no_thing[special.thing_id].push_back(id);
        if (special.target == TargetKind::lines && is_teleport && !routes.exit_line(id, special))
            no_line[special.tag].push_back(id);
        if (special.target != TargetKind::sectors || special.tag == 0) continue;
        if (index.tagged(special.tag).empty()) {
            no_sector[special.tag].push_back(id);
        } else if (is_teleport && leads_nowhere(special)) {
            teleports[special.tag].push_back(id);
        }
    }
    const auto report = [&](const LinesBy<std::int32_t>& groups, fmt::format_string<const std::int32_t&> rest) {
        for (const auto& [tag, ids] : groups)
            findings.push_back(about_lines(level, "unmatched-tag", ids, fmt::format(rest, tag)));
    };
    report(no_sector,
           "a special for tag {}, which no sector has, so nothing will happen. Tag the sectors that it is for, or "
           "clear the special.");
    report(teleports,
           "a teleport to tag {}, but no sector with that tag has a destination, so nothing will happen. Put a thing "
           "of type 14 there.");
    report(no_thing,
           "a teleport to thing id {}, which no destination has, so nothing will happen. Give a thing of type 14 that "
           "id, in a sector with the teleport's tag if it names one.");
    report(no_line,
           "a teleport to line id {}, which no other two-sided line has, so nothing will happen. Give the line at the "
           "far end "
           "that id.");
}

// Only for formats with no scripts, where the lines show every use of a tag.
void check_unused_tags(const CheckContext& context, const MoverRules& mover_rules, Findings& findings) {
    const Level& level = context.level;
    if (level.specials != SpecialStyle::doom || level.game == Game::strife) return;
    std::set<std::int32_t> used = {0};
    for (const Line& line : level.lines) {
        if (line.special != 0) used.insert({line.tag, line.args[0]});
    }
    for (const BossAction& action : boss_actions(level)) used.insert(action.special.tag);
    std::map<std::int32_t, std::vector<SectorId>> unused;
    for (const SectorId id : level.sectors.ids()) {
        if (!used.contains(level.sectors[id].tag) && !mover_rules.index().lines_of(id).empty())
            unused[level.sectors[id].tag].push_back(id);
    }
    for (const auto& [tag, sectors] : unused) {
        const bool for_boss = is_boss_tag(tag);
        // A mod may act on a boss's tag in a way that is not known.
        if (for_boss ? find_route_unknown(level).has_value() : !context.options.pedantic) continue;
        findings.push_back(about_sectors(
            mover_rules, "unmatched-tag", sectors,
            fmt::format("tag {}, which no line{} acts on, so nothing will happen there. {}, or clear the tag.", tag,
                        for_boss ? " and no boss of this map" : "",
                        for_boss ? "Add the boss that the map's slot calls for" : "Tag a line with a special")));
    }
}

void check_scripts(const CheckContext& context, const std::vector<SpecialLine>& lines, Findings& findings) {
    const Level& level = context.level;
    if (context.lumps == nullptr || level.specials != SpecialStyle::hexen ||
        context.art.files().find("LOADACS") != nullptr)
        return;
    const std::optional<Scripts> scripts = read_scripts(context.lumps->bytes("BEHAVIOR"));
    if (scripts && scripts->imports) return;
    LinesBy<std::string> unknown;
    for (const auto& [id, special] : lines) {
        if (special.target != TargetKind::script) continue;
        const std::optional<std::string> name = level.line_properties.text(id, "arg0str");
        if (!scripts) {
            unknown[""].push_back(id);
        } else if (name ? !scripts->names.contains(upper_case(*name)) : !scripts->numbers.contains(special.tag)) {
            unknown[name ? fmt::format("\"{}\"", printable(*name)) : fmt::format("{}", special.tag)].push_back(id);
        }
    }
    for (const auto& [script, ids] : unknown) {
        findings.push_back(
            about_lines(level, "unknown-script", ids,
                        scripts ? fmt::format("a special for script {}, which BEHAVIOR lacks, so nothing will happen. "
                                              "Compile the map's scripts, or load the file whose LOADACS supplies it.",
                                              script)
                                : "a special for a script, but BEHAVIOR is damaged, so nothing will happen. Compile "
                                  "the map's scripts again."));
    }
}

void check_polyobjects(const CheckContext& context, const std::vector<SpecialLine>& lines, Findings& findings) {
    const Level& level = context.level;
    constexpr std::array problems = {
        "has no line with special 1 or 5 and its number. Mark its first line, or remove its things",
        "has no start spot. Put one where it belongs, with its number as the angle",
        "has no anchor. Put one beside its lines, with its number as the angle",
        "has more than one anchor, start spot or first line. Give each polyobject a number of its own",
        "has lines that do not lead back to the first. Join them end to start, all facing outwards"};
    std::set<std::int32_t> numbers;
    for (const PolyobjectFault& fault : find_polyobject_faults(level, context.options.target)) {
        numbers.insert(fault.number);
        // Lines that no thing names are only walls.
        const bool is_fatal = is_fatal_if_triggered(context) && !fault.things.empty();
        findings.push_back(
            {.code = "bad-polyobject",
             .kind = error_if(is_fatal),
             .message =
                 fmt::format("Polyobject {} {}; otherwise {}.", fault.number, problems[number(fault.kind)],
                             is_fatal ? "the game will stop as the map loads" : "it will be missing or out of place"),
             .at = fault.things.empty() ? midpoint(level, fault.lines.front()) : level.things[fault.things.front()].at,
             .lines = fault.lines,
             .things = fault.things});
    }
    for (const Polyobject& polyobject : find_polyobjects(level)) numbers.insert(polyobject.number);
    LinesBy<std::int32_t> unknown;
    for (const auto& [id, special] : lines) {
        if (special.target == TargetKind::polyobject && !numbers.contains(special.tag))
            unknown[special.tag].push_back(id);
    }
    const auto is_within_reach = [&](LineId id) {
        const std::optional<SectorId> front = level.sector(level.lines[id], Facing::front);
        return front && context.reach().sectors[*front] == Access::reached;
    };
    for (const auto& [polyobject, ids] : unknown) {
        const bool is_fatal = is_fatal_if_triggered(context) && std::ranges::any_of(ids, is_within_reach);
        findings.push_back(about_lines(
            level, "bad-polyobject", ids,
            fmt::format("a special for polyobject {}, which does not exist, so {}. Correct the first argument.",
                        polyobject, is_fatal ? "the game will stop when it is activated" : "nothing will move")));
        findings.back().kind = error_if(is_fatal);
    }
}

}  // namespace

void check_specials(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    const MoverRules mover_rules(level, {targets_original_engine(context), texture_heights(level, context.art)});
    const std::vector<SpecialLine> lines = known_lines(context, findings);
    check_sector_specials(context, mover_rules, findings);
    check_lines(context, lines, findings);
    check_tags(context, mover_rules.index(), lines, findings);
    check_unused_tags(context, mover_rules, findings);
    check_scripts(context, lines, findings);
    check_polyobjects(context, lines, findings);
    check_moved_walls(context, mover_rules, findings);
}

}  // namespace cleave::detail::inline check
