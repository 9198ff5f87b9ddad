// Each of these draws one kind of plan on a page, and adds its legend.
#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/route/route.hpp"
#include "art/art.hpp"
#include "limits/view_sampling.hpp"
#include "nodes/tree.hpp"
#include "plot/page.hpp"

namespace cleave::detail::inline plot {

void draw_automap(Page& page, const Level& level);
void draw_things(Page& page, const Level& level);
// Solid walls, and two-sided lines more thinly. The plans below draw these over their colours.
void draw_lines(Page& page, const Level& level, Rgb two_sided);

void draw_sectors(Page& page, const Level& level, const Regions& regions);
void draw_heights(Page& page, const Level& level, const Regions& regions);
void draw_floors(Page& page, const Level& level, const Regions& regions, const Art& art);

void draw_subsectors(Page& page, const Level& level, const Tree& tree);
// Split by split, from the root down.
void draw_bsp_animation(Page& page, const Level& level, const Tree& tree);
void draw_blockmap(Page& page, const Level& level);

// The level in the colours of the order in which it opens.
void draw_route_stages(Page& page, const Level& level, const Regions& regions, const Route& route);
// Numbered on the plan, and listed beside it under the verdict.
void draw_route_steps(Page& page, const Level& level, const Route& route, int skill);

void draw_heat(Page& page, const Level& level, const ViewSampling& sampling, const CounterInfo& count,
               std::span<const CostlyView> worst);

}  // namespace cleave::detail::inline plot
