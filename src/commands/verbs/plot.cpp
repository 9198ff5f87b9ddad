#include <fmt/core.h>

#include "commands/draw_plan.hpp"
#include "commands/verbs/open_json.hpp"
#include "commands/verbs/plot_route.hpp"
#include "commands/verbs/verbs.hpp"
#include "project/load_art.hpp"
#include "render/open_sectors.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_plan(OptionList& list, PlotCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("OUT.svg|OUT.png", command.output, "The picture");
    declare_plot(list, command.plot);
    declare_art(list, open);
}

void declare_route_skill(OptionList& list, unsigned& skill) {
    list.integer("skill", skill, 1, 5, "The skill on which to find the route");
}

void warn_of_idle_options(Run& run, PlotKind show) {
    if (show != PlotKind::route) run.warn_if_given({"skill"}, "to a plan that shows no route");
    if (count_of(show) != nullptr) return;
    run.warn_if_given({"grid", "directions", "unmoved"}, "here: it is for heat maps");
    if (show != PlotKind::subsectors && show != PlotKind::bsp)
        run.warn_if_given({"nodes"}, "to a plan that needs no tree");
    if (show != PlotKind::floors) run.warn_if_given({"palette"}, "to a plan that shows no art");
}

void report_plan(Run& run, const std::string& map, const std::string& path, const DrawnPlan& plan,
                 const PlotOptions& options) {
    JsonLine line;
    line.text("map", map).text("file", path).integer("width", plan.width).integer("height", plan.height);
    if (const CounterInfo* count = count_of(options.show)) {
        std::vector<JsonLine> views;
        for (const CostlyView& view : plan.worst) {
            views.emplace_back()
                .real("x", to_units(view.at.x))
                .real("y", to_units(view.at.y))
                .integer("degrees", view.degrees)
                .integer("count", view.count);
            add_open_sectors(views.back(), view.open);
            // To be pasted after `cleave render`.
            run.add_text(fmt::format("{} {} --at={}{}{}", view.count, count->title, view_text(view),
                                     open_flag(view.open), options.stored_nodes ? " --nodes stored" : ""));
        }
        line.objects("worst", views);
    }
    if (plan.route) report_route(run, line, *plan.route, static_cast<int>(options.skill));
    run.add_json(line);
}

void run_plot(Run& run, const PlotCommand& command) {
    require_plan_name(command.output);
    const Input input = run.played_maps();
    warn_of_idle_options(run, command.plot.show);
    if (command.plot.crop) run.warn_if_given({"whole"}, "with a crop");
    const LoadedArt loaded = load_art(run.project, input.maps.front());
    const Destination output = run.destination(command.output);
    require_safe(output, FileKind::other);
    const MapLumps& map = only_map(input, "a plan");
    const DrawnPlan plan = draw_plan(read_level(map, loaded, run.pool), &map, loaded.art.for_map(map.format),
                                     command.output, command.plot, run.pool);
    run.add(plan.warnings);
    write_output(output, plan.file);

    report_plan(run, map.name(), output.path, plan, command.plot);
    if (command.plot.show == PlotKind::floors) {
        run.add(art_diagnostics({&loaded, 1}));
        run.add(missing_art_warning({&loaded, 1}));
    }
    run.note(fmt::format("Wrote {}: {} by {} pixels", output.path, plan.width, plan.height));
}

}  // namespace

void declare_plot(OptionList& list, PlotOptions& options) {
    using enum PlotKind;
    list.choice("show", options.show,
                {{"automap", automap},
                 {"sectors", sectors},
                 {"heights", heights},
                 {"floors", floors},
                 {"subsectors", subsectors},
                 {"bsp", PlotKind::bsp},
                 {"blockmap", blockmap},
                 {"visplanes", visplanes},
                 {"drawsegs", drawsegs},
                 {"openings", openings},
                 {"solid-segs", solid_segs},
                 {"sprites", sprites},
                 {"unclaimed", unclaimed},
                 {"route", route}},
                "What to draw");
    list.choice("things", options.things, {{"none", false}, {"all", true}}, "Whether to mark the things");
    list.integer("size", options.size, 100, 8000, "Pixels along the plan's longer side (default: to suit the level)");
    list.crop(options.crop, "Only this part of the level; write --crop=-64,... if X0 is negative");
    list.flag("whole", options.whole, "The level's whole extent, and not just what a player can reach or see");
    list.choice("nodes", options.stored_nodes, {{"build", false}, {"stored", true}}, "The tree to show or walk");
    list.integer("grid", options.grid, 1, 1024, "Map units between the places of a heat map");
    list.integer("directions", options.directions, 1, 360, "Views from each of them");
    list.flag("unmoved", options.unmoved, "Count views only with doors, lifts and floors as the level starts");
    declare_route_skill(list, options.skill);
    list.mark_common({"show", "things"});
}

void declare_route(OptionList& list, RouteOptions& options) {
    declare_route_skill(list, options.skill);
}

Verb plot_verb() {
    return make_verb<PlotCommand, declare_plan, run_plot>(
        {.name = "map",
         .summary = "Draw a plan of a map",
         .doing = "Drawing",
         .examples = "cleave map castle.wad --map MAP01 --things all -o automap.svg\n"
                     "cleave map castle.wad --map MAP01 --show route --skill 4 -o route.png\n"
                     "cleave map castle.wad --map MAP01 --show visplanes -o heat.png"});
}

}  // namespace cleave::detail::inline commands
