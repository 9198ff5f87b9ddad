#include "laser/marks.hpp"

#include "geom/stroke_font.hpp"

namespace cleave::detail::inline laser {
namespace {

// Adds the stretches of the segment that come within `clearance` of a cut.
void add_blocked(const WoodIndex& wood, WoodIndex::Search& search, Vec2 from, Vec2 to, double clearance,
                 std::vector<Interval>& blocked) {
    // A box's corner reaches further than its side.
    for (const std::uint32_t index : search.near(from, to, 1.5 * clearance)) {
        const WoodIndex::Cut& cut = wood.cuts()[index];
        Interval beside;
        beside.narrow(dot(from - cut.from, cut.along.left()), dot(to - cut.from, cut.along.left()), -clearance,
                      clearance);
        if (beside.is_empty()) continue;
        beside.narrow(dot(from - cut.from, cut.along), dot(to - cut.from, cut.along), -clearance,
                      cut.length + clearance);
        if (!beside.is_empty()) blocked.push_back(beside);
    }
}

double length_of(const Stroke& stroke) {
    double length = 0;
    for (std::size_t at = 1; at < stroke.size(); ++at)
        length += units_between(widen(stroke[at - 1]), widen(stroke[at]));
    return length;
}

// The centre of a box of this size that lies on the part and under the cover. Rows are tried from the middle out.
std::optional<Vec2> hidden_place(Vec2 size, const Extent& extent, std::uint32_t part, const WoodIndex& wood,
                                 const WoodIndex& cover) {
    const Vec2 spare = extent.size() - size;
    if (spare.x < 0 || spare.y < 0) return std::nullopt;
    const double step = std::max(size.y / 4, spare.y / 200);
    const int rows = 2 * static_cast<int>(spare.y / 2 / step) + 1;
    for (int row = 0; row < rows; ++row) {
        const int steps_north = row % 2 == 0 ? row / 2 : -(row + 1) / 2;
        const double y = (extent.low.y + extent.high.y) / 2 + steps_north * step;
        for (const WoodIndex::Run run : cover.runs(y, {extent.low.x, extent.high.x})) {
            const double slack = run.east - run.west - size.x;
            if (slack < 0) continue;
            for (const double share : {0.5, 0.25, 0.75, 0.02, 0.98}) {
                const Vec2 centre{run.west + size.x / 2 + slack * share, y};
                const Extent box{centre - size * 0.5, centre + size * 0.5};
                if (cover.is_uncut(box) && wood.is_uncut(box) && wood.part_at(centre) == part) return centre;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Strokes closed_strokes(Shape rings) {
    for (Ring& ring : rings) ring.push_back(ring.front());
    return rings;
}

void score(const Strokes& paths, const WoodIndex& wood, const WoodIndex& cover, double clearance, std::span<Part> parts,
           Strokes Part::*marks) {
    WoodIndex::Search in_wood(wood);
    WoodIndex::Search in_cover(cover);
    std::vector<Interval> blocked;
    Stroke stroke;
    const auto lift_pen = [&] {
        if (length_of(stroke) > 2 * clearance) {
            const std::optional<std::uint32_t> part = wood.part_at(to_units(stroke.front()));
            if (part && !cover.part_at(to_units(stroke.front()))) (parts[*part].*marks).push_back(stroke);
        }
        stroke.clear();
    };
    for (const Stroke& path : paths) {
        for (std::size_t corner = 1; corner < path.size(); ++corner) {
            if (path[corner - 1] == path[corner]) continue;
            const Vec2 from = to_units(path[corner - 1]);
            const Vec2 to = to_units(path[corner]);
            const auto draw = [&](double start, double end) {
                if (stroke.empty()) stroke.push_back(to_fixed(from + (to - from) * start));
                stroke.push_back(to_fixed(from + (to - from) * end));
            };
            blocked.clear();
            add_blocked(wood, in_wood, from, to, clearance, blocked);
            add_blocked(cover, in_cover, from, to, clearance, blocked);
            std::ranges::sort(blocked, {}, &Interval::low);
            double done = 0;
            for (const Interval gap : blocked) {
                if (gap.low > done) draw(done, gap.low);
                lift_pen();
                done = std::max(done, gap.high);
            }
            if (done < 1) draw(done, 1);
        }
        lift_pen();
    }
}

std::string part_label(std::size_t layer, std::size_t part, std::size_t parts_in_layer) {
    constexpr std::string_view alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ";  // I and O would pass for digits
    std::string letters;
    for (std::size_t rest = parts_in_layer > 1 ? part + 1 : 0; rest > 0; rest = (rest - 1) / alphabet.size()) {
        letters.insert(letters.begin(), alphabet[(rest - 1) % alphabet.size()]);
    }
    return std::to_string(layer + 1) + letters;
}

Strokes hidden_lettering(const Part& part, std::uint32_t index, const WoodIndex& wood, const WoodIndex& cover) {
    constexpr double border = 0.5;  // clear of the position marks
    const Extent extent = extent_of(part.shape.outline);
    const std::string with_arrow = part.label + "^";
    for (const auto& [text, height] :
         {std::pair{with_arrow, 4.0}, {with_arrow, 2.5}, {with_arrow, 1.6}, {part.label, 1.6}}) {
        const Vec2 size{to_units(text_width(text, to_fixed(height))), height};
        const std::optional<Vec2> centre = hidden_place(size + Vec2{border, border} * 2, extent, index, wood, cover);
        if (centre) return text_strokes(text, to_fixed(*centre - size * 0.5), to_fixed(height));
    }
    return {};
}

FixedPoint point_well_inside(const Polygon& shape) {
    constexpr int rows = 9;
    constexpr double ample = 6;
    const WoodIndex wood(std::span(&shape, 1));
    const Extent extent = extent_of(shape.outline);
    Vec2 best = to_units(shape.outline.front());
    double most = 0;
    for (int row = 0; row < rows; ++row) {
        // From the middle row round, so that a tie goes to the middle.
        const double y = extent.low.y + extent.size().y * ((row + rows / 2) % rows + 0.5) / rows;
        for (const WoodIndex::Run run : wood.runs(y, {extent.low.x, extent.high.x})) {
            const Vec2 middle{(run.west + run.east) / 2, y};
            const double clearance = wood.clearance(middle, std::min(ample, (run.east - run.west) / 2));
            if (clearance <= most) continue;
            most = clearance;
            best = middle;
        }
    }
    return to_fixed(best);
}

}  // namespace cleave::detail::inline laser
