#include "laser/layers/build_stack.hpp"

#include <fmt/core.h>

#include "base/progress.hpp"
#include "laser/layers/floor_plan.hpp"
#include "laser/layers/min_feature.hpp"
#include "laser/layers/pins.hpp"
#include "laser/layers/plate.hpp"
#include "laser/marks.hpp"

namespace cleave::detail::inline laser {
namespace {

// How far inside a part's edge its outline is scored on the layer below, so that the glued part hides the line.
constexpr double position_inset = 0.3;
// The minimum distance from a mark to a cut.
constexpr double exact_clearance = 0.01, default_clearance = 0.1;

// The layers before any hole is drilled or mark is made.
struct Slices {
    std::vector<std::vector<Polygon>> parts;
    std::vector<Strokes> borders;  // for each layer, what to engrave wherever it stays in view
};

CutOptions effective_options(CutOptions options) {
    if (!options.heights.empty() && (options.layers > 0 || options.bands != BandRule::least_error))
        throw bad_option("heights",
                         "gives the bands, so it cannot go with a number of layers or a rule, which choose them");

    if (options.exact) {
        options.least_width = options.least_part = 0;
        options.pins = 0;
        options.labels = options.hollow = false;
    }
    return options;
}

void add_outlines(const Shape& rings, Strokes& strokes) {
    for (Stroke& stroke : closed_strokes(rings)) strokes.push_back(std::move(stroke));
}

Slices slice(const FloorPlan& plan, const Shape& floors, const PlateLayout& layout, const CutOptions& options,
             ThreadPool& pool) {
    const bool is_carved = options.style == StackStyle::carved;
    const std::size_t bands = plan.band_tops.size();
    const Shape plate = plate_shape(floors, layout, options.plate);
    Slices slices{.borders = sector_borders(plan, options.engraving)};
    slices.parts.resize(is_carved ? bands + 1 : bands);
    slices.borders.resize(slices.parts.size());
    pool.for_each(slices.parts.size(), [&](std::size_t layer) {
        Shape wood = is_carved || layer == 0 ? plate : layout.to_millimetres(floors_in_bands(plan, layer, bands));
        if (is_carved) {
            for (const Ring& ring : layout.to_millimetres(floors_in_bands(plan, 0, layer))) {
                wood.emplace_back(ring.rbegin(), ring.rend());
            }
        }
        slices.parts[layer] = simple_polygons(wood);
        slices.borders[layer] = layout.to_millimetres(std::move(slices.borders[layer]));
    });
    // A relief's lowest floors are the plate itself, and only an engraved line shows their extent.
    if (!is_carved) add_outlines(floors, slices.borders.front());
    return slices;
}

void enforce_min_features(Slices& slices, const CutOptions& options, Alterations& alterations, ThreadPool& pool) {
    for (std::size_t layer = 1; layer < slices.parts.size(); ++layer) {
        const Shape dropped = drop_small_parts(slices.parts[layer], options.least_part);
        alterations.dropped += dropped.size();
        if (options.engraving != Engraving::none) add_outlines(dropped, slices.borders[layer - 1]);
    }
    if (options.least_width > 0) enforce_min_width(slices.parts, options.least_width, alterations, pool);
    while (slices.parts.size() > 1 && slices.parts.back().empty()) slices.parts.pop_back();
}

void sort_largest_first(std::vector<Polygon>& parts) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const Polygon& part : parts) order.emplace_back(-signed_area(shape_of(part)), order.size());
    std::ranges::sort(order);
    std::vector<Polygon> sorted;
    for (const auto& [area, index] : order) sorted.push_back(std::move(parts[index]));
    parts = std::move(sorted);
}

