#include "plot/route_style.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/sort_distinct.hpp"
#include "level/things.hpp"
#include "plot/page.hpp"

namespace cleave::detail::inline plot {
namespace {

namespace route_colour {
constexpr Rgb never_reached{84, 84, 88};
constexpr Rgb good{110, 255, 110}, bad{255, 97, 97}, doubtful{245, 192, 67};
}  // namespace route_colour

// By its name, which serves every game and a mod's own keys.
Rgb colour_of_key(const ThingType& key) {
    struct Named {
        std::string_view word;
        Rgb colour;
    };
    constexpr Rgb yellow{255, 215, 40};
    constexpr std::array<Named, 5> colours = {{{"red ", {255, 80, 70}},
                                               {"blue ", {100, 160, 255}},
                                               {"yellow ", yellow},
                                               {"gold ", yellow},
                                               {"green ", {70, 210, 90}}}};
    const auto found =
        std::ranges::find_if(colours, [&](const Named& named) { return key.name.starts_with(named.word); });
    return found != colours.end() ? found->colour : Rgb{255, 110, 255};
}

Badge step_badge(const Level& level, const RouteStep& step) {
    if (step.kind == StepKind::start) return {BadgeShape::square, route_colour::good};
    if (step.kind == StepKind::exit) return {BadgeShape::square, page_colour::bright};
    const bool takes_thing = step.kind == StepKind::pickup && step.thing;
    const ThingType* type = takes_thing ? type_of(level, level.things[*step.thing]) : nullptr;
    if (type != nullptr && type->category == ThingCategory::key) return {BadgeShape::diamond, colour_of_key(*type)};
    return {BadgeShape::circle, page_colour::dark};
}

std::string ordinal_text(std::uint32_t count) {
    constexpr std::array endings = {"th", "st", "nd", "rd"};
    const bool is_regular = count % 10 >= endings.size() || count % 100 / 10 == 1;
    return fmt::format("{}{}", count, endings.at(is_regular ? 0 : count % 10));
}

}  // namespace

std::string verdict_text(const Route& route, int skill) {
    switch (route.verdict) {
        case Verdict::finishable:
            return fmt::format("The level can be finished on skill {}.", skill);
        case Verdict::unfinishable:
            return fmt::format("The level cannot be finished on skill {}.", skill);
        case Verdict::no_exit:
            return fmt::format("The level has no exit on skill {}.", skill);
        case Verdict::unknown:
            return fmt::format("Whether the level can be finished on skill {} is unknown, because {}.", skill,
                               route.unknown);
        case Verdict::no_start:
            break;
    }
    return "The level has no start for single play, and so no route.";
}

Rgb verdict_colour(Verdict verdict) {
    if (verdict == Verdict::finishable) return route_colour::good;
    return verdict == Verdict::unfinishable ? route_colour::bad : route_colour::doubtful;
}

Rgb RouteStages::colour(std::uint32_t stage) const {
    // The ramp's darkest end is too near the background and the grey.
    constexpr double first = 0.12;
    if (stage >= count) return route_colour::never_reached;
    return ramp_colour(first + (1 - first) * stage / std::max(count - 1, 1U));
}

std::string RouteStages::name(std::uint32_t stage) const {
    if (stage >= count) return is_certain ? "never reached" : "no way found";
    return stage == 0 ? "open from the start" : fmt::format("opens {} of {}", ordinal_text(stage + 1), count);
}

RouteStages route_stages(const Regions& regions, const Route& route) {
    const auto round_of = [&](RegionId region) {
        return number(region) < route.rounds.size() ? route.rounds[region] : std::nullopt;
    };
    std::vector<std::uint32_t> rounds;
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<std::uint32_t> round = round_of(region);
        if (round && regions.regions[region].physical) rounds.push_back(*round);
    }
    sort_distinct(rounds);
    RouteStages stages{.count = static_cast<std::uint32_t>(rounds.size()),
                       .is_certain = route.verdict != Verdict::unknown};
    stages.of.rows.resize(regions.regions.size());
    for (const RegionId region : regions.regions.ids()) {
        if (!regions.regions[region].physical) continue;
        const std::optional<std::uint32_t> round = round_of(region);
        stages.of[region] = round
                                ? static_cast<std::uint32_t>(std::ranges::lower_bound(rounds, *round) - rounds.begin())
                                : stages.count;
    }
    return stages;
}

std::vector<RouteMark> route_marks(const Level& level, const Route& route) {
    std::vector<RouteMark> marks;
    for (const RouteStep& step : route.steps) {
        RouteMark mark{step_badge(level, step), step.at, step.text};
        mark.badge.label = std::to_string(marks.size() + 1);
        mark.badge.tooltip = fmt::format("{}. {}", mark.badge.label, step.text);
        if (step.line) mark.lines.push_back(*step.line);
        marks.push_back(std::move(mark));
    }
    if (const std::optional<RouteStop>& stop = route.stop)
        marks.push_back({{BadgeShape::octagon, route_colour::bad, "X", stop->text}, stop->at, stop->text, stop->lines});
    return marks;
}

}  // namespace cleave::detail::inline plot
