// Minimum width and spacing, measured between facing pairs of edges as in a design rule check of a circuit layout. Each
// violation is fixed by uniting a patch with the shape. Morphological opening and closing would cost more, round every
// corner, and miss short necks.
#include "laser/layers/min_feature.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "geom/crowding.hpp"
#include "geom/thinning.hpp"
#include "laser/edge_grid.hpp"

namespace cleave::detail::inline laser {
namespace {

// A patch may leave a new thin place beside it. Levels settle in far fewer rounds than this.
constexpr int max_rounds = 24;
// Only widths below this fraction of the minimum are patched, so that one patch does not trigger another.
constexpr double width_tolerance = 0.97;
// Edges face each other if they are within 40 degrees of opposite.
constexpr double facing_cosine = -0.766;
// A tip or a notch whose outline is shorter than this many widths is harmless.
constexpr double max_stub_outline = 3;
constexpr double epsilon = 0.001;
constexpr Fixed simplify_distance = fixed_one / 500;
// A layer with more corners than this, which patches multiply, keeps only those that matter to a hundredth of a
// millimetre.
constexpr std::size_t many_corners = 20'000;
constexpr Fixed thinning_distance = fixed_one / 100;

struct Patches {
    Shape widening, filling;
};

// A thin place beside one edge, and the rectangle that would fix it.
struct ThinSpan {
    bool is_wood = true;
    double narrowest = 0, widest = 0;
    Interval range;  // as distances along the edge
    Vec2 from, to, axis;

    [[nodiscard]] bool covers(const ThinSpan& other) const {
        return is_wood == other.is_wood && widest < other.narrowest && range.low <= other.range.low + epsilon &&
               range.high >= other.range.high - epsilon;
    }
};

class ThinFeatureFinder {
public:
    ThinFeatureFinder(const Shape& wood, double min_width) : grid_(wood), min_width_(min_width) {}

    // After a round of patches, only the edges near those can need more.
    [[nodiscard]] Patches patches(const Shape& last_round) const {
        Patches found;
        EdgeGrid::Query query(grid_);
        std::vector<ThinSpan> spans;
        const std::vector<RingEdge>& edges = grid_.edges();
        const std::vector<bool> needs_test =
            last_round.empty() ? std::vector(edges.size(), true) : grid_.edges_near(last_round, 2 * search_radius());
        for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
            while (end < edges.size() && edges[end].ring == edges[first].ring) ++end;
            for (std::size_t at = first; at < end; ++at) {
                if (!needs_test[at]) continue;
                const RingEdge& edge = edges[at];
                for (const std::uint32_t other : query.near(edge.from, edge.to(), search_radius())) {
                    if (other > at && dot(edge.direction, edges[other].direction) < facing_cosine) {
                        add_thin_spans(edge, edges[other], spans);
                    }
                    patch_neck(edges[at == first ? end - 1 : at - 1], edge, edges[other], found.widening);
                }
                patch_thin_spans(spans, found);
                spans.clear();
            }
        }
        return found;
    }

private:
    [[nodiscard]] double search_radius() const { return std::max(min_width_, min_gap); }

    // The shorter distance along the outline between two points.
    [[nodiscard]] double outline_distance(const RingEdge& edge, Vec2 on_edge, const RingEdge& other,
                                          Vec2 on_other) const {
        if (edge.ring != other.ring) return infinite_distance;
        const double distance =
            std::abs(edge.ring_offset + edge.project(on_edge) - other.ring_offset - other.project(on_other));
        return std::min(distance, grid_.perimeter(edge.ring) - distance);
    }

