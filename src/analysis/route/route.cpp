#include "analysis/route/route.hpp"

#include "analysis/route/steps.hpp"
#include "analysis/route/stops.hpp"

namespace cleave::detail::inline analysis {

Route find_route(const Level& level, const Regions& regions, int skill) {
    const NavMesh nav(level, regions);
    RouteSearch search(nav, {.skills = {skill}});
    if (!search.exit()) search.try_last_resorts();
    Route route{.verdict = search.verdict(), .rounds = rounds_of(search)};
    if (route.verdict == Verdict::no_start) return route;
    if (route.verdict == Verdict::unknown) route.unknown = search.doubt().value_or("");
    // The first cause is the start.
    CauseId last = search.exit() ? *search.exit() : CauseId{1};
    if (route.verdict == Verdict::unfinishable) {
        const Stop stop = Stops(search).before_exit();
        route.stop = stop.told;
        if (stop.side && search.walk().is_at(*stop.side)) last = search.walk().cause(*stop.side);
    }
    route.steps = steps_to(search, last);
    return route;
}

}  // namespace cleave::detail::inline analysis