// One layer's parts, with their holes and marks. `grids` has an empty layer on top.
std::vector<Part> finished_parts(const Slices& slices, std::span<const EdgeGrid> grids, std::span<const Pin> all_pins,
                                 std::size_t layer, const CutOptions& options) {
    const Shape above = layer + 1 < slices.parts.size() ? shape_of(slices.parts[layer + 1]) : Shape{};
    std::vector<Pin> pins;
    std::ranges::copy_if(all_pins, std::back_inserter(pins), [&](const Pin& pin) { return pin.last >= layer; });
    Shape holes = options.hollow && layer > 0 ? hollows_under(above, options.rim, pins, options.pin_diameter) : Shape{};
    for (const Pin& pin : pins) holes.push_back(pin_hole(pin, options.pin_diameter));
    std::vector<Polygon> shapes = slices.parts[layer];
    for (Ring& hole : holes) {
        const std::optional<std::uint32_t> part = grids[layer].part_at(to_units(hole.front()));
        if (part) shapes[*part].holes.push_back(std::move(hole));
    }

    const EdgeGrid grid(shapes);
    const EdgeGrid& cover = grids[layer + 1];
    std::vector<Part> parts;
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
        Part& part = parts.emplace_back(Part{part_label(layer, index, shapes.size()), std::move(shapes[index])});
        part.inside = interior_point(part.shape);
        if (options.labels && !above.empty()) part.lettering = hidden_label_strokes(part, index, grid, cover);
    }
    const double clearance = options.exact ? exact_clearance : default_clearance;
    // The inset must leave something of the thinnest part.
    const double inset = position_inset * std::min(options.least_width, 1.0);
    const Shape outlines = inset > 0 ? offset(above, -to_fixed(inset)) : above;
    score(slices.borders[layer], grid, cover, clearance, parts, &Part::engrave);
    score(closed_strokes(outlines), grid, grids.back(), inset + exact_clearance, parts, &Part::position);
    return parts;
}

}  // namespace

Stack build_stack(const Level& level, const CutOptions& given, ThreadPool& pool) {
    const ProgressScope progress(0.6);
    const CutOptions options = effective_options(given);
    const FloorPlan plan = in_progress_scope(0.3, [&] { return find_floor_plan(level, options); });
    const Shape floors = floors_in_bands(plan, 0, plan.band_tops.size());
    const PlateLayout layout = lay_out_plate(bounding_box(floors), options, level.origin);
    if (layout.margin < options.least_width) {
        throw Error(fmt::format("the margin, {:g} mm, is less than the least width", layout.margin));
    }
    Stack stack{.name = level.name(),
                .size = to_fixed(layout.size),
                .thickness = options.thickness,
                .mm_per_unit = layout.mm_per_unit,
                .origin = layout.south_west + Vec2{0, layout.size.y / layout.mm_per_unit},
                .pin_diameter = options.pin_diameter,
                .alterations = {.sectors_dropped = plan.sectors_dropped},
                .floors = plan.heights};
    stack.band_tops.assign(plan.band_tops.begin() + (plan.has_damaging_band ? 1 : 0), plan.band_tops.end());

    Slices slices =
        in_progress_scope(0.2, [&] { return slice(plan, layout.to_millimetres(floors), layout, options, pool); });
    in_progress_scope(0.3, [&] { enforce_min_features(slices, options, stack.alterations, pool); });
    std::vector<EdgeGrid> grids;
    for (std::vector<Polygon>& parts : slices.parts) {
        sort_largest_first(parts);
        grids.emplace_back(parts);
    }
    grids.emplace_back(Shape{});
    stack.pins = place_pins(slices.parts, grids, options.pins, options.pin_diameter);

    stack.layers.resize(slices.parts.size());
    pool.for_each(stack.layers.size(), [&](std::size_t index) {
        Layer& layer = stack.layers[index];
        layer.parts = finished_parts(slices, grids, stack.pins, index, options);
        if (index < plan.band_tops.size()) layer.floors_up_to = plan.band_tops[index];
        layer.is_damaging = index == 0 && plan.has_damaging_band;
    });
    // A relief may have lost top layers that had only small parts.
    if (options.style == StackStyle::relief) stack.layers.back().floors_up_to = plan.band_tops.back();
    return stack;
}

}  // namespace cleave::detail::inline laser
