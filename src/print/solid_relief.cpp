#include "print/solid_relief.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/groups.hpp"
#include "geom/arrangement.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr Fixed one_step = fixed_one / steps_per_mm;

FixedPoint on_grid(FixedPoint point) {
    const auto round = [](Fixed value) { return (value + one_step / 2) & ~(one_step - 1); };
    return {round(point.x), round(point.y)};
}

// The tops and slabs that lie over a cell, in order. A slab's number follows those of all the tops.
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
    const Triangulation& plan = arrangement.triangulation();
    std::vector<Segment> segments;
    for (std::uint32_t index = 0; index < outlines.covers.size(); ++index) {
        const std::size_t first = std::size_t{2} * index;
        segments.push_back({plan.id_of_input(first), plan.id_of_input(first + 1), index});
    }
    if (!arrangement.add(segments)) throw Error("it has too much detail for a model of this width");
    return arrangement;
}

Table<CellId, Covers> find_covers(const Arrangement& arrangement, const Cells& cells, const Outlines& outlines) {
    std::vector<Groups<CellId, HalfEdgeId>::Member> pinned;
    for (const HalfEdgeId half : arrangement.triangulation().halves()) {
        if (arrangement.triangulation().is_constrained(half)) pinned.emplace_back(cells.left_of[half], half);
    }
    const Groups<CellId, HalfEdgeId> rims(cells.count, pinned);

    Table<CellId, Covers> covers{std::vector<Covers>(cells.count)};
    covers[CellId{0}] = {number(TopId::air)};
    for (std::vector<CellId> waiting{CellId{0}}; !waiting.empty();) {
        const CellId cell = waiting.back();
        waiting.pop_back();
        for (const HalfEdgeId half : rims[cell]) {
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

// Says which top each cell shows.
class Stacker {
public:
    Stacker(Table<TopId, Top>& tops, std::span<const SolidSlab> slabs, const Table<CellId, Covers>& cells)
        : tops_(tops), slabs_(slabs), first_slab_(tops.size()) {
        constexpr double unmet = std::numeric_limits<double>::infinity();
        std::vector<double> heights(slabs.size(), unmet);
        for (const Covers& covers : cells) {
            const double ground = tops[ground_of(covers)].low;
            for (const std::uint32_t cover : slabs_of(covers)) {
                double& height = heights[cover - first_slab_];
                if (ground >= slabs[cover - first_slab_].height) height = std::min(height, ground);
            }
        }
        std::map<Top, TopId> known;
        for (const TopId id : tops.ids()) {
            if (id > TopId::plate) known.emplace(tops[id], id);
        }
        for (std::size_t index = 0; index < slabs.size(); ++index) {
            const bool rises = slabs[index].rule == SolidSlab::Rule::buttress && heights[index] != unmet;
            const Top top = Top::level(rises ? heights[index] : slabs[index].height);
            const auto [entry, is_new] = known.emplace(top, TopId{tops.size()});
            if (is_new) tops.add(top);
            slab_tops_.push_back(entry->second);
        }
    }

    [[nodiscard]] TopId shown(const Covers& covers, FixedPoint inside) const {
        const TopId ground = ground_of(covers);
        TopId best = ground;
        for (const std::uint32_t cover : slabs_of(covers)) {
            const SolidSlab::Rule rule = slabs_[cover - first_slab_].rule;
            const TopId top = slab_tops_[cover - first_slab_];
            if (ground == TopId::air || (rule == SolidSlab::Rule::on_plate && ground != TopId::plate)) continue;
            if (rule == SolidSlab::Rule::replace || tops_[top].low > tops_[best].height(inside)) best = top;
        }
        return best;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> slabs_of(const Covers& covers) const {
        return {std::ranges::lower_bound(covers, first_slab_), covers.end()};
    }
    // Only a sliver that rounding has turned over has more than one to choose from.
    [[nodiscard]] TopId ground_of(const Covers& covers) const {
        return TopId{covers[covers.size() - slabs_of(covers).size() - 1]};
    }

    const Table<TopId, Top>& tops_;
    std::span<const SolidSlab> slabs_;
    std::uint32_t first_slab_;
    std::vector<TopId> slab_tops_;
};

FixedPoint centre(const Triangulation& plan, HalfEdgeId half) {
    const WidePoint a = plan.at(plan.origin(half));
    const WidePoint b = plan.at(plan.head(half));
    const WidePoint c = plan.at(plan.head(plan.next(half)));
    return {static_cast<Fixed>((a.x + b.x + c.x) / 3), static_cast<Fixed>((a.y + b.y + c.y) / 3)};
}

// Going round a point, the ground must rise once and fall once: else four faces share a piece of its upright edge.
// Returns the half with the highest triangle there if it does not.
std::optional<HalfEdgeId> pinched_peak(const Relief& relief, HalfEdgeId first) {
    const PointId point = relief.plan.origin(first);
    HalfEdgeId peak = first;
    int first_way = 0, way = 0, reversals = 0;
    HalfEdgeId half = first;
    do {
        const Steps here = relief.height(half, point);
        if (here > relief.height(peak, point)) peak = half;
        half = relief.turn(half);
        const Steps rise = relief.height(half, point) - here;
        if (rise == 0) continue;
        const int new_way = rise > 0 ? 1 : -1;
        if (way == 0) first_way = new_way;
        if (way == -new_way) ++reversals;
        way = new_way;
    } while (half != first);
    if (way != first_way) ++reversals;
    return reversals > 2 ? std::optional(peak) : std::nullopt;
}

std::vector<HalfEdgeId> find_pinches(const Relief& relief) {
    std::vector<bool> seen(relief.plan.point_count());
    std::vector<HalfEdgeId> peaks;
    for (const HalfEdgeId half : relief.plan.halves()) {
        const std::uint32_t point = number(relief.plan.origin(half));
        if (relief.left_of[half] == relief.left_of[twin(half)] || seen[point]) continue;
        seen[point] = true;
        if (const auto peak = pinched_peak(relief, half)) peaks.push_back(*peak);
    }
    return peaks;
}

// Where the higher side of a border changes.
std::vector<FixedPoint> find_crossings(const Relief& relief) {
    const Triangulation& plan = relief.plan;
    std::vector<FixedPoint> crossings;
    for (const HalfEdgeId half : plan.halves()) {
        if (relief.left_of[half] == relief.left_of[twin(half)]) continue;
        const auto drop = [&](PointId at) { return relief.height(half, at) - relief.height(twin(half), at); };
        const double first = drop(plan.origin(half));
        const double last = drop(plan.head(half));
        if (twin(half) < half || first * last >= 0) continue;
        const FixedPoint from = plan.position(plan.origin(half));
        const FixedPoint to = plan.position(plan.head(half));
        const double share = first / (first - last);
        crossings.push_back({from.x + static_cast<Fixed>(share * (to.x - from.x)),
                             from.y + static_cast<Fixed>(share * (to.y - from.y))});
    }
    return crossings;
}

// Far finer than a nozzle, and far coarser than rounding.
SolidSlab bridge(const Relief& relief, HalfEdgeId peak, Fixed reach) {
    const PointId point = relief.plan.origin(peak);
    const auto [x, y] = relief.plan.position(point);
    return {.shape = {{{x - reach, y - reach}, {x + reach, y - reach}, {x + reach, y + reach}, {x - reach, y + reach}}},
            .height = static_cast<double>(relief.height(peak, point)) / steps_per_mm,
            .rule = SolidSlab::Rule::replace};
}

// The last resort, for detail finer than a bridge. Tops only rise, to heights that exist, so repeating it ends.
void level_round(Relief& relief, HalfEdgeId first) {
    double height = 0;
    std::vector<HalfEdgeId> spokes;
    for (HalfEdgeId half = first; spokes.empty() || half != first; half = relief.turn(half)) {
        spokes.push_back(half);
        height = std::max(height, relief.tops[relief.left_of[half]].high);
    }
    const TopId top = relief.tops.add(Top::level(height));
    for (const HalfEdgeId half : spokes) {
        if (relief.left_of[half] == TopId::air) continue;
        for (const HalfEdgeId side : {half, relief.plan.next(half), relief.plan.next(relief.plan.next(half))}) {
            relief.left_of[side] = top;
        }
    }
}

}  // namespace

Steps Relief::height(HalfEdgeId half, PointId corner) const {
    return static_cast<Steps>(std::lrint(tops[left_of[half]].height(plan.position(corner)) * steps_per_mm));
}

std::vector<TopBorder> Relief::borders() const {
    std::vector<TopBorder> found;
    for (const HalfEdgeId half : plan.halves()) {
        if (left_of[half] <= left_of[twin(half)]) continue;
        found.push_back(
            {plan.position(plan.origin(half)), plan.position(plan.head(half)), left_of[half], left_of[twin(half)]});
    }
    return found;
}

Relief make_relief(Table<TopId, Top> tops, std::span<const TopBorder> borders, std::span<const SolidSlab> slabs,
                   std::span<const FixedPoint> cuts) {
    Outlines outlines;
    for (const TopBorder& border : borders) {
        outlines.add(border.from, border.to, number(border.left), number(border.right));
    }
    for (std::uint32_t index = 0; index < slabs.size(); ++index) {
        for (const Ring& ring : slabs[index].shape) {
            for (std::size_t corner = 0; corner < ring.size(); ++corner) {
                outlines.add(ring[corner], ring[(corner + 1) % ring.size()], tops.size() + index);
            }
        }
    }
    Arrangement arrangement = arrange(outlines, cuts);
    const Cells cells = find_cells(arrangement.triangulation());
    const Table<CellId, Covers> covers = find_covers(arrangement, cells, outlines);
    const Stacker stacker(tops, slabs, covers);

    Relief relief{.plan = std::move(arrangement).take_triangulation()};
    Table<CellId, OptionalId<TopId>> shown{std::vector<OptionalId<TopId>>(cells.count)};
    for (const HalfEdgeId half : relief.plan.halves()) {
        const CellId cell = cells.left_of[half];
        if (!shown[cell]) shown[cell] = stacker.shown(covers[cell], centre(relief.plan, half));
        relief.left_of.add(*shown[cell]);
    }
    relief.tops = std::move(tops);
    return relief;
}

Shape shape_above(const Relief& relief, double height) {
    const Triangulation& plan = relief.plan;
    const auto is_high = [&](HalfEdgeId half) { return relief.tops[relief.left_of[half]].low >= height; };
    std::vector<bool> walked(plan.halves().count);
    Shape shape;
    for (const HalfEdgeId first : plan.halves()) {
        if (!is_high(first) || is_high(twin(first)) || walked[number(first)]) continue;
        Ring& ring = shape.emplace_back();
        for (HalfEdgeId half = first; !walked[number(half)];) {
            walked[number(half)] = true;
            ring.push_back(plan.position(plan.origin(half)));
            half = plan.next(half);
            while (is_high(twin(half))) half = relief.turn(half);
        }
    }
    // Rounding leaves kinks of a step or so, which an offset would magnify.
    return simplified(shape, 2 * one_step);
}

Relief without_pinches(Relief relief) {
    // The first round is always made, for it also drops the corners of all that is buried.
    constexpr std::array reaches = {8, 13, 21, 34};
    for (const int reach : reaches) {
        std::vector<SolidSlab> bridges;
        for (const HalfEdgeId peak : find_pinches(relief)) bridges.push_back(bridge(relief, peak, reach * one_step));
        if (bridges.empty() && reach != reaches.front()) return relief;
        relief = make_relief(relief.tops, relief.borders(), bridges, find_crossings(relief));
    }
    for (auto peaks = find_pinches(relief); !peaks.empty(); peaks = find_pinches(relief)) {
        for (const HalfEdgeId peak : peaks) level_round(relief, peak);
    }
    return relief;
}

}  // namespace cleave::detail::inline print
