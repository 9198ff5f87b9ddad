#include "check/route/route_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/route/steps.hpp"
#include "check/phrases.hpp"
#include "check/route/route_faults.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

std::string missing_key_message(const Level& level, const RouteFault& fault) {
    const Locks& locks = level.definitions().locks;
    const auto lock = static_cast<std::int32_t>(fault.item);
    KeyRing anywhere, alone;
    for (const Thing& thing : level.things) {
        const std::int32_t key = locks.key_of_thing(thing.type).value_or(0);
        anywhere.add(key);
        if (!thing.has(ThingFlag::not_single)) alone.add(key);
    }
    const char* advice = !locks.opens(anywhere, lock) ? "Add the key, or change the lock."
                         : locks.opens(alone, lock)   ? "The key lacks the flag of a skill."
                                                      : "The key is marked for multiplayer only.";
    return fmt::format("{} {} {}, which one player cannot find in the level{}. {}",
                       listed("Line", "Lines", fault.stop.lines), fault.stop.lines.size() == 1 ? "needs" : "need",
                       locks.name_of(lock, level.definitions().things), on_skills(fault.skills), advice);
}

Finding finding_of(const NavMesh& nav, const RouteFault& fault) {
    const Level& level = nav.level;
    Finding finding{.code = fault.code, .at = fault.stop.at, .lines = fault.stop.lines, .skills = fault.skills};
    const std::string skills = on_skills(fault.skills);
    if (fault.code == Code("no-exit")) {
        finding.at.reset();
        finding.message =
            "The level has no way out: no exit line, no sector that ends it, and no boss whose death does. Add an "
            "exit.";
    } else if (fault.code == Code("unreachable-exit")) {
        finding.kind = FindingKind::error;
        finding.sectors = fault.stop.sectors;
        finding.message = fmt::format("The level cannot be finished{}. {}", skills, fault.stop.text);
    } else if (fault.code == Code("missing-key")) {
        finding.message = missing_key_message(level, fault);
    } else if (fault.code == Code("unreachable-secret")) {
        const auto sector = static_cast<SectorId>(fault.item);
        finding.sectors = {sector};
        finding.lines.clear();
        if (const std::span<const LineId> lines = nav.mover_rules.index().lines_of(sector); !lines.empty())
            finding.at = midpoint(level, lines.front());
        finding.message =
            fmt::format("No player can enter secret sector {}{}, so 100% of the secrets is impossible. {}", fault.item,
                        skills, fault.stop.text);
    } else {
        const auto thing = static_cast<ThingId>(fault.item);
        finding.things = {thing};
        finding.lines.clear();
        finding.at = level.things[thing].at;
        finding.message = fmt::format("No player can get {}, thing {}{}. {}", thing_text(nav, thing), fault.item,
                                      skills, fault.stop.text);
    }
    return finding;
}

// Those behind one obstacle on the same skills are one finding.
void add_monsters(const NavMesh& nav, const std::vector<RouteFault>& faults, Findings& findings) {
    std::map<std::pair<std::vector<int>, std::string>, std::vector<ThingId>> groups;
    for (const RouteFault& fault : faults) {
        if (fault.code == Code("unreachable-monster"))
            groups[{fault.skills, fault.stop.text}].push_back(static_cast<ThingId>(fault.item));
    }
    for (const auto& [key, things] : groups) {
        const auto& [skills, why] = key;
        const bool is_one = things.size() == 1;
        const std::string who =
            is_one ? fmt::format("{}, thing {}", thing_text(nav, things.front()), number(things.front()))
                   : fmt::format("{} monsters, {}", things.size(), listed("thing", "things", things));
        findings.push_back({.code = "unreachable-monster",
                            .message = fmt::format("Nothing can kill {}{}, so 100% of the kills is impossible: {} "
                                                   "never in sight, and cannot come out. {}",
                                                   who, on_skills(skills), is_one ? "it is" : "they are", why),
                            .at = nav.level.things[things.front()].at,
                            .things = things,
                            .skills = skills});
    }
}

void add_doubt(const NavMesh& nav, const std::string& reason, Findings& findings) {
    Finding finding{.code = "unchecked-route",
                    .message = fmt::format("Whether the level can be finished is not checked, because {}.", reason)};
    if (nav.unknown && nav.unknown->line) {
        finding.lines = {*nav.unknown->line};
        finding.at = midpoint(nav.level, *nav.unknown->line);
    }
    if (nav.unknown && nav.unknown->thing) {
        finding.things = {*nav.unknown->thing};
        finding.at = nav.level.things[*nav.unknown->thing].at;
    }
    findings.push_back(std::move(finding));
}

}  // namespace

void check_routes(const CheckContext& context, Findings& findings) {
    const NavMesh& nav = context.nav_mesh();
    const auto [faults, doubt] = find_route_faults(nav);
    for (const RouteFault& fault : faults) {
        if (fault.code != Code("unreachable-monster")) findings.push_back(finding_of(nav, fault));
    }
    add_monsters(nav, faults, findings);
    if (doubt && context.options.pedantic) add_doubt(nav, *doubt, findings);
}

}  // namespace cleave::detail::inline check
