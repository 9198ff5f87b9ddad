#include "laser/marks.hpp"

#include "geom/stroke_font.hpp"

namespace cleave::detail::inline laser {
namespace {

// Adds the parts of the segment that come within `clearance` of a cut.
void add_blocked(const EdgeGrid& grid, EdgeGrid::Query& query, Vec2 from, Vec2 to, double clearance,
                 std::vector<Interval>& blocked) {
    // A box's corner reaches further than its side.
    for (const std::uint32_t index : query.near(from, to, 1.5 * clearance)) {
        const RingEdge& edge = grid.edges()[index];
        Interval beside;
        beside.clip(dot(from - edge.from, edge.direction.left()), dot(to - edge.from, edge.direction.left()),
                    -clearance, clearance);
        if (beside.is_empty()) continue;
        beside.clip(dot(from - edge.from, edge.direction), dot(to - edge.from, edge.direction), -clearance,
                    edge.length + clearance);
        if (!beside.is_empty()) blocked.push_back(beside);
    }
}

// The centre of a box of this size that lies on the part and under the cover. Rows are tried from the middle out.
std::optional<Vec2> find_hidden_box(Vec2 size, const BoundingBox& bbox, std::uint32_t part, const EdgeGrid& grid,
                                    const EdgeGrid& cover) {
    const Vec2 spare = bbox.size() - size;
    if (spare.x < 0 || spare.y < 0) return std::nullopt;
    const double step = std::max(size.y / 4, spare.y / 200);
    const int rows = 2 * static_cast<int>(spare.y / 2 / step) + 1;
    for (int row = 0; row < rows; ++row) {
        const int steps_north = row % 2 == 0 ? row / 2 : -(row + 1) / 2;
        const double y = (bbox.low.y + bbox.high.y) / 2 + steps_north * step;
        for (const EdgeGrid::Span span : cover.spans_at(y, {bbox.low.x, bbox.high.x})) {
            const double slack = span.east - span.west - size.x;
            if (slack < 0) continue;
            for (const double fraction : {0.5, 0.25, 0.75, 0.02, 0.98}) {
                const Vec2 centre{span.west + size.x / 2 + slack * fraction, y};
                const BoundingBox box{centre - size * 0.5, centre + size * 0.5};
                if (cover.has_no_edge_in(box) && grid.has_no_edge_in(box) && grid.part_at(centre) == part)
                    return centre;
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

void score(const Strokes& paths, const EdgeGrid& grid, const EdgeGrid& cover, double clearance, std::span<Part> parts,
           Strokes Part::*marks) {
    EdgeGrid::Query grid_query(grid);
    EdgeGrid::Query cover_query(cover);
    std::vector<Interval> blocked;
    Stroke stroke;
    const auto lift_pen = [&] {
        if (total_length({&stroke, 1}) > 2 * clearance) {
            const std::optional<std::uint32_t> part = grid.part_at(to_units(stroke.front()));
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
            add_blocked(grid, grid_query, from, to, clearance, blocked);
            add_blocked(cover, cover_query, from, to, clearance, blocked);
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
    constexpr std::string_view alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ";  // I and O look like digits
    std::string letters;
    for (std::size_t rest = parts_in_layer > 1 ? part + 1 : 0; rest > 0; rest = (rest - 1) / alphabet.size()) {
        letters.insert(letters.begin(), alphabet[(rest - 1) % alphabet.size()]);
    }
    return std::to_string(layer + 1) + letters;
}

Strokes hidden_label_strokes(const Part& part, std::uint32_t index, const EdgeGrid& grid, const EdgeGrid& cover) {
    constexpr double border = 0.5;  // clear of the position marks
    const BoundingBox bbox = bounding_box(part.shape.outline);
    const std::string with_arrow = part.label + "^";
    for (const auto& [text, height] :
         {std::pair{with_arrow, 4.0}, {with_arrow, 2.5}, {with_arrow, 1.6}, {part.label, 1.6}}) {
        const Vec2 size{to_units(text_width(text, to_fixed(height))), height};
        const std::optional<Vec2> centre = find_hidden_box(size + Vec2{border, border} * 2, bbox, index, grid, cover);
        if (centre) return text_strokes(text, to_fixed(*centre - size * 0.5), to_fixed(height));
    }
    return {};
}

FixedPoint interior_point(const Polygon& shape) {
    constexpr int rows = 9;
    constexpr double enough_clearance = 6;
    const EdgeGrid grid(std::span(&shape, 1));
    const BoundingBox bbox = bounding_box(shape.outline);
    Vec2 best = to_units(shape.outline.front());
    double best_clearance = 0;
    for (int row = 0; row < rows; ++row) {
        // Starts at the middle row and wraps, so that a tie goes to the middle.
        const double y = bbox.low.y + bbox.size().y * ((row + rows / 2) % rows + 0.5) / rows;
        for (const EdgeGrid::Span span : grid.spans_at(y, {bbox.low.x, bbox.high.x})) {
            const Vec2 middle{(span.west + span.east) / 2, y};
            const double clearance = grid.clearance(middle, std::min(enough_clearance, (span.east - span.west) / 2));
            if (clearance <= best_clearance) continue;
            best_clearance = clearance;
            best = middle;
        }
    }
    return to_fixed(best);
}

}  // namespace cleave::detail::inline laser
