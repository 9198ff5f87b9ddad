#include "laser/sheets/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "geom/stroke_font.hpp"
#include "laser/measure.hpp"
#include "laser/sheets/nesting.hpp"
#include "laser/sheets/tiling.hpp"

namespace cleave::detail::inline laser {
namespace {

constexpr double min_usable_size = 20;  // of a sheet, within its margins
constexpr double tag_height = 2.5, tag_distance = 1;
constexpr double max_tagged_size = 60;  // a longer part is recognisable by its shape, and a tag wastes space

// The mitred corners of a cut reach up to one kerf from the wood.
double margin_of(const CutOptions& options) {
    return std::max(options.sheet_margin, kerf_of(options));
}

double usable_length(double side, const CutOptions& options) {
    const double room = side - 2 * margin_of(options);
    if (room < min_usable_size) {
        throw bad_option("sheet",
                         fmt::format("a sheet of {:g} x {:g} mm leaves less than {:g} mm within its margins of {:g} mm",
                                     options.sheet_width, options.sheet_height, min_usable_size, margin_of(options)));
    }
    return room;
}

UsableArea usable_area(const CutOptions& options, double thickness) {
    const Vec2 size{usable_width(options), usable_height(options)};
    const double gap = options.gap.value_or(std::min(thickness / 2 + kerf_of(options), max_gap));
    return {to_fixed(size), to_fixed(std::max(gap, 2 * kerf_of(options) + 0.1)), options.keep_grain};
}

// Where the middle of the beam must run to leave the shape.
Polygon kerf_offset(const Polygon& shape, double kerf) {
    if (kerf == 0) return shape;
    Polygon path;
    double largest = 0;
    for (Ring& ring : offset(shape_of(shape), to_fixed(kerf / 2))) {
        const double area = signed_area(ring);
        if (area > largest) {
            largest = area;
            path.outline = std::move(ring);
        } else if (area < -kerf * kerf / 16) {
            path.holes.push_back(std::move(ring));
        }
    }
    return path.outline.empty() ? shape : path;
}

// A part as it goes onto a sheet.
struct NestItem {
    std::size_t layer = 0, part = 0;
    Shape shape;  // the part, and the box of its tag
    Strokes tag;  // the label of a small part that cannot hide one, scored on the waste to its south
};

void add_tag(NestItem& item, const std::string& label, const UsableArea& usable) {
    const BoundingBox bbox = bounding_box(item.shape);
    if (bbox.longer_side() > max_tagged_size) return;
    const double width = to_units(text_width(label, to_fixed(tag_height)));
    const Vec2 start{(bbox.low.x + bbox.high.x - width) / 2, bbox.low.y - tag_distance - tag_height};
    item.shape.push_back(BoundingBox{start, start + Vec2{width, tag_height}}.ring());
    if (usable.fits(item.shape)) {
        item.tag = text_strokes(label, to_fixed(start), to_fixed(tag_height));
    } else {
        item.shape.pop_back();
    }
}

std::vector<NestItem> nest_items(const Stack& stack, bool is_damaging, const UsableArea& usable) {
    const bool is_lettered = has_lettering(stack);
    std::vector<NestItem> items;
    for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
        if (stack.layers[layer].is_damaging != is_damaging) continue;
        const std::vector<Part>& parts = stack.layers[layer].parts;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            NestItem& item = items.emplace_back(NestItem{layer, index, shape_of(parts[index].shape)});
            if (is_lettered && parts[index].lettering.empty()) add_tag(item, parts[index].label, usable);
        }
    }
    return items;
}

void add_transformed(const Strokes& paths, const Placement& placement, Strokes& to) {
    for (const Stroke& path : paths) {
        Stroke& placed = to.emplace_back(path.size());
        std::ranges::transform(path, placed.begin(), placement);
    }
}

void draw(const NestItem& item, const Part& part, const Placement& placement, double kerf, Sheet& sheet) {
    add_transformed(part.engrave, placement, sheet.drawing.engrave);
    add_transformed(part.lettering, placement, sheet.drawing.engrave);
    add_transformed(item.tag, placement, sheet.drawing.engrave);
    add_transformed(part.position, placement, sheet.drawing.position);
    Polygon& path = sheet.drawing.cuts.emplace_back(kerf_offset(part.shape, kerf));
    std::ranges::transform(path.outline, path.outline.begin(), placement);
    for (Ring& hole : path.holes) std::ranges::transform(hole, hole.begin(), placement);
    sheet.parts.push_back({item.layer, item.part, placement(part.inside)});
}

