// Thin places are found by measuring between the edges that face each other, and mended by laying patches over them.
// Shrinking and growing the whole shape again would cost more, round every corner, and miss short necks.
#include "laser/layers/min_feature.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "laser/edge_grid.hpp"

namespace cleave::detail::inline laser {
namespace {

using Cut = WoodIndex::Cut;

// A patch may leave a new thin place beside it. Levels settle in far fewer rounds than this.
constexpr int most_rounds = 24;
// Only what falls short by more than this share is mended, so that a patch does not call for another.
constexpr double slack = 0.97;
// Edges face each other if they are within 40 degrees of opposite.
constexpr double facing_cosine = -0.766;
// A tip or a notch whose outline is shorter than this many widths is harmless.
constexpr double stub_outline = 3;
constexpr double touching = 0.001;
constexpr Fixed kink = fixed_one / 500;

struct Patches {
    Shape widening, filling;
};

// A thin place beside one edge, and the bar that would mend it.
struct LineSpan {
    bool is_wood = true;
    double narrowest = 0, widest = 0;
    Interval beside;  // as distances along the edge
    Vec2 from, to, axis;

    [[nodiscard]] bool hides(const LineSpan& other) const {
        return is_wood == other.is_wood && widest < other.narrowest && beside.low <= other.beside.low + touching &&
               beside.high >= other.beside.high - touching;
    }
};

class Survey {
public:
    Survey(const Shape& wood, double least_width) : index_(wood), least_width_(least_width) {}

    // After a round of patches, only the edges near those can need more.
    [[nodiscard]] Patches patches(const Shape& last_round) const {
        Patches found;
        WoodIndex::Search search(index_);
        std::vector<LineSpan> stretches;
        const std::vector<Cut>& cuts = index_.cuts();
        const std::vector<bool> is_suspect = suspects(last_round, search);
        for (std::size_t first = 0, end = 0; first < cuts.size(); first = end) {
            while (end < cuts.size() && cuts[end].ring == cuts[first].ring) ++end;
            for (std::size_t at = first; at < end; ++at) {
                if (!is_suspect[at]) continue;
                const Cut& cut = cuts[at];
                for (const std::uint32_t other : search.near(cut.from, cut.to(), reach())) {
                    if (other > at && dot(cut.along, cuts[other].along) < facing_cosine) {
                        add_stretches(cut, cuts[other], stretches);
                    }
                    patch_neck(cuts[at == first ? end - 1 : at - 1], cut, cuts[other], found.widening);
                }
                patch_stretches(stretches, found);
                stretches.clear();
            }
        }
        return found;
    }

private:
    [[nodiscard]] double reach() const { return std::max(least_width_, least_gap); }

    [[nodiscard]] std::vector<bool> suspects(const Shape& last_round, WoodIndex::Search& search) const {
        std::vector<bool> is_suspect(index_.cuts().size(), last_round.empty());
        for (const Ring& ring : last_round) {
            Vec2 from = to_units(ring.back());
            for (const FixedPoint corner : ring) {
                const Vec2 to = to_units(corner);
                for (const std::uint32_t cut : search.near(std::exchange(from, to), to, 2 * reach())) {
                    is_suspect[cut] = true;
                }
            }
        }
        return is_suspect;
    }

    // The shorter way round the outline from one place to the other.
    [[nodiscard]] double way_round(const Cut& cut, Vec2 on_cut, const Cut& other, Vec2 on_other) const {
        if (cut.ring != other.ring) return Extent::far;
        const double way = std::abs(cut.walked + cut.nearest_to(on_cut) - other.walked - other.nearest_to(on_other));
        return std::min(way, index_.perimeter(cut.ring) - way);
    }

    // Two edges that run side by side, with wood or a gap between them.
    void add_stretches(const Cut& cut, const Cut& other, std::vector<LineSpan>& stretches) const {
        const Vec2 axis = (cut.along - other.along).normalized();
        const double start = std::max(dot(cut.from, axis), dot(other.to(), axis));
        const double end = std::min(dot(cut.to(), axis), dot(other.from, axis));
        if (end - start < touching) return;
        const auto on = [&](const Cut& edge, double share) {
            return edge.from +
                   edge.along * ((start + (end - start) * share - dot(edge.from, axis)) / dot(edge.along, axis));
        };
        const auto middle = [&](double share) { return (on(cut, share) + on(other, share)) * 0.5; };
        for (const bool is_wood : {true, false}) {
            const double least = is_wood ? least_width_ : least_gap;
            const auto width = [&](double share) {
                return dot(on(other, share) - on(cut, share), axis.left()) * (is_wood ? 1 : -1);
            };
            Interval thin;
            thin.narrow(width(0), width(1), is_wood ? touching : -touching, least);
            if ((thin.high - thin.low) * (end - start) < touching) continue;
            const double narrowest = std::min(width(thin.low), width(thin.high));
            const double widest = std::max(width(thin.low), width(thin.high));
            const auto is_far_round = [&](double share) {
                return way_round(cut, on(cut, share), other, on(other, share)) > stub_outline * least;
            };
            if (narrowest >= slack * least) continue;
            if (std::ranges::none_of(std::array{thin.low, (thin.low + thin.high) / 2, thin.high}, is_far_round))
                continue;
            // A wall grows at its ends as much as at its sides, so that two of them meet in a clean corner.
            const Vec2 beyond = axis * (is_wood ? (least - widest) / 2 + touching : touching);
            const Interval beside{cut.nearest_to(on(cut, thin.low)), cut.nearest_to(on(cut, thin.high))};
            stretches.push_back(
                {is_wood, narrowest, widest, beside, middle(thin.low) - beyond, middle(thin.high) + beyond, axis});
        }
    }

