// A map overlay: all outlines go into one arrangement, and a flood fill that counts crossings finds what covers each
// cell.
#include "print/height_field.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/groups.hpp"
#include "geom/arrangement.hpp"
#include "geom/triangle.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr Fixed one_step = fixed_one / steps_per_mm;

FixedPoint on_grid(FixedPoint point) {
    const auto round = [](Fixed value) { return (value + one_step / 2) & ~(one_step - 1); };
    return {round(point.x), round(point.y)};
}

// The tops and prisms that lie over a cell, in order. A prism's number follows those of all the tops.
using Covers = std::vector<std::uint32_t>;

void toggle(Covers& covers, std::uint32_t cover) {
    const auto place = std::ranges::lower_bound(covers, cover);
    if (place != covers.end() && *place == cover) {
        covers.erase(place);
    } else {
        covers.insert(place, cover);
    }
}

// Segments that each begin or end some covers. Rounding bends outlines but leaves them closed, so counting crossings
// gives every cell one answer.
struct Outlines {
    std::vector<FixedPoint> ends;  // two for each segment
    std::vector<std::array<std::optional<std::uint32_t>, 2>> covers;

    void add(FixedPoint from, FixedPoint to, std::uint32_t cover, std::optional<std::uint32_t> other = {}) {
        ends.insert(ends.end(), {on_grid(from), on_grid(to)});
        covers.push_back({cover, other});
    }
};

Arrangement arrange(const Outlines& outlines, std::span<const FixedPoint> cuts) {
    std::vector<FixedPoint> points = outlines.ends;
    for (const FixedPoint cut : cuts) points.push_back(on_grid(cut));
    Arrangement arrangement(points);
    const Triangulation& triangulation = arrangement.triangulation();
    std::vector<Segment> segments;
    for (std::uint32_t index = 0; index < outlines.covers.size(); ++index) {
        const std::size_t first = std::size_t{2} * index;
        segments.push_back({triangulation.id_of_input(first), triangulation.id_of_input(first + 1), index});
    }
    if (!arrangement.add(segments)) throw Error("it has too much detail for a model of this width");
    return arrangement;
}

Table<CellId, Covers> find_covers(const Arrangement& arrangement, const Cells& cells, const Outlines& outlines) {
    std::vector<Groups<CellId, HalfEdgeId>::Member> constrained;
    for (const HalfEdgeId half : arrangement.triangulation().halves()) {
        if (arrangement.triangulation().is_constrained(half)) constrained.emplace_back(cells.left_of[half], half);
    }
    const Groups<CellId, HalfEdgeId> boundaries(cells.count, constrained);

    Table<CellId, Covers> covers{std::vector<Covers>(cells.count)};
    covers[CellId{0}] = {number(TopId::air)};
    for (std::vector<CellId> waiting{CellId{0}}; !waiting.empty();) {
        const CellId cell = waiting.back();
        waiting.pop_back();
        for (const HalfEdgeId half : boundaries[cell]) {
            const CellId beyond = cells.left_of[twin(half)];
            if (!covers[beyond].empty()) continue;  // a cell once met has an odd number of tops
            covers[beyond] = covers[cell];
            arrangement.for_each_along(half, [&](std::uint32_t label, bool /*reversed*/) {
                for (const std::optional<std::uint32_t> cover : outlines.covers[label]) {
                    if (cover) toggle(covers[beyond], *cover);
                }
            });
            waiting.push_back(beyond);
        }
    }
    return covers;
}

// Decides which top each cell shows.
class TopResolver {
public:
    TopResolver(Table<TopId, TopPlane>& tops, std::span<const Prism> prisms, const Table<CellId, Covers>& cells)
        : tops_(tops), prisms_(prisms), first_prism_(tops.size()) {
        constexpr double unset = std::numeric_limits<double>::infinity();
        std::vector<double> heights(prisms.size(), unset);
        for (const Covers& covers : cells) {
            const double ground = tops[ground_of(covers)].low;
            for (const std::uint32_t cover : prisms_of(covers)) {
                double& height = heights[cover - first_prism_];
                if (ground >= prisms[cover - first_prism_].height) height = std::min(height, ground);
            }
        }
        std::map<TopPlane, TopId> known;
        for (const TopId id : tops.ids()) {
            if (id > TopId::plate) known.emplace(tops[id], id);
        }
        for (std::size_t index = 0; index < prisms.size(); ++index) {
            const bool rises = prisms[index].rule == Prism::Rule::reinforce && heights[index] != unset;
            const TopPlane top = TopPlane::level(rises ? heights[index] : prisms[index].height);
            const auto [entry, is_new] = known.emplace(top, TopId{tops.size()});
            if (is_new) tops.add(top);
            prism_tops_.push_back(entry->second);
        }
    }

