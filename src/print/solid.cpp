#include "print/solid.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "analysis/movers/timelines.hpp"
#include "game/measures.hpp"
#include "print/solid_rooms.hpp"
#include "print/solid_skin.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr double usual_wall_units = 96, least_wall_height = 2;
constexpr double door_share = 0.7;  // of a wall's height
constexpr double most_tiers = 10;   // each costs a few offsets of the whole plan

// From map units to millimetres.
struct Layout {
    Bounds bounds;
    double across = 0, up = 0, lowest_floor = 0, base = 0;
    double rim = 0;     // how thick the walls round the rooms are
    double margin = 0;  // from the rooms to the plate's edge
    double wall_height = 0;

    [[nodiscard]] double span_x() const { return to_units(std::int64_t{bounds.high.x} - bounds.low.x); }
    [[nodiscard]] double span_y() const { return to_units(std::int64_t{bounds.high.y} - bounds.low.y); }
    [[nodiscard]] double length(double units) const { return units * across + 2 * margin; }
    [[nodiscard]] double height(double units) const { return base + (units - lowest_floor) * up; }
    [[nodiscard]] FixedPoint place(FixedPoint point) const {
        return {to_fixed(margin + to_units(std::int64_t{point.x} - bounds.low.x) * across),
                to_fixed(margin + to_units(std::int64_t{point.y} - bounds.low.y) * across)};
    }
};

Layout lay_out(const SolidRooms& rooms, const SolidOptions& options) {
    Layout layout{.bounds = rooms.bounds, .lowest_floor = rooms.low, .base = options.base};
    layout.rim = std::max(1.5 * options.wall, 0.6);
    layout.margin = 2 * layout.rim + options.wall + 0.5;  // a wall's sharpest corner, thickened, and a ledge
    const double size = options.width.value_or(usual_solid_size);
    const double longer_span = std::max(layout.span_x(), layout.span_y());
    if (size < 2 * layout.margin + 1) {
        throw Error(
            fmt::format("walls of {:g} mm need a width of at least {:g} mm", options.wall, 2 * layout.margin + 1));
    }
    layout.across = (size - 2 * layout.margin) / (options.width ? layout.span_x() : longer_span);
    layout.up = layout.across * options.height_scale.value_or(game_pixel_stretch);
    if (!options.height_scale) {
        layout.up = std::min(layout.up, layout.length(longer_span) / (rooms.high - rooms.low + usual_wall_units));
    }
    layout.wall_height = options.wall_height.value_or(std::max(usual_wall_units * layout.up, least_wall_height));
    const double largest = std::max(layout.length(longer_span), layout.height(rooms.high) + layout.wall_height);
    if (!(largest < largest_solid_size + 1)) {
        throw Error(
            fmt::format("its model would measure {:.0f} mm, and the limit is {:.0f} mm", largest, largest_solid_size));
    }
    return layout;
}

Top top_of(const SolidRoom& room, const Layout& layout) {
    if (room.is_door) return Top::level(layout.height(room.high) + door_share * layout.wall_height);
    if (room.low == room.high) return Top::level(layout.height(room.low));
    const double per_x = room.floor.rise_x * layout.up / layout.across;
    const double per_y = room.floor.rise_y * layout.up / layout.across;
    return {.low = layout.height(room.low),
            .high = layout.height(room.high),
            .at_origin = layout.height(room.floor.at(layout.bounds.low)) - (per_x + per_y) * layout.margin,
            .per_x = per_x,
            .per_y = per_y};
}

// Floors of about one height, which share a height of wall.
struct Storey {
    double highest_floor = 0;
    Shape floors;
};

std::vector<Storey> find_storeys(const Regions& regions, const SolidRooms& rooms, const Layout& layout,
                                 double storey_height) {
    std::vector<std::pair<double, RegionId>> floors;
    for (const RegionId id : rooms.of.ids()) {
        if (rooms.of[id]) floors.emplace_back(layout.height(rooms.of[id]->high), id);
    }
    std::ranges::sort(floors, std::greater{});
    std::vector<Storey> storeys;
    for (const auto& [height, region] : floors) {
        if (storeys.empty() || height < storeys.back().highest_floor - storey_height) storeys.push_back({height});
        for (Ring& ring : shape_of(polygon_of(regions, region))) {
            for (FixedPoint& point : ring) point = layout.place(point);
            storeys.back().floors.push_back(std::move(ring));
        }
    }
    return storeys;
}

// A pillar is not hollow, and a well narrower than a few walls is only a flaw in the print.
Shape without_wells(Shape shape, const Layout& layout) {
    constexpr double pillar_units = 160;
    const double least_side = std::max(3 * layout.rim, pillar_units * layout.across) * fixed_one;
    const double least_area = least_side * least_side;
    std::erase_if(shape, [&](const Ring& ring) {
        const double area = static_cast<double>(twice_area(ring)) / 2;
        return area < 0 && -area < least_area;
    });
    return shape;
}

