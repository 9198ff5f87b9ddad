#include "print/solid.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "analysis/movers/timelines.hpp"
#include "game/measures.hpp"
#include "print/solid_floors.hpp"
#include "print/solid_surface.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr double default_wall_units = 96, min_wall_height = 2;
constexpr double door_fraction = 0.7;  // of a wall's height
constexpr double max_tiers = 10;       // each costs a few offsets of the whole plan

// From map units to millimetres.
struct SolidLayout {
    Bounds bounds;
    double scale_xy = 0, scale_z = 0, lowest_floor = 0, base = 0;
    double wall_thickness = 0;  // how thick the walls round the rooms are
    double margin = 0;          // from the rooms to the plate's edge
    double wall_height = 0;

    [[nodiscard]] double span_x() const { return to_units(std::int64_t{bounds.high.x} - bounds.low.x); }
    [[nodiscard]] double span_y() const { return to_units(std::int64_t{bounds.high.y} - bounds.low.y); }
    [[nodiscard]] double length(double units) const { return units * scale_xy + 2 * margin; }
    [[nodiscard]] double height(double units) const { return base + (units - lowest_floor) * scale_z; }
    [[nodiscard]] FixedPoint to_model(FixedPoint point) const {
        return {to_fixed(margin + to_units(std::int64_t{point.x} - bounds.low.x) * scale_xy),
                to_fixed(margin + to_units(std::int64_t{point.y} - bounds.low.y) * scale_xy)};
    }
};

SolidLayout lay_out(const SolidFloors& floors, const SolidOptions& options) {
    SolidLayout layout{.bounds = floors.bounds, .lowest_floor = floors.low, .base = options.base};
    layout.wall_thickness = std::max(1.5 * options.wall, 0.6);
    layout.margin = 2 * layout.wall_thickness + options.wall + 0.5;  // a wall's sharpest corner, thickened, and a ledge
    const double size = options.width.value_or(usual_solid_size);
    const double longer_span = std::max(layout.span_x(), layout.span_y());
    if (size < 2 * layout.margin + 1) {
        throw Error(
            fmt::format("walls of {:g} mm need a width of at least {:g} mm", options.wall, 2 * layout.margin + 1));
    }
    layout.scale_xy = (size - 2 * layout.margin) / (options.width ? layout.span_x() : longer_span);
    layout.scale_z = layout.scale_xy * options.height_scale.value_or(game_pixel_stretch);
    if (!options.height_scale) {
        layout.scale_z =
            std::min(layout.scale_z, layout.length(longer_span) / (floors.high - floors.low + default_wall_units));
    }
    layout.wall_height = options.wall_height.value_or(std::max(default_wall_units * layout.scale_z, min_wall_height));
    const double largest = std::max(layout.length(longer_span), layout.height(floors.high) + layout.wall_height);
    if (!(largest < largest_solid_size + 1)) {
        throw Error(
            fmt::format("its model would measure {:.0f} mm, and the limit is {:.0f} mm", largest, largest_solid_size));
    }
    return layout;
}

TopPlane top_of(const SolidFloor& floor, const SolidLayout& layout) {
    if (floor.is_door) return TopPlane::level(layout.height(floor.high) + door_fraction * layout.wall_height);
    if (floor.low == floor.high) return TopPlane::level(layout.height(floor.low));
    const double per_x = floor.plane.rise_x * layout.scale_z / layout.scale_xy;
    const double per_y = floor.plane.rise_y * layout.scale_z / layout.scale_xy;
    return {.low = layout.height(floor.low),
            .high = layout.height(floor.high),
            .at_origin = layout.height(floor.plane.at(layout.bounds.low)) - (per_x + per_y) * layout.margin,
            .per_x = per_x,
            .per_y = per_y};
}

// Floors of about one height, which share a height of wall.
struct FloorGroup {
    double highest_floor = 0;
    Shape outline;
};

std::vector<FloorGroup> group_floors(const Regions& regions, const SolidFloors& floors, const SolidLayout& layout,
                                     double group_height) {
    std::vector<std::pair<double, RegionId>> by_height;
    for (const RegionId id : floors.of.ids()) {
        if (floors.of[id]) by_height.emplace_back(layout.height(floors.of[id]->high), id);
    }
    std::ranges::sort(by_height, std::greater{});
    std::vector<FloorGroup> groups;
    for (const auto& [height, region] : by_height) {
        if (groups.empty() || height < groups.back().highest_floor - group_height) groups.push_back({height});
        for (Ring& ring : shape_of(polygon_of(regions, region))) {
            for (FixedPoint& point : ring) point = layout.to_model(point);
            groups.back().outline.push_back(std::move(ring));
        }
    }
    return groups;
}

// A pillar is not hollow, and a hole narrower than a few walls is only a flaw in the print.
Shape without_small_holes(Shape shape, const SolidLayout& layout) {
    constexpr double pillar_units = 160;
    const double min_side = std::max(3 * layout.wall_thickness, pillar_units * layout.scale_xy) * fixed_one;
    const double min_area = min_side * min_side;
    std::erase_if(shape, [&](const Ring& ring) {
        const double area = static_cast<double>(twice_area(ring)) / 2;
        return area < 0 && -area < min_area;
    });
    return shape;
}

std::vector<Prism> find_walls(const Regions& regions, const SolidFloors& floors, const SolidLayout& layout,
                              const Ring& plate, SolidOptions::Style style) {
    if (style == SolidOptions::Style::block) {
        return {{{plate}, layout.height(floors.high) + layout.wall_height, Prism::Rule::on_plate}};
    }
    const double group_height = std::max(layout.wall_height, (floors.high - floors.low) * layout.scale_z / max_tiers);
    std::vector<Prism> walls;
    for (const FloorGroup& group : group_floors(regions, floors, layout, group_height)) {
        const Shape grown = offset(simplified(united(group.outline), fixed_one / 128), to_fixed(layout.wall_thickness));
        walls.push_back({united(without_small_holes(grown, layout)), group.highest_floor + layout.wall_height,
                         Prism::Rule::on_plate});
    }
    return walls;
}