    [[nodiscard]] TopId shown(const Covers& covers, FixedPoint inside) const {
        const TopId ground = ground_of(covers);
        TopId best = ground;
        for (const std::uint32_t cover : prisms_of(covers)) {
            const Prism::Rule rule = prisms_[cover - first_prism_].rule;
            const TopId top = prism_tops_[cover - first_prism_];
            if (ground == TopId::air || (rule == Prism::Rule::on_plate && ground != TopId::plate)) continue;
            if (rule == Prism::Rule::replace || tops_[top].low > tops_[best].height(inside)) best = top;
        }
        return best;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> prisms_of(const Covers& covers) const {
        return {std::ranges::lower_bound(covers, first_prism_), covers.end()};
    }
    // Only a sliver that rounding has turned over has more than one to choose from.
    [[nodiscard]] TopId ground_of(const Covers& covers) const {
        return TopId{covers[covers.size() - prisms_of(covers).size() - 1]};
    }

    const Table<TopId, TopPlane>& tops_;
    std::span<const Prism> prisms_;
    std::uint32_t first_prism_;
    std::vector<TopId> prism_tops_;
};

// Going around a point, the height must rise once and fall once, or else four faces share a piece of its vertical edge.
// If it does not, this returns the half-edge of the highest triangle there.
std::optional<HalfEdgeId> non_manifold_peak(const HeightField& field, HalfEdgeId first) {
    const PointId point = field.triangulation.origin(first);
    HalfEdgeId peak = first;
    int first_direction = 0, direction = 0, reversals = 0;
    HalfEdgeId half = first;
    do {
        const Steps here = field.height(half, point);
        if (here > field.height(peak, point)) peak = half;
        half = field.turn(half);
        const Steps rise = field.height(half, point) - here;
        if (rise == 0) continue;
        const int new_direction = rise > 0 ? 1 : -1;
        if (direction == 0) first_direction = new_direction;
        if (direction == -new_direction) ++reversals;
        direction = new_direction;
    } while (half != first);
    if (direction != first_direction) ++reversals;
    return reversals > 2 ? std::optional(peak) : std::nullopt;
}

std::vector<HalfEdgeId> find_non_manifold_points(const HeightField& field) {
    std::vector<bool> seen(field.triangulation.point_count());
    std::vector<HalfEdgeId> peaks;
    for (const HalfEdgeId half : field.triangulation.halves()) {
        const std::uint32_t point = number(field.triangulation.origin(half));
        if (field.left_of[half] == field.left_of[twin(half)] || seen[point]) continue;
        seen[point] = true;
        if (const auto peak = non_manifold_peak(field, half)) peaks.push_back(*peak);
    }
    return peaks;
}

// Where the higher side of a border changes.
std::vector<FixedPoint> find_crossings(const HeightField& field) {
    const Triangulation& triangulation = field.triangulation;
    std::vector<FixedPoint> crossings;
    for (const HalfEdgeId half : triangulation.halves()) {
        if (field.left_of[half] == field.left_of[twin(half)]) continue;
        const auto drop = [&](PointId at) { return field.height(half, at) - field.height(twin(half), at); };
        const double first = drop(triangulation.origin(half));
        const double last = drop(triangulation.head(half));
        if (twin(half) < half || first * last >= 0) continue;
        const FixedPoint from = triangulation.position(triangulation.origin(half));
        const FixedPoint to = triangulation.position(triangulation.head(half));
        const double fraction = first / (first - last);
        crossings.push_back({from.x + static_cast<Fixed>(fraction * (to.x - from.x)),
                             from.y + static_cast<Fixed>(fraction * (to.y - from.y))});
    }
    return crossings;
}

// A small square over the point: far finer than a nozzle, and far coarser than rounding.
Prism bridge(const HeightField& field, HalfEdgeId peak, Fixed half_size) {
    const PointId point = field.triangulation.origin(peak);
    const auto [x, y] = field.triangulation.position(point);
    return {.shape = {{{x - half_size, y - half_size},
                       {x + half_size, y - half_size},
                       {x + half_size, y + half_size},
                       {x - half_size, y + half_size}}},
            .height = static_cast<double>(field.height(peak, point)) / steps_per_mm,
            .rule = Prism::Rule::replace};
}

// The last resort, for detail finer than a bridge. Tops only rise, to heights that exist, so repeating it ends.
void flatten_around(HeightField& field, HalfEdgeId first) {
    double height = 0;
    std::vector<HalfEdgeId> spokes;
    for (HalfEdgeId half = first; spokes.empty() || half != first; half = field.turn(half)) {
        spokes.push_back(half);
        height = std::max(height, field.tops[field.left_of[half]].high);
    }
    const TopId top = field.tops.add(TopPlane::level(height));
    for (const HalfEdgeId half : spokes) {
        if (field.left_of[half] == TopId::air) continue;
        for (const HalfEdgeId side :
             {half, field.triangulation.next(half), field.triangulation.next(field.triangulation.next(half))}) {
            field.left_of[side] = top;
        }
    }
}

}  // namespace

