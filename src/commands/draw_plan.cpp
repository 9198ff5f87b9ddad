#include "commands/draw_plan.hpp"

#include <fmt/core.h>

#include "base/progress.hpp"
#include "commands/draw_view.hpp"
#include "commands/run/run.hpp"
#include "level/map_info_of.hpp"
#include "limits/needed_moves.hpp"
#include "plot/plans.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::inline commands {

const CounterInfo* count_of(PlotKind kind) {
    static_assert(number(PlotKind::unclaimed) - number(PlotKind::visplanes) + 1 == frame_counters.size());
    if (kind < PlotKind::visplanes || kind > PlotKind::unclaimed) return nullptr;
    return &frame_counters.at(number(kind) - number(PlotKind::visplanes));
}

void require_plan_name(const std::string& name) {
    if (!has_extension(name, ".svg") && !has_extension(name, ".png"))
        throw bad_option("output", fmt::format("\"{}\" must end in .svg or .png", name));
}

DrawnPlan draw_plan(const Level& level, const MapLumps* map, const Art& art, const std::string& name,
                    const PlotOptions& options, ThreadPool& pool) {
    require_plan_name(name);
    const std::string title = map_info_of(level).title;
    Page page(level, {.title = title.empty() ? level.name() : fmt::format("{}: {:.80}", level.name(), title),
                      .size = options.size,
                      .crop = options.crop ? std::optional(bounds(*options.crop)) : std::nullopt,
                      .is_whole = options.whole});
    const auto tree = [&] { return chosen_tree(options.stored_nodes, map, level, pool); };

    DrawnPlan plan;
    const PlotKind show = options.show;
    if (show == PlotKind::automap) draw_automap(page, level);
    if (show == PlotKind::sectors) draw_sectors(page, level, find_regions(level));
    if (show == PlotKind::heights) draw_heights(page, level, find_regions(level));
    if (show == PlotKind::floors) draw_floors(page, level, find_regions(level), art);
    if (show == PlotKind::subsectors) draw_subsectors(page, level, tree());
    if (show == PlotKind::bsp) draw_bsp_animation(page, level, tree());
    if (show == PlotKind::blockmap) draw_blockmap(page, level);
    if (const CounterInfo* count = count_of(show)) {
        constexpr std::size_t listed = 5;
        const Tree walked = in_progress_scope(0.02, tree);
        const Regions regions = find_regions(level);
        const ViewScene scene{level, walked, art, regions};
        PlotOptions sampled = options;
        sampled.unmoved = options.unmoved || show == PlotKind::unclaimed;
        const ViewSampling sampling = sample_views(scene, sampled, pool);
        plan.warnings = undrawn_warnings(make_render_level(level, walked, art, {.things = false}));
        plan.worst = worst_open_views(scene, sampling, count->field, listed);
        draw_heat(page, level, sampling, *count, plan.worst);
    }
    const auto skill = static_cast<int>(options.skill);
    if (show == PlotKind::route) {
        const Regions regions = find_regions(level);
        draw_route_stages(page, level, regions, plan.route.emplace(find_route(level, regions, skill)));
    }
    if (options.things) draw_things(page, level);
    if (plan.route) draw_route_steps(page, level, *plan.route, skill);

    const Illustration drawing = std::move(page).finish();
    plan.width = drawing.width;
    plan.height = drawing.height;
    if (has_extension(name, ".svg")) {
        const std::string svg = svg_of(drawing);
        plan.file.assign(svg.begin(), svg.end());
    } else {
        plan.file = png_of(drawing);
    }
    return plan;
}

}  // namespace cleave::detail::inline commands
