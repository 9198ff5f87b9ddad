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

constexpr double tag_height = 2.5, tag_distance = 1;
constexpr double longest_tagged = 60;  // a longer part is known by its shape, and a tag would cost it room

// The mitred corners of a cut reach up to one kerf from the wood.
double margin_of(const CutOptions& options) {
    return std::max(options.sheet_margin, kerf_of(options));
}

double usable(double side, const CutOptions& options) {
    const double room = side - 2 * margin_of(options);
    if (room < least_sheet) {
        throw bad_option("sheet",
                         fmt::format("a sheet of {:g} x {:g} mm leaves less than {:g} mm within its margins of {:g} mm",
                                     options.sheet_width, options.sheet_height, least_sheet, margin_of(options)));
    }
    return room;
}

Bed bed_of(const CutOptions& options, double thickness) {
    const Vec2 size{usable_width(options), usable_height(options)};
    const double gap = options.gap.value_or(std::min(thickness / 2 + kerf_of(options), widest_gap));
    return {to_fixed(size), to_fixed(std::max(gap, 2 * kerf_of(options) + 0.1)), options.keep_grain};
}

// Where the middle of the beam must run to leave the shape.
Polygon beam_path(const Polygon& shape, double kerf) {
    if (kerf == 0) return shape;
    Polygon path;
    double largest = 0;
    for (Ring& ring : offset(shape_of(shape), to_fixed(kerf / 2))) {
        const double area = area_within(ring);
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
struct Blank {
    std::size_t layer = 0, part = 0;
    Shape room;   // the part, and the box of its tag
    Strokes tag;  // the label of a small part that cannot hide one, scored on the waste to its south
};

void add_tag(Blank& blank, const std::string& label, const Bed& bed) {
    const Extent extent = extent_of(blank.room);
    if (extent.longer_side() > longest_tagged) return;
    const double width = to_units(text_width(label, to_fixed(tag_height)));
    const Vec2 start{(extent.low.x + extent.high.x - width) / 2, extent.low.y - tag_distance - tag_height};
    blank.room.push_back(Extent{start, start + Vec2{width, tag_height}}.ring());
    if (bed.holds(blank.room)) {
        blank.tag = text_strokes(label, to_fixed(start), to_fixed(tag_height));
    } else {
        blank.room.pop_back();
    }
}

std::vector<Blank> blanks_of(const Stack& stack, bool is_damaging, const Bed& bed) {
    const bool is_lettered = has_lettering(stack);
    std::vector<Blank> blanks;
    for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
        if (stack.layers[layer].is_damaging != is_damaging) continue;
        const std::vector<Part>& parts = stack.layers[layer].parts;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            Blank& blank = blanks.emplace_back(Blank{layer, index, shape_of(parts[index].shape)});
            if (is_lettered && parts[index].lettering.empty()) add_tag(blank, parts[index].label, bed);
        }
    }
    return blanks;
}

void add_placed(const Strokes& paths, const Placement& placement, Strokes& to) {
    for (const Stroke& path : paths) {
        Stroke& placed = to.emplace_back(path.size());
        std::ranges::transform(path, placed.begin(), placement);
    }
}

void draw(const Blank& blank, const Part& part, const Placement& placement, double kerf, Sheet& sheet) {
    add_placed(part.engrave, placement, sheet.drawing.engrave);
    add_placed(part.lettering, placement, sheet.drawing.engrave);
    add_placed(blank.tag, placement, sheet.drawing.engrave);
    add_placed(part.position, placement, sheet.drawing.position);
    Polygon& path = sheet.drawing.cuts.emplace_back(beam_path(part.shape, kerf));
    std::ranges::transform(path.outline, path.outline.begin(), placement);
    for (Ring& hole : path.holes) std::ranges::transform(hole, hole.begin(), placement);
    sheet.parts.push_back({blank.layer, blank.part, placement(part.inside)});
}