    // In a fine comb each edge faces many. The patches between neighbours cover what the farther pairs would add.
    void patch_stretches(std::span<LineSpan> stretches, Patches& found) const {
        while (!stretches.empty()) {
            const auto place = std::ranges::min_element(stretches, {}, &LineSpan::narrowest);
            const LineSpan nearest = std::exchange(*place, stretches.back());
            const double width = (nearest.is_wood ? least_width_ : least_gap) + touching;
            (nearest.is_wood ? found.widening : found.filling)
                .push_back(bar_between(nearest.from, nearest.to, nearest.axis, width));
            stretches = stretches.first(stretches.size() - 1);
            const auto hidden =
                std::ranges::remove_if(stretches, [&](const LineSpan& it) { return nearest.hides(it); });
            stretches = stretches.first(stretches.size() - hidden.size());
        }
    }

    // The corner between `before` and `cut`, where it bites into the wood towards another edge, or touches one.
    void patch_neck(const Cut& before, const Cut& cut, const Cut& other, Shape& patches) const {
        const Vec2 corner = cut.from;
        if (std::abs(dot(other.along.left(), corner - other.from)) >= least_width_) return;
        const Vec2 opposite = other.from + other.along * other.nearest_to(corner);
        const Vec2 across = opposite - corner;
        if (across.squared_length() >= slack * slack * least_width_ * least_width_) return;
        if (way_round(cut, corner, other, opposite) <= stub_outline * least_width_) return;
        Vec2 along =
            (before.along + cut.along).length() > touching ? (before.along + cut.along).normalized() : cut.along;
        if (across.length() > touching) {
            along = across.normalized().left();
            // Square to an edge, a corner is the end of a stretch, unless it only just faces another corner.
            const double reach = other.nearest_to(corner);
            const double askew = reach < 2 * touching || reach > other.length - 2 * touching ? -0.02 : 0.02;
            const bool bites = dot(before.along.left(), cut.along) < 0;
            const bool is_nearest =
                dot(across.normalized(), before.along) > askew && dot(across.normalized(), cut.along) < -askew;
            if (!bites || !is_nearest || dot(other.along.left(), across) >= 0) return;
        }
        const Vec2 centre = corner + across * 0.5;
        const Vec2 half = along * ((least_width_ - across.length() / 2) / 2);
        patches.push_back(bar_between(centre - half, centre + half, along, least_width_ + touching));
    }

    WoodIndex index_;
    double least_width_;
};

void fill_pinholes(const Shape& wood, double least_width, Shape& filling) {
    for (const Ring& ring : wood) {
        if (twice_area(ring) >= 0) continue;
        const Extent extent = extent_of(ring);
        if (extent.longer_side() < least_width) filling.emplace_back(ring.rbegin(), ring.rend());
    }
}

// On a crowded model the patches lie many deep, and one union of them all would visit every crossing. Neighbours are
// merged first, until they are so many that few crossings are left between one group and the next.
Shape merged(std::span<Ring> patches, bool parts_by_x = true) {
    constexpr std::size_t few = 24;
    constexpr std::size_t many = 200;
    if (patches.size() <= few) return united(Shape(patches.begin(), patches.end()));
    std::ranges::stable_sort(patches, {}, [&](const Ring& ring) { return parts_by_x ? ring[0].x : ring[0].y; });
    const std::size_t half = patches.size() / 2;
    Shape both = merged(patches.first(half), !parts_by_x);
    std::ranges::move(merged(patches.subspan(half), !parts_by_x), std::back_inserter(both));
    return patches.size() <= many ? united(both) : both;
}

std::size_t count_outlines(const Shape& shape) {
    return static_cast<std::size_t>(
        std::ranges::count_if(shape, [](const Ring& ring) { return twice_area(ring) > 0; }));
}

}  // namespace

Shape drop_small_parts(std::vector<Polygon>& parts, double least) {
    Shape outlines;
    std::erase_if(parts, [&](const Polygon& part) {
        const bool is_small = extent_of(part.outline).longer_side() < least;
        if (is_small) outlines.push_back(part.outline);
        return is_small;
    });
    return outlines;
}

void strengthen(std::vector<std::vector<Polygon>>& layers, double least_width, Alterations& alterations,
                ThreadPool& pool) {
    std::vector<Shape> woods(layers.size());
    Shape gained;
    for (std::size_t layer = layers.size(); layer-- > 1;) {
        Shape& wood = woods[layer] = simplified(united(shape_of(layers[layer]), gained), kink);
        Patches all;
        Shape laid;
        for (int round = 0; round < most_rounds; ++round) {
            Patches found = Survey(wood, least_width).patches(laid);
            fill_pinholes(wood, least_width, found.filling);
            if (found.widening.empty() && found.filling.empty()) break;
            found = {merged(found.widening), merged(found.filling)};
            all.widening.insert(all.widening.end(), found.widening.begin(), found.widening.end());
            all.filling.insert(all.filling.end(), found.filling.begin(), found.filling.end());
            laid = std::move(found.widening);
            laid.insert(laid.end(), found.filling.begin(), found.filling.end());
            wood = simplified(united(wood, laid), kink);
        }
        all = {united(all.widening), united(all.filling)};
        alterations.thickened += count_outlines(all.widening);
        alterations.filled += count_outlines(all.filling);
        if (layer == 1) break;
        all.widening.insert(all.widening.end(), all.filling.begin(), all.filling.end());
        if (!all.widening.empty()) gained = united(gained, all.widening);
    }
    pool.for_each(layers.size() - 1, [&](std::size_t index) { layers[index + 1] = simple_polygons(woods[index + 1]); });
}

}  // namespace cleave::detail::inline laser
