#include "analysis/route/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/definitions.hpp"

namespace cleave::detail::inline analysis {
namespace {

std::string targets_text(const NavMesh& nav, const RouteEvent& event) {
    const std::span<const SectorId> tagged = nav.mover_rules.index().tagged(event.special->tag);
    if (event.special->target == TargetKind::sectors && !tagged.empty()) {
        const std::string first = fmt::format("sector {}", number(tagged.front()));
        return tagged.size() == 1 ? first : fmt::format("{} and {} more", first, tagged.size() - 1);
    }
    const std::optional<SectorId> back =
        event.line ? nav.level.sector(nav.level.lines[*event.line], Facing::back) : std::nullopt;
    return back && event.special->target == TargetKind::back_sector ? fmt::format("sector {}", number(*back))
                                                                    : "the sectors with no tag";
}

// "open the door", "lower the floor".
std::string move_text(const LineSpecial& special) {
    const MoveDirection direction = special.floor.value_or(special.ceiling.value_or(PlaneMove{})).direction;
    const char* verb = direction == MoveDirection::up ? "raise" : direction == MoveDirection::down ? "lower" : "move";
    switch (special.effect) {
        case Effect::door:
            return direction == MoveDirection::up ? "open the door" : "close the door";
        case Effect::lift:
            return fmt::format("{} the lift", special.floor && special.floor->cycle == Cycle::repeats ? "start" : verb);
        case Effect::stairs:
            return "build the stairs";
        case Effect::crusher:
            return "start the crusher";
        case Effect::donut:
        case Effect::pillar:
            return "move the pillar";
        case Effect::elevator:
            return fmt::format("{} the elevator", verb);
        default:
            return fmt::format("{} the {}", verb, special.floor ? "floor" : "ceiling");
    }
}

// What it is for, as "to open the door in sector 4".
std::string purpose_text(const NavMesh& nav, const RouteEvent& event) {
    const LineSpecial& special = *event.special;
    if (is_exit(special)) return special.effect == Effect::exit ? "to end the level" : "to take the secret exit";
    if (special.effect == Effect::teleport) return "to teleport";
    const std::string key =
        special.lock == 0
            ? ""
            : "with " + nav.level.definitions().locks.name_of(special.lock, nav.level.definitions().things) + " ";
    return fmt::format("{}to {} in {}", key, move_text(special), targets_text(nav, event));
}

std::string text_of(const NavMesh& nav, const RouteEvent& event) {
    const std::uint32_t line = number(event.line.value_or(LineId{})),
                        sector = number(event.sector.value_or(SectorId{}));
    const ThingId thing = event.thing.value_or(ThingId{});
    switch (event.kind) {
        case StepKind::start:
            return "Start";
        case StepKind::pickup:
            return "Pick up " + thing_text(nav, thing);
        case StepKind::use:
            return fmt::format("Press line {} {}", line, purpose_text(nav, event));
        case StepKind::cross:
            return fmt::format("Cross line {} {}", line, purpose_text(nav, event));
        case StepKind::shoot:
            return fmt::format("Shoot line {} {}", line, purpose_text(nav, event));
        case StepKind::teleport:
            return "Get here by a way that the search cannot follow";
        case StepKind::jump:
            return fmt::format("Get across to sector {}", sector);
        case StepKind::kill:
            return fmt::format("Kill {} {}", thing_text(nav, thing), purpose_text(nav, event));
        case StepKind::monster:
            return fmt::format("Let a monster set off line {} {}", line, purpose_text(nav, event));
        case StepKind::doll:
            return fmt::format("Let a voodoo doll cross line {} {}", line, purpose_text(nav, event));
        case StepKind::exit:
            break;
    }
    return fmt::format("Stand in sector {} to end the level", sector);
}

StepKind kind_of(const RouteEvent& event) {
    if (event.special != nullptr && is_exit(*event.special)) return StepKind::exit;
    const bool is_players = event.kind == StepKind::use || event.kind == StepKind::cross;
    return is_players && event.special->effect == Effect::teleport ? StepKind::teleport : event.kind;
}

bool is_plain_door(const RouteEvent& event) {
    return event.kind == StepKind::use && event.special->effect == Effect::door &&
           event.special->target == TargetKind::back_sector && event.special->lock == 0;
}

}  // namespace

std::string thing_text(const NavMesh& nav, ThingId thing) {
    const ThingType* type = nav.thing_types[thing];
    return type != nullptr ? fmt::format("the {}", type->name) : fmt::format("thing {}", number(thing));
}

// Depth first, so that the way to a gate comes before what opens it.
std::vector<RouteStep> steps_to(const RouteSearch& search, CauseId last) {
    const Causes& causes = search.causes();
    std::vector<bool> is_told(causes.all.size());
    is_told[number(CauseId::start)] = true;
    std::vector<RouteStep> steps;
    for (std::vector<CauseId> stack = {last}; !stack.empty();) {
        const Cause& cause = causes.all[stack.back()];
        if (!is_told[number(cause.first)] || !is_told[number(cause.second)]) {
            stack.push_back(is_told[number(cause.first)] ? cause.second : cause.first);
            continue;
        }
        is_told[number(stack.back())] = true;
        stack.pop_back();
        if (!cause.event || is_plain_door(causes.events[*cause.event])) continue;
        const RouteEvent& event = causes.events[*cause.event];
        steps.push_back({kind_of(event), event.at, event.line, event.thing, text_of(search.nav(), event)});
    }
    return steps;
}

Table<RegionId, std::optional<std::uint32_t>> rounds_of(const RouteSearch& search) {
    const Causes& causes = search.causes();
    // A cause comes after its own causes.
    Table<CauseId, std::uint32_t> depths{std::vector<std::uint32_t>(causes.all.size())};
    for (const CauseId id : causes.all.ids()) {
        const Cause& cause = causes.all[id];
        const StepKind kind = cause.event ? causes.events[*cause.event].kind : StepKind::start;
        depths[id] = std::max(depths[cause.first], depths[cause.second]) +
                     (kind == StepKind::start || kind == StepKind::jump ? 0 : 1);
    }
    Table<RegionId, std::optional<std::uint32_t>> rounds;
    for (const RegionId id : search.nav().regions.regions.ids()) {
        const OptionalId<CauseId> cause = search.walk().cause(id);
        rounds.add(cause ? std::optional(depths[*cause]) : std::nullopt);
    }
    return rounds;
}

}  // namespace cleave::detail::inline analysis
