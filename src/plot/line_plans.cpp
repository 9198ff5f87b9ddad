#include <fmt/core.h>

#include <cmath>

#include "analysis/things/spawned_things.hpp"
#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "level/things.hpp"
#include "plot/automap_colours.hpp"
#include "plot/plans.hpp"
#include "plot/play_area.hpp"

namespace cleave::detail::inline plot {
namespace {

void add_polyobjects(const Page& page, const Level& level, std::vector<Polyline>& walls) {
    for (const PlacedLine& line : placed_polyobject_lines(level))
        walls.push_back({page.at(line.from), page.at(line.to)});
}

}  // namespace

void draw_automap(Page& page, const Level& level) {
    std::array<std::vector<Polyline>, automap_colours.size()> paths;
    for (const Line& line : level.lines) {
        if (!line.has(LineFlag::hidden_on_map))
            paths.at(number(automap_kind(level, line))).push_back(page.path_of(level, line));
    }
    add_polyobjects(page, level, paths.at(number(AutomapLine::wall)));
    for (std::size_t kind = 0; kind < paths.size(); ++kind) {
        page.add(
            {.paths = paths.at(kind), .colour = automap_colours.at(kind).colour, .line_width = kind == 0 ? 0.7 : 1.3});
        page.add_legend(automap_colours.at(kind).colour, automap_colours.at(kind).meaning);
    }
}

// Each is an arrowhead that points the way that the thing faces.
void draw_things(Page& page, const Level& level) {
    for (std::size_t kind = 0; kind < thing_colours.size(); ++kind) {
        for (const ThingId id : level.things.ids()) {
            const Thing& thing = level.things[id];
            const ThingType* type = type_of(level, thing);
            if (thing_colour_index(type) != kind) continue;
            const double radius =
                std::max((kind >= 3 ? 7 : 3) / page.pixels_per_unit(), kind == 2 ? type->radius : 14.0);
            Polyline arrow;
            for (const double degrees : {0, 140, 220}) {
                const double turn = radians(spawn_degrees(level, thing) + degrees);
                arrow.push_back(page.at(to_units(thing.at.x) + radius * trig::cos(turn),
                                        to_units(thing.at.y) + radius * trig::sin(turn)));
            }
            page.add({.paths = {arrow},
                      .colour = thing_colours.at(kind).colour,
                      .tooltip = fmt::format("thing {}: {} (type {})", number(id),
                                             type != nullptr ? type->name : "unknown", thing.type)});
        }
        page.add_legend(thing_colours.at(kind).colour, thing_colours.at(kind).meaning);
    }
}

void draw_lines(Page& page, const Level& level, Rgb two_sided) {
    Figure steps{.colour = two_sided, .line_width = 0.6};
    Figure walls{.colour = page_colour::bright, .line_width = 1.2};
    for (const Line& line : level.lines)
        (line.front && line.back ? steps : walls).paths.push_back(page.path_of(level, line));
    add_polyobjects(page, level, walls.paths);
    page.add(std::move(steps));
    page.add(std::move(walls));
    page.add_legend(page_colour::bright, "solid wall");
}

}  // namespace cleave::detail::inline plot
