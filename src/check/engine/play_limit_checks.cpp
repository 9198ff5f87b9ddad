#include "check/engine/play_limit_checks.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/phrases.hpp"
#include "check/specials/player_access.hpp"
#include "limits/engine_limits.hpp"
#include "limits/play/play_limits.hpp"

namespace cleave::detail::inline check {
namespace {

// "Line 3 starts", "Things 4 and 5 start".
std::string triggers_that(std::string_view verb, const PassedPlayLimit& passed) {
    const bool by_lines = !passed.lines.empty();
    return fmt::format("{} {}{}",
                       by_lines ? listed("Line", "Lines", passed.lines) : listed("Thing", "Things", passed.things),
                       verb, (by_lines ? passed.lines.size() : passed.things.size()) == 1 ? "s" : "");
}

std::string fatal_result(const PassedPlayLimit& passed, std::string_view how) {
    if (!passed.is_in_reach) return fmt::format("The original engine would {} if a player could set it off", how);
    return fmt::format("The original engine {} {}", passed.is_fatal ? "will" : "may", how);
}

std::string active_list_message(const Level& level, const PassedPlayLimit& passed) {
    using enum PlayLimit;
    const bool is_lifts = passed.kind == lifts || passed.kind == lifts_in_all;
    const bool is_sum = passed.kind == lifts_in_all || passed.kind == ceilings_in_all;
    const char* advice = is_sum ? "Join sectors that move alike, or use fewer that never end"
                         : level.sectors[passed.sectors.front()].tag == 0
                             ? "With no tag it moves every sector that has none, so give it one"
                             : "Join sectors that move alike, or move them with a floor's or a door's special";
    return fmt::format("{} {} {} {}, past the limit of {}. {}. {}.", triggers_that("start", passed), passed.count,
                       is_lifts ? "lifts" : "ceilings", is_sum ? "in all, counting those that never end" : "at once",
                       passed.limit,
                       is_lifts ? fatal_result(passed, "stop with \"no more plats\"")
                                : "The original engine loses track of the rest, so no line can halt them or move their "
                                  "sectors again",
                       advice);
}

std::string donut_message(const PassedPlayLimit& passed) {
    const bool is_pillar = passed.kind == PlayLimit::donut_pillar;
    return fmt::format(
        "The donut of sector {} takes its {} from behind line {}, which is not two-sided. {}. Make the "
        "lowest-numbered {} two-sided.",
        number(passed.sectors.front()), is_pillar ? "ring" : "height", number(passed.lines.front()),
        passed.is_fatal ? fatal_result(passed, "crash")
                        : "The original engine reads stray memory, and the floors may go anywhere",
        is_pillar ? "line of the pillar" : "outer line of the ring");
}

std::string special_lines_message(const Level& level, const PassedPlayLimit& passed) {
    std::string body = "A player";
    if (!passed.things.empty()) {
        const ThingType* type = type_of(level, level.things[passed.things.front()]);
        body =
            fmt::format("Thing {} ({})", number(passed.things.front()), printable(type != nullptr ? type->name : ""));
    }
    return fmt::format(
        "{} can touch {} lines with specials at once, past the limit of {}. The original engine overruns "
        "its spechit table, so things may pass through walls and demos go wrong. Spread out {}.",
        body, passed.count, passed.limit, listed(passed.lines));
}

std::string play_limit_message(const Level& level, const PassedPlayLimit& passed) {
    switch (passed.kind) {
        case PlayLimit::adjoining_floors:
            return fmt::format(
                "{} sector {} to the next floor, and {} of its lines have a higher one behind them, past "
                "the limit of {}. {}. Give it fewer lines, or use a special that raises it by a set height.",
                triggers_that("raise", passed), number(passed.sectors.front()), passed.count, passed.limit,
                passed.is_fatal ? fatal_result(passed, "crash")
                                : "The original engine overruns its list, and may pick the wrong height or crash");
        case PlayLimit::donut_pillar:
        case PlayLimit::donut_ring:
            return donut_message(passed);
        case PlayLimit::switches:
            return fmt::format(
                "One shot can press {} switches, past the limit of {}. {}. Take the switch texture off "
                "some of {}.",
                passed.count, passed.limit, fatal_result(passed, "stop with \"no button slots left\""),
                listed(passed.lines));
        case PlayLimit::intercepts:
            return fmt::format(
                "One shot can cross {} {}, past the limit of {}. The original engine overruns its "
                "intercepts, and may crash or let everything pass through walls. Use fewer here.",
                passed.count, passed.lines.empty() ? "things" : "lines", passed.limit);
        case PlayLimit::special_lines:
            return special_lines_message(level, passed);
        case PlayLimit::savegame:
            return fmt::format(
                "A game saved at the start takes up to {} bytes, past the limit of {}{}. The original "
                "engine stops with \"Savegame buffer overrun\". Use fewer things, or fewer lines.",
                passed.count, passed.limit, on_skills(passed.skills));
        default:
            return active_list_message(level, passed);
    }
}

}  // namespace

void check_play_limits(const CheckContext& context, Findings& findings) {
    if (!is_played_by_original(context.level, context.options.target)) return;
    std::optional<PlayerAccess> player;
    const auto can_use = [&](LineId id) { return (player ? *player : player.emplace(context)).can_use(id); };
    for (PassedPlayLimit& passed :
         find_passed_play_limits({context.nav_mesh(), context.reach(), can_use}, context.options.target)) {
        findings.push_back({.code = "engine-limit",
                            .kind = error_if(passed.is_fatal && passed.is_in_reach),
                            .message = play_limit_message(context.level, passed),
                            .at = passed.at,
                            .lines = std::move(passed.lines),
                            .sectors = std::move(passed.sectors),
                            .things = std::move(passed.things),
                            .skills = std::move(passed.skills)});
    }
}

}  // namespace cleave::detail::inline check