std::vector<SolidSlab> find_walls(const Regions& regions, const SolidRooms& rooms, const Layout& layout,
                                  const Ring& plate, SolidOptions::Style style) {
    if (style == SolidOptions::Style::block) {
        return {{{plate}, layout.height(rooms.high) + layout.wall_height, SolidSlab::Rule::on_plate}};
    }
    const double storey_height = std::max(layout.wall_height, (rooms.high - rooms.low) * layout.up / most_tiers);
    std::vector<SolidSlab> walls;
    for (const Storey& storey : find_storeys(regions, rooms, layout, storey_height)) {
        const Shape grown = offset(simplified(united(storey.floors), fixed_one / 128), to_fixed(layout.rim));
        walls.push_back({united(without_wells(grown, layout)), storey.highest_floor + layout.wall_height,
                         SolidSlab::Rule::on_plate});
    }
    return walls;
}

Relief walled_floors(const Regions& regions, const SolidRooms& rooms, const Layout& layout, SolidOptions::Style style) {
    Table<TopId, Top> tops{{Top::level(0), Top::level(layout.base)}};
    std::map<Top, TopId> known;
    Table<RegionId, TopId> top_in;
    for (const std::optional<SolidRoom>& room : rooms.of) {
        if (!room) {
            top_in.add(TopId::plate);
            continue;
        }
        const auto [entry, is_new] = known.emplace(top_of(*room, layout), TopId{tops.size()});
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
        borders.push_back({layout.place(regions.triangulation.position(edge.from)),
                           layout.place(regions.triangulation.position(edge.to)), top_in[edge.back],
                           top_in[edge.front]});
    }
    return make_relief(std::move(tops), borders, find_walls(regions, rooms, layout, plate, style));
}

// What is left of a shape once all that is `thickness` wide is taken away. Corners of 39 degrees or more count as wide.
Shape thinner_than(const Shape& shape, const Shape& core, double thickness) {
    constexpr double overlap = 0.02;  // so that rounding leaves no slivers along the wide parts
    if (core.empty()) return shape;
    return difference(shape, offset(core, to_fixed(thickness / 2 + overlap), {.mitre_limit = 3}));
}

// Pieces `wall` to 1.5 times `wall` thick, which cover the parts of a shape that are thinner.
Shape buttresses(const Shape& shape, double wall) {
    const Shape thin = thinner_than(shape, offset(shape, to_fixed(-0.499 * wall)), wall);
    const Shape spines = offset(thin, to_fixed(-wall / 4));
    return offset(united(spines, thinner_than(thin, spines, wall / 2)), to_fixed(wall / 2));
}

// The heights at which the thickness is put right: nothing stands as much as a door's height above the last one.
std::vector<double> tiers_of(const Relief& relief, const Layout& layout) {
    std::vector<double> heights;
    for (const Top& top : relief.tops) heights.push_back(top.low);
    std::ranges::sort(heights);
    const double gap = std::max(0.99 * door_share * layout.wall_height, heights.back() / (2 * most_tiers));
    std::vector<double> tiers;
    auto above = std::ranges::upper_bound(heights, layout.base);
    for (double last = layout.base; above != heights.end(); last = tiers.back()) {
        above = std::max(above + 1, std::ranges::upper_bound(heights, last + gap));
        tiers.push_back(*(above - 1));
        above = std::ranges::upper_bound(heights, tiers.back());
    }
    return tiers;
}

Relief thickened(const Relief& relief, const Layout& layout, double wall) {
    std::vector<SolidSlab> slabs;
    for (const double height : tiers_of(relief, layout)) {
        for (const Polygon& piece : simple_polygons(buttresses(shape_above(relief, height), wall))) {
            slabs.push_back({shape_of(piece), height, SolidSlab::Rule::buttress});
        }
    }
    return make_relief(relief.tops, relief.borders(), slabs);
}

}  // namespace

double volume(const Solid& solid) {
    double sum = 0;
    for (const auto& corners : solid.triangles) {
        const Solid::Point& a = solid.vertices[corners[0]];
        const Solid::Point& b = solid.vertices[corners[1]];
        const Solid::Point& c = solid.vertices[corners[2]];
        const double shadow = (double{b[0] - a[0]} * (c[1] - a[1]) - double{b[1] - a[1]} * (c[0] - a[0])) / 2;
        sum += shadow * (a[2] + b[2] + c[2]) / 3;
    }
    return sum;
}

Solid build_solid(const Level& level, const SolidOptions& options, const TextureHeights& heights) {
    const Regions regions = find_regions(level);
    const SolidRooms rooms =
        options.doors_open ? find_solid_rooms(with_doors_open(level, find_movers(level, heights)), regions, options)
                           : find_solid_rooms(level, regions, options);
    try {
        const Layout layout = lay_out(rooms, options);
        Relief relief = walled_floors(regions, rooms, layout, options.style);
        if (options.wall > 0) relief = thickened(relief, layout, options.wall);

        Solid solid = skin_of(without_pinches(std::move(relief)));
        solid.mm_per_unit = layout.across;
        solid.height_scale = layout.up / layout.across;
        solid.sectors_left_out = rooms.sectors_left_out;
        return solid;
    } catch (const Error& error) {
        throw Error(level.origin, error.diagnostic().message);
    }
}

}  // namespace cleave::detail::inline print
