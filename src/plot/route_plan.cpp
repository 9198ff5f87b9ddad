#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "geom/clipping.hpp"
#include "plot/plans.hpp"
#include "plot/route_style.hpp"

namespace cleave::detail::inline plot {
namespace {

// Of a longer route, the first are shown, and the last two: the exit or the stop, and what leads to it.
constexpr std::size_t max_route_marks = 300, last_route_marks = 2;

void add_stage_legend(Page& page, const RouteStages& stages) {
    const std::uint32_t rows = std::min(stages.count, 6U);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint32_t stage = rows > 1 ? row * (stages.count - 1) / (rows - 1) : 0;
        page.add_legend(stages.colour(stage), stages.name(stage));
    }
    page.add_legend(stages.colour(stages.count), stages.name(stages.count));
}

// Light on a dark edge, to show on every colour.
void add_edged(Page& page, const std::vector<Polyline>& paths, Rgb colour, double width) {
    page.add({.paths = paths, .colour = page_colour::dark, .line_width = width + page.text_height() / 5});
    page.add({.paths = paths, .colour = colour, .line_width = width});
}

void place_route_marks(Page& page, const Level& level, std::vector<RouteMark> marks) {
    std::erase_if(marks, [&](const RouteMark& mark) { return !page.shows(page.at(mark.at)); });
    std::vector<Vec2> anchors;
    for (const RouteMark& mark : marks) {
        anchors.push_back(page.at(mark.at));
        std::vector<Polyline> lines;
        for (const LineId line : mark.lines) lines.push_back(page.path_of(level, level.lines[line]));
        const bool is_stop = mark.badge.shape == BadgeShape::octagon;
        add_edged(page, lines, is_stop ? mark.badge.colour : Rgb{255, 150, 60}, page.text_height() / 4);
    }
    const auto [low, high] = page.window();
    const std::vector<Vec2> centres = spread_discs(anchors, badge_radius * page.text_height(), low, high);
    std::vector<Polyline> leaders;
    std::vector<Polyline> dots;
    for (std::size_t index = 0; index < marks.size(); ++index) {
        if (centres[index] == anchors[index]) continue;
        leaders.push_back({anchors[index], centres[index]});
        dots.push_back({anchors[index], anchors[index]});
    }
    add_edged(page, leaders, page_colour::bright, page.text_height() / 8);
    add_edged(page, dots, page_colour::bright, page.text_height() / 2);
    for (std::size_t index = 0; index < marks.size(); ++index) page.mark(marks[index].badge, centres[index]);
}

}  // namespace

void draw_route_stages(Page& page, const Level& level, const Regions& regions, const Route& route) {
    const RouteStages stages = route_stages(regions, route);
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<std::uint32_t> stage = stages.of[region];
        const std::optional<SectorId> sector = regions.regions[region].physical;
        if (!stage || !sector || region == RegionId::outside) continue;
        Figure& area = page.add({.colour = stages.colour(*stage),
                                 .tooltip = fmt::format("sector {}: {}", number(*sector), stages.name(*stage))});
        for (const Ring& ring : shape_of(polygon_of(regions, region))) {
            Polyline& path = area.paths.emplace_back();
            for (const FixedPoint corner : ring) path.push_back(page.at(corner));
        }
    }
    add_stage_legend(page, stages);
    draw_lines(page, level, page_colour::dark);
}

void draw_route_steps(Page& page, const Level& level, const Route& route, int skill) {
    std::vector<RouteMark> marks = route_marks(level, route);
    const std::size_t left_out = marks.size() - std::min(marks.size(), max_route_marks);
    const auto last = marks.end() - static_cast<std::ptrdiff_t>(std::min(marks.size(), last_route_marks));
    marks.erase(last - static_cast<std::ptrdiff_t>(left_out), last);

    page.add_paragraph({verdict_text(route, skill), verdict_colour(route.verdict)});
    for (std::size_t index = 0; index < marks.size(); ++index) {
        if (left_out > 0 && index + last_route_marks == marks.size())
            page.add_paragraph({fmt::format("({} left out)", counted(left_out, "step")), page_colour::bright});
        const RouteMark& mark = marks[index];
        page.add_paragraph(
            {mark.text + (page.shows(page.at(mark.at)) ? "" : " (off the plan)"), page_colour::bright, mark.badge});
    }
    place_route_marks(page, level, std::move(marks));
}

}  // namespace cleave::detail::inline plot
