#include "commands/verbs/plot_route.hpp"

#include <array>

#include "commands/public_values.hpp"
#include "plot/route_style.hpp"

namespace cleave::detail::inline commands {
namespace {

constexpr std::array verdict_names = {"finishable", "unfinishable", "no-exit", "unknown", "no-start"};
constexpr std::array step_kind_names = {"start", "pickup", "use",     "cross", "shoot", "teleport",
                                        "jump",  "kill",   "monster", "doll",  "exit"};
static_assert(verdict_names.size() == number(Verdict::no_start) + 1);
static_assert(step_kind_names.size() == number(StepKind::exit) + 1);

JsonLine step_json(const RouteStep& step, std::size_t place) {
    JsonLine object;
    object.count("number", place).text("kind", step_kind_names.at(number(step.kind)));
    object.real("x", to_units(step.at.x)).real("y", to_units(step.at.y));
    if (step.line) object.integer("line", number(*step.line));
    if (step.thing) object.integer("thing", number(*step.thing));
    return object.text("text", step.text);
}

JsonLine stop_json(const RouteStop& stop) {
    JsonLine object;
    object.real("x", to_units(stop.at.x)).real("y", to_units(stop.at.y));
    object.integers("lines", indices_of(stop.lines)).integers("sectors", indices_of(stop.sectors));
    return object.text("text", stop.text);
}

}  // namespace

void report_route(Reporter& run, JsonLine& line, const Route& route, int skill) {
    run.add_text(verdict_text(route, skill) + (route.stop ? " " + route.stop->text : ""));
    std::vector<JsonLine> steps;
    steps.reserve(route.steps.size());
    for (const RouteStep& step : route.steps) steps.push_back(step_json(step, steps.size() + 1));
    line.text("verdict", verdict_names.at(number(route.verdict))).integer("skill", skill).objects("steps", steps);
    if (route.stop) line.object("stop", stop_json(*route.stop));
    if (route.verdict == Verdict::unknown) line.text("reason", route.unknown);
}

}  // namespace cleave::detail::inline commands