    // Two edges that run side by side, with wood or a gap between them.
    void add_thin_spans(const RingEdge& edge, const RingEdge& other, std::vector<ThinSpan>& spans) const {
        const Vec2 axis = (edge.direction - other.direction).normalized();
        const double start = std::max(dot(edge.from, axis), dot(other.to(), axis));
        const double end = std::min(dot(edge.to(), axis), dot(other.from, axis));
        if (end - start < epsilon) return;
        const auto on = [&](const RingEdge& side, double fraction) {
            return side.from + side.direction * ((start + (end - start) * fraction - dot(side.from, axis)) /
                                                 dot(side.direction, axis));
        };
        const auto middle = [&](double fraction) { return (on(edge, fraction) + on(other, fraction)) * 0.5; };
        for (const bool is_wood : {true, false}) {
            const double min_size = is_wood ? min_width_ : min_gap;
            const auto width = [&](double fraction) {
                return dot(on(other, fraction) - on(edge, fraction), axis.left()) * (is_wood ? 1 : -1);
            };
            Interval thin;
            thin.clip(width(0), width(1), is_wood ? epsilon : -epsilon, min_size);
            if ((thin.high - thin.low) * (end - start) < epsilon) continue;
            const double narrowest = std::min(width(thin.low), width(thin.high));
            const double widest = std::max(width(thin.low), width(thin.high));
            const auto is_far_along_outline = [&](double fraction) {
                return outline_distance(edge, on(edge, fraction), other, on(other, fraction)) >
                       max_stub_outline * min_size;
            };
            if (narrowest >= width_tolerance * min_size) continue;
            if (std::ranges::none_of(std::array{thin.low, (thin.low + thin.high) / 2, thin.high}, is_far_along_outline))
                continue;
            // A wall grows at its ends as much as at its sides, so that two of them meet in a clean corner.
            const Vec2 beyond = axis * (is_wood ? (min_size - widest) / 2 + epsilon : epsilon);
            const Interval range{edge.project(on(edge, thin.low)), edge.project(on(edge, thin.high))};
            spans.push_back(
                {is_wood, narrowest, widest, range, middle(thin.low) - beyond, middle(thin.high) + beyond, axis});
        }
    }

    // In a fine comb each edge faces many. The patches between neighbours cover what the farther pairs would add.
    void patch_thin_spans(std::span<ThinSpan> spans, Patches& found) const {
        while (!spans.empty()) {
            const auto place = std::ranges::min_element(spans, {}, &ThinSpan::narrowest);
            const ThinSpan nearest = std::exchange(*place, spans.back());
            const double width = (nearest.is_wood ? min_width_ : min_gap) + epsilon;
            (nearest.is_wood ? found.widening : found.filling)
                .push_back(thick_segment(nearest.from, nearest.to, nearest.axis, width));
            spans = spans.first(spans.size() - 1);
            const auto hidden = std::ranges::remove_if(spans, [&](const ThinSpan& it) { return nearest.covers(it); });
            spans = spans.first(spans.size() - hidden.size());
        }
    }

    // Patches the corner between `before` and `edge` if it is reflex and near another edge, or touches one.
    void patch_neck(const RingEdge& before, const RingEdge& edge, const RingEdge& other, Shape& patches) const {
        const Vec2 corner = edge.from;
        if (std::abs(cross(other.direction, corner - other.from)) >= min_width_) return;
        const Vec2 opposite = other.from + other.direction * other.project(corner);
        const Vec2 across = opposite - corner;
        if (across.squared_length() >= width_tolerance * width_tolerance * min_width_ * min_width_) return;
        if (outline_distance(edge, corner, other, opposite) <= max_stub_outline * min_width_) return;
        Vec2 direction = (before.direction + edge.direction).length() > epsilon
                             ? (before.direction + edge.direction).normalized()
                             : edge.direction;
        if (across.length() > epsilon) {
            direction = across.normalized().left();
            // A corner at right angles to an edge already ends a thin span, unless it only just faces another corner.
            const double projected = other.project(corner);
            const double bias = projected < 2 * epsilon || projected > other.length - 2 * epsilon ? -0.02 : 0.02;
            const bool is_reflex = cross(before.direction, edge.direction) < 0;
            const bool is_nearest =
                dot(across.normalized(), before.direction) > bias && dot(across.normalized(), edge.direction) < -bias;
            if (!is_reflex || !is_nearest || cross(other.direction, across) >= 0) return;
        }
        const Vec2 centre = corner + across * 0.5;
        const Vec2 half = direction * ((min_width_ - across.length() / 2) / 2);
        patches.push_back(thick_segment(centre - half, centre + half, direction, min_width_ + epsilon));
    }