void add_sheets(Cutting& cutting, bool is_damaging, const Bed& bed, const CutOptions& options, ThreadPool& pool) {
    std::vector<Blank> blanks = blanks_of(cutting.stack, is_damaging, bed);
    const auto part_of = [&](const Blank& blank) -> const Part& {
        return cutting.stack.layers[blank.layer].parts[blank.part];
    };
    // The order of cutting. A part in another's hole has the smaller outline, so it is free before the hole drops.
    std::ranges::stable_sort(blanks, {}, [&](const Blank& blank) { return twice_area(part_of(blank).shape.outline); });
    std::vector<Shape> rooms;
    for (Blank& blank : blanks) rooms.push_back(std::move(blank.room));
    std::vector<Placement> placements = nest(rooms, bed, pool);

    std::vector<std::vector<std::size_t>> members;
    const Fixed margin = to_fixed(margin_of(options));
    for (std::size_t index = 0; index < placements.size(); ++index) {
        Placement& placement = placements[index];
        placement.shift = {placement.shift.x + margin, placement.shift.y + margin};
        members.resize(std::max(members.size(), placement.sheet + 1));
        members[placement.sheet].push_back(index);
    }
    const std::size_t first = cutting.sheets.size();
    const Sheet empty{.drawing = {.size = to_fixed(Vec2{options.sheet_width, options.sheet_height})},
                      .is_damaging = is_damaging};
    cutting.sheets.resize(first + members.size(), empty);
    pool.for_each(members.size(), [&](std::size_t sheet) {
        for (const std::size_t index : members[sheet]) {
            draw(blanks[index], part_of(blanks[index]), placements[index], kerf_of(options),
                 cutting.sheets[first + sheet]);
        }
    });
}

double length_of(const Strokes& paths, bool are_closed) {
    double length = 0;
    for (const Stroke& path : paths) {
        if (path.empty()) continue;
        FixedPoint from = are_closed ? path.back() : path.front();
        for (const FixedPoint to : path) length += units_between(widen(std::exchange(from, to)), widen(to));
    }
    return length;
}

void add_up(Cutting& cutting, const CutOptions& options) {
    CuttingTotals& totals = cutting.totals;
    double wood = 0;
    for (const Sheet& sheet : cutting.sheets) {
        totals.parts += sheet.parts.size();
        totals.cut_length += length_of(shape_of(sheet.drawing.cuts), true);
        totals.scored_length += length_of(sheet.drawing.engrave, false) + length_of(sheet.drawing.position, false);
        for (const PlacedPart& placed : sheet.parts) {
            wood += area_within(shape_of(cutting.stack.layers[placed.layer].parts[placed.part].shape));
        }
    }
    totals.share_used =
        wood / (options.sheet_width * options.sheet_height * static_cast<double>(cutting.sheets.size()));
    totals.width = to_units(cutting.stack.size.x);
    totals.depth = to_units(cutting.stack.size.y);
    totals.height = cutting.stack.thickness * static_cast<double>(cutting.stack.layers.size());
}

}  // namespace

double usable_width(const CutOptions& options) {
    return usable(options.sheet_width, options);
}

double usable_height(const CutOptions& options) {
    return usable(options.sheet_height, options);
}

Cutting plan_cutting(Stack stack, const CutOptions& options, ThreadPool& pool) {
    const Bed bed = bed_of(options, stack.thickness);
    Cutting cutting{.stack = std::move(stack)};
    cutting.totals.tiled = tile_large_parts(cutting.stack, bed);
    for (const bool is_damaging : {true, false}) add_sheets(cutting, is_damaging, bed, options, pool);
    add_up(cutting, options);
    return cutting;
}

Drawing kerf_test() {
    constexpr int tiles = 5;
    constexpr double width = 20, height = 10, gap = 3;
    Drawing drawing{.size = to_fixed(Vec2{width + 2 * gap, tiles * (height + gap) + gap})};
    for (int tile = 0; tile < tiles; ++tile) {
        const Vec2 corner{gap, gap + tile * (height + gap)};
        drawing.cuts.push_back({.outline = Extent{corner, corner + Vec2{width, height}}.ring()});
        add_placed(text_strokes("20", {}, to_fixed(4)), {.shift = to_fixed(corner + Vec2{7, 3})}, drawing.engrave);
    }
    return drawing;
}

}  // namespace cleave::detail::inline laser
