#include "cleave/render.hpp"

#include "commands/api/art.hpp"
#include "commands/api/call.hpp"
#include "commands/api/route.hpp"
#include "commands/draw_plan.hpp"
#include "commands/draw_view.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::inline v1 {

Image render(const Map& map, const Art& art, const RenderOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        validated(options, declare_view);
        const MapWithArt work(map, art, pool);
        const Tree tree = chosen_tree(options.stored_nodes, work.lumps, work.level, pool);
        const Level level = open_level(work.level, work.art, options);
        const RenderLevel render_level = make_render_level(level, tree, work.art, options);
        Renderer renderer(render_level, work.art);
        return image_of(
            options.width, options.height,
            draw_pixels(renderer, view_of(render_level, options), frame_of(options), options.unclaimed, pool));
    });
}

Plot plot(const Map& map, const Art& art, const std::string& name, const PlotOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const MapWithArt work(map, art, pool);
        DrawnPlan plan = draw_plan(work.level, work.lumps, work.art, name, validated(options, declare_plot), pool);
        Plot result{{name, std::move(plan.file)}, plan.width, plan.height};
        for (const CostlyView& view : plan.worst)
            result.worst.push_back({{point_of(view.at), static_cast<double>(view.degrees)}, view.count, view.open});
        if (plan.route) result.route = public_route(*plan.route, static_cast<int>(options.skill));
        return result;
    });
}

}  // namespace cleave::inline v1