    EdgeGrid grid_;
    double min_width_;
};

void fill_pinholes(const Shape& wood, double min_width, Shape& filling) {
    for (const Ring& ring : wood) {
        if (twice_area(ring) >= 0) continue;
        const BoundingBox bbox = bounding_box(ring);
        if (bbox.longer_side() < min_width) filling.emplace_back(ring.rbegin(), ring.rend());
    }
}

// On a dense model many patches overlap, and one union of them all would visit every crossing. Neighbours are
// merged first, until they are so many that few crossings are left between one group and the next.
Shape cascaded_union(std::span<Ring> patches, std::size_t first_merge, bool splits_by_x = true) {
    constexpr std::size_t few = 24;
    constexpr std::size_t many = 200;
    if (patches.size() <= few) return united(Shape(patches.begin(), patches.end()));
    std::ranges::stable_sort(patches, {}, [&](const Ring& ring) { return splits_by_x ? ring[0].x : ring[0].y; });
    const std::size_t half = patches.size() / 2;
    Shape both = cascaded_union(patches.first(half), first_merge, !splits_by_x);
    std::ranges::move(cascaded_union(patches.subspan(half), first_merge, !splits_by_x), std::back_inserter(both));
    return patches.size() > first_merge && patches.size() <= many ? united(both) : both;
}

Shape merged_patches(Shape& patches) {
    if (corner_count(patches) <= many_corners) return cascaded_union(patches, 0);
    return thinned(cascaded_union(patches, 100), thinning_distance);
}

Shape with_patches(const Shape& wood, const Shape& patches) {
    Shape both = simplified(united(wood, patches), simplify_distance);
    return corner_count(both) > many_corners ? thinned(std::move(both), thinning_distance) : both;
}

// Where many slits lie side by side, each edge would be paired with all of theirs. A morphological closing fills them
// at once. It shrinks by a little more than it grew, so as to leave the other edges as they are. Empty if not needed.
Shape closed_if_crowded(const Shape& wood) {
    constexpr double max_facing = 3;
    if (edges_facing(wood, to_fixed(min_gap)) <= max_facing) return {};
    return offset(offset(wood, to_fixed(min_gap / 2)), -to_fixed(min_gap / 2 + epsilon));
}

std::size_t count_outlines(const Shape& shape) {
    return static_cast<std::size_t>(
        std::ranges::count_if(shape, [](const Ring& ring) { return twice_area(ring) > 0; }));
}

}  // namespace

Shape drop_small_parts(std::vector<Polygon>& parts, double min_size) {
    Shape outlines;
    std::erase_if(parts, [&](const Polygon& part) {
        const bool is_small = bounding_box(part.outline).longer_side() < min_size;
        if (is_small) outlines.push_back(part.outline);
        return is_small;
    });
    return outlines;
}

void enforce_min_width(std::vector<std::vector<Polygon>>& layers, double min_width, Alterations& alterations,
                       ThreadPool& pool) {
    std::vector<Shape> shapes(layers.size());
    Shape added;
    for (std::size_t layer = layers.size(); layer-- > 1;) {
        Shape& wood = shapes[layer] = with_patches(shape_of(layers[layer]), added);
        if (const Shape closed = closed_if_crowded(wood); !closed.empty()) {
            alterations.filled += count_outlines(difference(closed, wood));
            wood = with_patches(wood, closed);
            added.insert(added.end(), closed.begin(), closed.end());
        }
        Patches all;
        Shape last_patches;
        for (int round = 0; round < max_rounds; ++round) {
            Patches found = ThinFeatureFinder(wood, min_width).patches(last_patches);
            fill_pinholes(wood, min_width, found.filling);
            if (found.widening.empty() && found.filling.empty()) break;
            found = {merged_patches(found.widening), merged_patches(found.filling)};
            all.widening.insert(all.widening.end(), found.widening.begin(), found.widening.end());
            all.filling.insert(all.filling.end(), found.filling.begin(), found.filling.end());
            last_patches = std::move(found.widening);
            last_patches.insert(last_patches.end(), found.filling.begin(), found.filling.end());
            wood = with_patches(wood, last_patches);
        }
        all = {united(all.widening), united(all.filling)};
        alterations.thickened += count_outlines(all.widening);
        alterations.filled += count_outlines(all.filling);
        if (layer == 1) break;
        all.widening.insert(all.widening.end(), all.filling.begin(), all.filling.end());
        if (!all.widening.empty()) added = united(added, all.widening);
    }
    pool.for_each(layers.size() - 1,
                  [&](std::size_t index) { layers[index + 1] = simple_polygons(shapes[index + 1]); });
}

}  // namespace cleave::detail::inline laser