Steps HeightField::height(HalfEdgeId half, PointId corner) const {
    return static_cast<Steps>(std::lrint(tops[left_of[half]].height(triangulation.position(corner)) * steps_per_mm));
}

std::vector<TopBorder> HeightField::borders() const {
    std::vector<TopBorder> found;
    for (const HalfEdgeId half : triangulation.halves()) {
        if (left_of[half] <= left_of[twin(half)]) continue;
        found.push_back({triangulation.position(triangulation.origin(half)),
                         triangulation.position(triangulation.head(half)), left_of[half], left_of[twin(half)]});
    }
    return found;
}

HeightField make_height_field(Table<TopId, TopPlane> tops, std::span<const TopBorder> borders,
                              std::span<const Prism> prisms, std::span<const FixedPoint> cuts) {
    Outlines outlines;
    for (const TopBorder& border : borders) {
        outlines.add(border.from, border.to, number(border.left), number(border.right));
    }
    for (std::uint32_t index = 0; index < prisms.size(); ++index) {
        for (const Ring& ring : prisms[index].shape) {
            for (std::size_t corner = 0; corner < ring.size(); ++corner) {
                outlines.add(ring[corner], ring[(corner + 1) % ring.size()], tops.size() + index);
            }
        }
    }
    Arrangement arrangement = arrange(outlines, cuts);
    const Cells cells = find_cells(arrangement.triangulation());
    const Table<CellId, Covers> covers = find_covers(arrangement, cells, outlines);
    const TopResolver resolver(tops, prisms, covers);

    HeightField field{.triangulation = std::move(arrangement).take_triangulation()};
    Table<CellId, OptionalId<TopId>> shown{std::vector<OptionalId<TopId>>(cells.count)};
    for (const HalfEdgeId half : field.triangulation.halves()) {
        const CellId cell = cells.left_of[half];
        if (!shown[cell]) shown[cell] = resolver.shown(covers[cell], triangle_centroid(field.triangulation, half));
        field.left_of.add(*shown[cell]);
    }
    field.tops = std::move(tops);
    return field;
}

Shape shape_above(const HeightField& field, double height) {
    const Triangulation& triangulation = field.triangulation;
    const auto is_high = [&](HalfEdgeId half) { return field.tops[field.left_of[half]].low >= height; };
    std::vector<bool> visited(triangulation.halves().count);
    Shape shape;
    for (const HalfEdgeId first : triangulation.halves()) {
        if (!is_high(first) || is_high(twin(first)) || visited[number(first)]) continue;
        Ring& ring = shape.emplace_back();
        for (HalfEdgeId half = first; !visited[number(half)];) {
            visited[number(half)] = true;
            ring.push_back(triangulation.position(triangulation.origin(half)));
            half = triangulation.next(half);
            while (is_high(twin(half))) half = field.turn(half);
        }
    }
    // Rounding leaves kinks of a step or so, which an offset would magnify.
    return simplified(shape, 2 * one_step);
}

HeightField make_manifold(HeightField field) {
    // The first round is always made, for it also drops the corners of all that is buried.
    constexpr std::array half_sizes = {8, 13, 21, 34};
    for (const int half_size : half_sizes) {
        std::vector<Prism> bridges;
        for (const HalfEdgeId peak : find_non_manifold_points(field))
            bridges.push_back(bridge(field, peak, half_size * one_step));
        if (bridges.empty() && half_size != half_sizes.front()) return field;
        field = make_height_field(field.tops, field.borders(), bridges, find_crossings(field));
    }
    for (auto peaks = find_non_manifold_points(field); !peaks.empty(); peaks = find_non_manifold_points(field)) {
        for (const HalfEdgeId peak : peaks) flatten_around(field, peak);
    }
    return field;
}

}  // namespace cleave::detail::inline print