void add_sheets(CutPlan& cut_plan, bool is_damaging, const UsableArea& usable, const CutOptions& options,
                ThreadPool& pool) {
    std::vector<NestItem> items = nest_items(cut_plan.stack, is_damaging, usable);
    const auto part_of = [&](const NestItem& item) -> const Part& {
        return cut_plan.stack.layers[item.layer].parts[item.part];
    };
    // The order of cutting. A part in another's hole has the smaller outline, so it is free before the hole drops.
    std::ranges::stable_sort(items, {}, [&](const NestItem& item) { return twice_area(part_of(item).shape.outline); });
    std::vector<Shape> shapes;
    for (NestItem& item : items) shapes.push_back(std::move(item.shape));
    std::vector<Placement> placements = nest(shapes, usable, pool);

    std::vector<std::vector<std::size_t>> members;
    const Fixed margin = to_fixed(margin_of(options));
    for (std::size_t index = 0; index < placements.size(); ++index) {
        Placement& placement = placements[index];
        placement.shift = {placement.shift.x + margin, placement.shift.y + margin};
        members.resize(std::max(members.size(), placement.sheet + 1));
        members[placement.sheet].push_back(index);
    }
    const std::size_t first = cut_plan.sheets.size();
    const Sheet empty{.drawing = {.size = to_fixed(Vec2{options.sheet_width, options.sheet_height})},
                      .is_damaging = is_damaging};
    cut_plan.sheets.resize(first + members.size(), empty);
    pool.for_each(members.size(), [&](std::size_t sheet) {
        for (const std::size_t index : members[sheet]) {
            draw(items[index], part_of(items[index]), placements[index], kerf_of(options),
                 cut_plan.sheets[first + sheet]);
        }
    });
}

void compute_totals(CutPlan& cut_plan, const CutOptions& options) {
    CutTotals& totals = cut_plan.totals;
    double wood = 0;
    for (const Sheet& sheet : cut_plan.sheets) {
        totals.parts += sheet.parts.size();
        totals.cut_length += total_length(shape_of(sheet.drawing.cuts), /*are_closed=*/true);
        totals.scored_length += total_length(sheet.drawing.engrave) + total_length(sheet.drawing.position);
        for (const PlacedPart& placed : sheet.parts) {
            wood += signed_area(shape_of(cut_plan.stack.layers[placed.layer].parts[placed.part].shape));
        }
    }
    totals.share_used =
        wood / (options.sheet_width * options.sheet_height * static_cast<double>(cut_plan.sheets.size()));
}

}  // namespace

double usable_width(const CutOptions& options) {
    return usable_length(options.sheet_width, options);
}

double usable_height(const CutOptions& options) {
    return usable_length(options.sheet_height, options);
}

CutPlan plan_cutting(Stack stack, const CutOptions& options, ThreadPool& pool) {
    const UsableArea usable = usable_area(options, stack.thickness);
    CutPlan cut_plan{.stack = std::move(stack)};
    cut_plan.totals.tiled = tile_large_parts(cut_plan.stack, usable);
    for (const bool is_damaging : {true, false}) add_sheets(cut_plan, is_damaging, usable, options, pool);
    compute_totals(cut_plan, options);
    return cut_plan;
}

Drawing kerf_test() {
    constexpr int tiles = 5;
    constexpr double width = 20, height = 10, gap = 3;
    Drawing drawing{.size = to_fixed(Vec2{width + 2 * gap, tiles * (height + gap) + gap})};
    for (int tile = 0; tile < tiles; ++tile) {
        const Vec2 corner{gap, gap + tile * (height + gap)};
        drawing.cuts.push_back({.outline = BoundingBox{corner, corner + Vec2{width, height}}.ring()});
        add_transformed(text_strokes("20", {}, to_fixed(4)), {.shift = to_fixed(corner + Vec2{7, 3})}, drawing.engrave);
    }
    return drawing;
}

}  // namespace cleave::detail::inline laser
