#include <fmt/core.h>

#include <algorithm>

#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "base/text.hpp"
#include "game/maps/sky.hpp"
#include "geom/clipping.hpp"
#include "geom/triangle.hpp"
#include "plot/plans.hpp"

namespace cleave::detail::inline plot {
namespace {

// An area's label goes in the largest incircle of its triangles.
struct Incircle {
    Vec2 centre;
    double radius = 0;  // in pixels
};

struct Area {
    std::vector<Polyline> outline;
    Incircle incircle;
};

Incircle incircle_of(const Page& page, const Triangulation& triangulation, HalfEdgeId half) {
    const std::array corners = triangle_points(triangulation, half);
    Vec2 sum;
    double perimeter = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const double opposite_side =
            units_between(triangulation.at(corners.at((index + 1) % 3)), triangulation.at(corners.at((index + 2) % 3)));
        const Vec2 corner = page.at(triangulation.position(corners.at(index)));
        sum = {sum.x + corner.x * opposite_side, sum.y + corner.y * opposite_side};
        perimeter += opposite_side;
    }
    const double doubled = static_cast<double>(twice_area(triangulation.at(corners[0]), triangulation.at(corners[1]),
                                                          triangulation.at(corners[2]))) /
                           fixed_one / fixed_one;
    return {{sum.x / perimeter, sum.y / perimeter}, doubled / perimeter * page.pixels_per_unit()};
}

// By the sector that things stand in, or by the one whose floor shows.
Table<SectorId, Area> areas_of(const Page& page, const Level& level, const Regions& regions,
                               std::optional<SectorId> Region::*owner) {
    Table<SectorId, Area> areas{std::vector<Area>(level.sectors.size())};
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> sector = regions.regions[region].*owner;
        if (!sector) continue;
        Area& area = areas[*sector];
        for (const Ring& ring : shape_of(polygon_of(regions, region))) {
            Polyline& path = area.outline.emplace_back();
            for (const FixedPoint corner : ring) path.push_back(page.at(corner));
        }
        for (const HalfEdgeId half : regions.triangles[region]) {
            const Incircle incircle = incircle_of(page, regions.triangulation, half);
            if (incircle.radius > area.incircle.radius) area.incircle = incircle;
        }
    }
    return areas;
}

void label_if_it_fits(Page& page, const Incircle& incircle, const std::string& text, Rgb colour) {
    const double height = std::min(0.8 * page.text_height(), 2.2 * incircle.radius / caption_width(text, 1));
    constexpr double min_legible = 6;
    if (height >= min_legible && height < 2 * incircle.radius) page.label(text, incircle.centre, height, colour);
}

std::string tooltip_of(const Level& level, SectorId id) {
    const Sector& sector = level.sectors[id];
    return fmt::format("sector {}: floor {} {}, ceiling {} {}, light {}", number(id), sector.floor,
                       level.textures[sector.floor_flat], sector.ceiling, level.textures[sector.ceiling_flat],
                       sector.light);
}

}  // namespace

void draw_sectors(Page& page, const Level& level, const Regions& regions) {
    const Table<SectorId, Area> areas = areas_of(page, level, regions, &Region::physical);
    for (const SectorId id : areas.ids()) {
        page.add({.paths = areas[id].outline, .colour = distinct_colour(number(id)), .tooltip = tooltip_of(level, id)});
        label_if_it_fits(page, areas[id].incircle, std::to_string(number(id)), page_colour::dark);
    }
    page.add_legend({}, counted(level.sectors.size(), "sector"));
    page.add_legend({}, "numbered where there is room");
    draw_lines(page, level, page_colour::dark);
}

// Colours go by rank, so that one deep pit does not flatten all the rest.
void draw_heights(Page& page, const Level& level, const Regions& regions) {
    const Table<SectorId, Area> areas = areas_of(page, level, regions, &Region::physical);
    std::vector<double> heights;
    for (const SectorId id : areas.ids()) {
        if (!areas[id].outline.empty()) heights.push_back(level.sectors[id].floor);
    }
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    const auto fraction = [&](double height) {
        return static_cast<double>(std::ranges::lower_bound(heights, height) - heights.begin()) /
               std::max(1.0, static_cast<double>(heights.size()) - 1);
    };
    for (const SectorId id : areas.ids()) {
        const double floor = level.sectors[id].floor;
        page.add(
            {.paths = areas[id].outline, .colour = ramp_colour(fraction(floor)), .tooltip = tooltip_of(level, id)});
        label_if_it_fits(page, areas[id].incircle, fmt::format("{}", floor),
                         fraction(floor) > 0.4 ? page_colour::dark : page_colour::bright);
    }
    page.add_legend({}, "floor height");
    const std::size_t rows = std::min<std::size_t>(heights.size(), 11);
    for (std::size_t row = rows; row-- > 0;) {
        const double height = heights[rows > 1 ? row * (heights.size() - 1) / (rows - 1) : 0];
        page.add_legend(ramp_colour(fraction(height)), fmt::format("{}", height));
    }
    draw_lines(page, level, page_colour::dark);
}

void draw_floors(Page& page, const Level& level, const Regions& regions, const Art& art) {
    constexpr Rgb sky{120, 160, 215};
    const Table<SectorId, Area> areas = areas_of(page, level, regions, &Region::drawn);
    const Tricks tricks = find_tricks(level, regions);
    const ResolvedSectors resolved = resolve_sectors(level, find_planes(level, regions), {.tricks = &tricks});
    bool has_sky = false;
    for (const SectorId id : areas.ids()) {
        if (areas[id].outline.empty()) continue;
        const SurfacePlane& surface = resolved.sectors[id].floor;
        const std::string& flat = level.textures[surface.flat];
        Figure& floor = page.add({.paths = areas[id].outline, .colour = sky, .tooltip = tooltip_of(level, id)});
        if (is_sky_flat(flat, level.definitions())) {
            has_sky = true;
            continue;
        }
        // Never fully dark, so that the plan stays readable.
        const double brightness = std::clamp(0.4 + surface.light_offset.on(surface.light).level / 320.0, 0.4, 1.0);
        floor.pattern = Pattern{art.flat(flat), page.at(0, 0), page.pixels_per_unit(), brightness};
    }
    page.add_legend({}, "floors, by their light");
    if (has_sky) page.add_legend(sky, "sky");
    draw_lines(page, level, page_colour::dark);
}

}  // namespace cleave::detail::inline plot
