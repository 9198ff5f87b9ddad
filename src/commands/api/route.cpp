#include "commands/api/route.hpp"

#include "commands/api/art.hpp"
#include "commands/api/call.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/verbs.hpp"
#include "plot/route_style.hpp"

namespace cleave::inline v1 {

Route public_route(const detail::Route& route, int skill) {
    static_assert(number(Route::Verdict::no_start) == number(Verdict::no_start));
    static_assert(number(RouteStep::Kind::exit) == number(StepKind::exit));
    Route result{.verdict = static_cast<Route::Verdict>(route.verdict),
                 .text = verdict_text(route, skill),
                 .reason = route.unknown};
    for (const detail::RouteStep& step : route.steps) {
        result.steps.push_back({.kind = static_cast<RouteStep::Kind>(step.kind),
                                .at = point_of(step.at),
                                .line = step.line ? number(*step.line) : no_index,
                                .thing = step.thing ? number(*step.thing) : no_index,
                                .text = step.text});
    }
    if (const std::optional<detail::RouteStop>& stop = route.stop)
        result.stop = RouteStop{point_of(stop->at), stop->text, indices_of(stop->lines), indices_of(stop->sectors)};
    return result;
}

Route find_route(const Map& map, const Art& art, const RouteOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const auto skill = static_cast<int>(validated(options, declare_route).skill);
        const MapWithArt work(map, art, pool);
        return public_route(detail::find_route(work.level, find_regions(work.level), skill), skill);
    });
}

}  // namespace cleave::inline v1
