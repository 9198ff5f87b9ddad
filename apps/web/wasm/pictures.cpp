// What the check's report shows, a piece at a time.
#include <cmath>
#include <nlohmann/json.hpp>

#include "calls.hpp"
#include "check/report/illustrations.hpp"
#include "check/report/plan_data.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "nodes/engine_tree.hpp"
#include "project/load_art.hpp"

namespace cleave::detail {
namespace {

using c::Json;

FixedPoint point_from(const Json& json) {
    return {to_fixed(json.at("x").get<double>()), to_fixed(json.at("y").get<double>())};
}

// As much of an object of `check --json` as bears on its picture, which its code does not.
Finding finding_from(const Json& json) {
    Finding finding{.code = "missing-texture",
                    .lines = json.at("lines").get<std::vector<LineId>>(),
                    .things = json.at("things").get<std::vector<ThingId>>()};
    if (json.contains("x")) finding.at = point_from(json);
    if (!json.contains("view")) return finding;
    const Json& view = json.at("view");
    ViewPosition& position = finding.view.emplace(ViewPosition{point_from(view), view.at("degrees").get<double>()});
    for (const Json& open : view.value("open", Json::array())) {
        position.open.push_back(
            {open.at("sector").get<std::uint32_t>(), open.at("floor").get<double>(), open.at("ceiling").get<double>()});
    }
    return finding;
}

ViewPicture picture_of(const Task& task, const Json& json, ThreadPool& pool) {
    const Project project(task.input, task.open);
    const MapLumps& map = map_named(project.input(), json.at("map").get<std::string>());
    const LoadedArt loaded = load_art(project, map);
    const Level level = read_level(map, loaded, pool);
    const art::Art art = loaded.art.for_map(map.format);
    Finding finding = finding_from(json);
    if (!finding.view) {
        const Tree tree = engine_tree(level, pool);
        const std::optional<View> view =
            view_of_finding(make_render_level(level, tree, art, {.things = false}), finding);
        if (!view) throw c::BadArgument("the finding has no place");
        finding.view = {{to_fixed(std::round(view->x)), to_fixed(std::round(view->y))}, std::round(view->degrees)};
    }
    const CheckOptions options{.stored_nodes = std::get<CheckCommand>(task.command).check.stored_nodes};
    return illustrate(level, art, &map, {finding}, options, pool).pictures.at(0);
}

}  // namespace
}  // namespace cleave::detail

namespace cleave::web {

void plan(const Request& request, c::Result& result) {
    result.json = detail::plan_data(level_of(c::required<c::OpenMap>(request.subject, "subject", "a map")->map));
}

void finding_view(const Request& request, c::Result& result) {
    const Task task = task_of(request, CheckCommand());
    detail::ViewPicture picture = long_call(request.control, [&](detail::ThreadPool& pool) {
        return detail::picture_of(task, request.arguments.at("finding"), pool);
    });
    result.json = c::text_of({{"x", detail::to_units(picture.view.at.x)},
                              {"y", detail::to_units(picture.view.at.y)},
                              {"degrees", picture.view.degrees},
                              {"has_undrawn_pixels", picture.has_undrawn_pixels}});
    result.keep({{"view.png", std::move(picture.png)}});
}

}  // namespace cleave::web