HeightField walled_floors(const Regions& regions, const SolidFloors& floors, const SolidLayout& layout,
                          SolidOptions::Style style) {
    Table<TopId, TopPlane> tops{{TopPlane::level(0), TopPlane::level(layout.base)}};
    std::map<TopPlane, TopId> known;
    Table<RegionId, TopId> top_in;
    for (const std::optional<SolidFloor>& floor : floors.of) {
        if (!floor) {
            top_in.add(TopId::plate);
            continue;
        }
        const auto [entry, is_new] = known.emplace(top_of(*floor, layout), TopId{tops.size()});
        if (is_new) tops.add(entry->first);
        top_in.add(entry->second);
    }
    const Fixed east = to_fixed(layout.length(layout.span_x()));
    const Fixed north = to_fixed(layout.length(layout.span_y()));
    const Ring plate = {{0, 0}, {east, 0}, {east, north}, {0, north}};
    std::vector<TopBorder> borders;
    for (std::size_t side = 0; side < plate.size(); ++side) {
        borders.push_back({plate[side], plate[(side + 1) % plate.size()], TopId::plate, TopId::air});
    }
    for (const Edge& edge : regions.edges) {
        if (top_in[edge.back] == top_in[edge.front]) continue;
        borders.push_back({layout.to_model(regions.triangulation.position(edge.from)),
                           layout.to_model(regions.triangulation.position(edge.to)), top_in[edge.back],
                           top_in[edge.front]});
    }
    return make_height_field(std::move(tops), borders, find_walls(regions, floors, layout, plate, style));
}

// The shape minus its morphological opening: the parts narrower than `thickness`. Corners of 39 degrees or more count
// as wide.
Shape thinner_than(const Shape& shape, const Shape& core, double thickness) {
    constexpr double overlap = 0.02;  // so that rounding leaves no slivers along the wide parts
    if (core.empty()) return shape;
    return difference(shape, unmerged_offset(core, to_fixed(thickness / 2 + overlap), {.mitre_limit = 3}));
}

// Pieces `wall` to 1.5 times `wall` thick, which cover the parts of a shape that are thinner.
Shape reinforcements(const Shape& shape, double wall) {
    const Shape thin = thinner_than(shape, offset(shape, to_fixed(-0.499 * wall)), wall);
    const Shape cores = offset(thin, to_fixed(-wall / 4));
    return unmerged_offset(united(cores, thinner_than(thin, cores, wall / 2)), to_fixed(wall / 2));
}

// The heights at which thin parts are reinforced. Nothing stands as much as a door's height above the last one.
std::vector<double> tiers_of(const HeightField& field, const SolidLayout& layout) {
    std::vector<double> heights;
    for (const TopPlane& top : field.tops) heights.push_back(top.low);
    std::ranges::sort(heights);
    const double gap = std::max(0.99 * door_fraction * layout.wall_height, heights.back() / (2 * max_tiers));
    std::vector<double> tiers;
    auto above = std::ranges::upper_bound(heights, layout.base);
    for (double last = layout.base; above != heights.end(); last = tiers.back()) {
        above = std::max(above + 1, std::ranges::upper_bound(heights, last + gap));
        tiers.push_back(*(above - 1));
        above = std::ranges::upper_bound(heights, tiers.back());
    }
    return tiers;
}

HeightField thickened(const HeightField& field, const SolidLayout& layout, double wall) {
    std::vector<Prism> prisms;
    Shape last_tier;
    std::vector<Polygon> pieces;
    for (const double height : tiers_of(field, layout)) {
        if (Shape tier = shape_above(field, height); tier != last_tier) {
            pieces = simple_polygons(reinforcements(tier, wall));
            last_tier = std::move(tier);
        }
        for (const Polygon& piece : pieces) prisms.push_back({shape_of(piece), height, Prism::Rule::reinforce});
    }
    return make_height_field(field.tops, field.borders(), prisms);
}

}  // namespace

double volume(const Solid& solid) {
    double sum = 0;
    for (const auto& corners : solid.triangles) {
        const Solid::Point& a = solid.vertices[corners[0]];
        const Solid::Point& b = solid.vertices[corners[1]];
        const Solid::Point& c = solid.vertices[corners[2]];
        const double projected_area = (double{b[0] - a[0]} * (c[1] - a[1]) - double{b[1] - a[1]} * (c[0] - a[0])) / 2;
        sum += projected_area * (a[2] + b[2] + c[2]) / 3;
    }
    return sum;
}

Solid build_solid(const Level& level, const SolidOptions& options, const TextureHeights& heights) {
    const Regions regions = find_regions(level);
    const SolidFloors floors =
        options.doors_open ? find_solid_floors(with_doors_open(level, find_movers(level, heights)), regions, options)
                           : find_solid_floors(level, regions, options);
    try {
        const SolidLayout layout = lay_out(floors, options);
        HeightField field = walled_floors(regions, floors, layout, options.style);
        if (options.wall > 0) field = thickened(field, layout, options.wall);

        Solid solid = surface_of(make_manifold(std::move(field)));
        solid.mm_per_unit = layout.scale_xy;
        solid.height_scale = layout.scale_z / layout.scale_xy;
        solid.sectors_left_out = floors.sectors_left_out;
        return solid;
    } catch (const Error& error) {
        throw Error(level.origin, error.diagnostic().message);
    }
}

}  // namespace cleave::detail::inline print
