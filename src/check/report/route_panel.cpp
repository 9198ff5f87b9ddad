#include "check/report/route_panel.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

#include "base/markup.hpp"
#include "check/report/plan_data.hpp"
#include "cleave/options.hpp"
#include "plot/route_style.hpp"

namespace cleave::detail::inline check {
namespace {

// The edges round a stage, from point to point with the stage on their right. As many leave a point as enter it.
using StageBorder = std::multimap<PointId, PointId>;

// Regions of one stage are merged, which leaves out most of a level's lines.
std::vector<StageBorder> stage_borders(const Regions& regions, const RouteStages& stages) {
    std::vector<StageBorder> borders(stages.count + 1);
    for (const Edge& edge : regions.edges) {
        const std::optional<std::uint32_t> front = stages.of[edge.front];
        const std::optional<std::uint32_t> back = stages.of[edge.back];
        if (front == back) continue;
        if (front) borders[*front].emplace(edge.from, edge.to);
        if (back) borders[*back].emplace(edge.to, edge.from);
    }
    return borders;
}

// An SVG path, in whole units and relative moves to be short. Any way of joining the edges encloses the same area.
std::string stage_path(const Triangulation& points, StageBorder border) {
    const auto rounded = [&](PointId point) {
        const Vec2 at = to_units(points.position(point));
        return std::pair(std::lround(at.x), -std::lround(at.y));
    };
    std::string path;
    while (!border.empty()) {
        auto last = rounded(border.begin()->first);
        path += fmt::format("M{} {}l", last.first, last.second);
        for (auto edge = border.begin(); edge != border.end();) {
            const PointId to = edge->second;
            const auto next = rounded(to);
            path += fmt::format("{} {} ", next.first - last.first, next.second - last.second);
            last = next;
            border.erase(edge);
            edge = border.find(to);
        }
    }
    return path;
}

std::string stage_legend(const Regions& regions, const RouteStages& stages) {
    std::vector<StageBorder> borders = stage_borders(regions, stages);
    const auto swatch = [&](std::uint32_t stage) {
        return fmt::format(R"(<i title="{}" style="background:{}" data-area="{}"></i>)", stages.name(stage),
                           css_colour(stages.colour(stage)),
                           stage_path(regions.triangulation, std::move(borders[stage])));
    };
    std::string reached;
    for (std::uint32_t stage = 0; stage < stages.count; ++stage) reached += swatch(stage);
    if (stages.count == 1) reached += stages.name(0);
    if (stages.count > 1) reached = fmt::format("first<span>{}</span>last", reached);
    return fmt::format(R"(<div class="legend">{}{}{}</div>)", reached, swatch(stages.count), stages.name(stages.count));
}

std::string mark_button(const RouteMark& mark) {
    constexpr std::array shapes = {"circle", "square", "diamond", "octagon"};
    std::string lines;
    for (const LineId line : mark.lines) lines += fmt::format("{}{}", lines.empty() ? "" : " ", number(line));
    return fmt::format(R"(<button data-at="{}"{}><b class="{}" style="--badge:{}">{}</b> <span>{}</span></button>)",
                       plan_point(mark.at), lines.empty() ? "" : fmt::format(R"( data-lines="{}")", lines),
                       shapes.at(number(mark.badge.shape)), css_colour(mark.badge.colour), mark.badge.label,
                       escape_markup(mark.text));
}

}  // namespace

int skill_to_show(const Findings& findings) {
    for (const Code code : {Code("unreachable-exit"), Code("missing-key")}) {
        for (const Finding& finding : findings) {
            if (finding.code == code && !finding.skills.empty()) return finding.skills.front();
        }
    }
    return static_cast<int>(RouteOptions{}.skill);
}

std::string route_panel(const Level& level, const Regions& regions, const Route& route, int skill) {
    std::string buttons;
    for (const RouteMark& mark : route_marks(level, route)) buttons += mark_button(mark);
    return fmt::format(R"(<div class="route" data-verdict="{}" data-colour="{}">{}{}</div>)",
                       escape_markup(verdict_text(route, skill)), css_colour(verdict_colour(route.verdict)),
                       stage_legend(regions, route_stages(regions, route)), buttons);
}

std::string route_panel(const Level& level, const Findings& findings) {
    const Regions regions = find_regions(level);
    const int skill = skill_to_show(findings);
    return route_panel(level, regions, find_route(level, regions, skill), skill);
}

}  // namespace cleave::detail::inline check
