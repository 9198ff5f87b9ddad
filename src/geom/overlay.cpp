#include "geom/overlay.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/groups.hpp"
#include "geom/arrangement.hpp"

namespace cleave::detail::inline geom {
namespace {

// An Arrangement's tolerances suit a whole map, so a smaller shape is enlarged to fill the plane. The factor divides
// the grid of crossings, which makes the way back exact.
class Rescaler {
public:
    explicit Rescaler(std::span<const FixedPoint> points) {
        const auto [west, east] = std::ranges::minmax(points, {}, &FixedPoint::x);
        const auto [south, north] = std::ranges::minmax(points, {}, &FixedPoint::y);
        const std::int64_t extent = std::max(std::int64_t{east.x} - west.x, std::int64_t{north.y} - south.y);
        while (factor_ < 256 && extent * factor_ < std::int64_t{32000} * fixed_one) factor_ *= 2;
        if (factor_ == 1) return;
        centre_ = {west.x + (east.x - west.x) / 2, south.y + (north.y - south.y) / 2};
    }

    [[nodiscard]] FixedPoint enlarged(FixedPoint point) const {
        return {(point.x - centre_.x) * factor_, (point.y - centre_.y) * factor_};
    }
    [[nodiscard]] FixedPoint restored(FixedPoint point) const {
        return {point.x / factor_ + centre_.x, point.y / factor_ + centre_.y};
    }

private:
    FixedPoint centre_;
    Fixed factor_ = 1;
};

using Borders = Groups<CellId, HalfEdgeId>;
using Windings = std::array<int, 2>;

Borders borders_of(const Triangulation& mesh, const Cells& cells) {
    std::vector<Borders::Member> members;
    for (const HalfEdgeId half : mesh.halves()) {
        if (mesh.is_constrained(half)) members.emplace_back(cells.left_of[half], half);
    }
    return {cells.count, members};
}

// Spreads from cell to cell, for as long as enter(half, from, to) says that `to` is new.
template <class Enter>
void flood_cells(CellId start, const Cells& cells, const Borders& borders, Enter enter) {
    std::vector<CellId> front{start};
    while (!front.empty()) {
        const CellId cell = front.back();
        front.pop_back();
        for (const HalfEdgeId half : borders[cell]) {
            const CellId beyond = cells.left_of[twin(half)];
            if (enter(half, number(cell), number(beyond))) front.push_back(beyond);
        }
    }
}

std::vector<bool> cells_kept(BooleanOp operation, const Arrangement& arrangement, const Cells& cells,
                             const Borders& borders) {
    std::vector<std::optional<Windings>> windings(cells.count);
    windings.front() = Windings{};
    std::vector<bool> kept(cells.count);
    flood_cells(CellId{0}, cells, borders, [&](HalfEdgeId half, std::size_t from, std::size_t to) {
        if (windings[to]) return false;
        Windings turns = windings[from].value_or(Windings{});
        arrangement.for_each_along(half,
                                   [&](std::uint32_t operand, bool reversed) { turns[operand] += reversed ? 1 : -1; });
        windings[to] = turns;
        const bool in_first = turns[0] > 0;
        const bool in_second = turns[1] > 0;
        kept[to] = operation == BooleanOp::unite ? in_first || in_second
                                                 : in_first && in_second == (operation == BooleanOp::intersect);
        return true;
    });
    return kept;
}

// Traces the boundary of the kept cells.
class BoundaryWalker {
public:
    BoundaryWalker(const Triangulation& mesh, const Cells& cells, const std::vector<bool>& kept,
                   const Rescaler& rescaler)
        : mesh_(mesh),
          cells_(cells),
          kept_(kept),
          rescaler_(rescaler),
          walked_(mesh.halves().count),
          is_on_path_(mesh.point_count()),
          boundaries_at_(mesh.point_count()) {
        for (const HalfEdgeId half : mesh.halves()) {
            if (mesh.is_constrained(half) && is_kept(half) && !is_kept(twin(half)))
                ++boundaries_at_[number(mesh.origin(half))];
        }
    }

    // Where the walk comes back to a point, the loop that it has made is a ring of its own.
    void walk(HalfEdgeId half, Polygon& part) {
        if (walked_[number(half)]) return;
        const auto visit = [&](PointId point) {
            if (is_on_path_[number(point)]) close_loop(point, part);
            is_on_path_[number(point)] = true;
            path_.push_back(point);
        };
        while (!walked_[number(half)]) {
            walked_[number(half)] = true;
            visit(mesh_.origin(half));
            half = mesh_.next(half);
            while (is_kept(twin(half))) half = mesh_.next(twin(half));
        }
        close_loop(path_.front(), part);
    }

private:
    [[nodiscard]] bool is_kept(HalfEdgeId half) const { return kept_[number(cells_.left_of[half])]; }

    void close_loop(PointId start, Polygon& part) {
        std::size_t first = path_.size() - 1;
        while (path_[first] != start) --first;
        const std::span<const PointId> loop = std::span(path_).subspan(first);
        Ring ring;
        PointId before = loop.back();
        for (std::size_t at = 0; at < loop.size(); ++at) {
            const PointId point = loop[at];
            const PointId after = loop[at + 1 == loop.size() ? 0 : at + 1];
            if (boundaries_at_[number(point)] > 1 ||
                twice_area(mesh_.at(before), mesh_.at(point), mesh_.at(after)) != 0) {
                ring.push_back(rescaler_.restored(mesh_.position(point)));
            }
            is_on_path_[number(point)] = false;
            before = point;
        }
        path_.resize(first);
        if (twice_area(ring) > 0) {
            part.outline = std::move(ring);
        } else {
            part.holes.push_back(std::move(ring));
        }
    }

    const Triangulation& mesh_;
    const Cells& cells_;
    const std::vector<bool>& kept_;
    const Rescaler& rescaler_;
    std::vector<bool> walked_, is_on_path_;
    std::vector<std::uint32_t> boundaries_at_;  // a point where rings touch stays a corner of each
    std::vector<PointId> path_;
};

std::vector<Polygon> parts_kept(BooleanOp operation, const Arrangement& arrangement, const Rescaler& rescaler) {
    const Triangulation& mesh = arrangement.triangulation();
    const Cells cells = find_cells(mesh);
    const Borders borders = borders_of(mesh, cells);
    const std::vector<bool> kept = cells_kept(operation, arrangement, cells, borders);
    BoundaryWalker walker(mesh, cells, kept, rescaler);
    std::vector<Polygon> parts;
    std::vector<bool> waiting = kept;
    for (std::uint32_t cell = 0; cell < cells.count; ++cell) {
        if (!waiting[cell]) continue;
        waiting[cell] = false;
        Polygon& part = parts.emplace_back();
        flood_cells(CellId{cell}, cells, borders, [&](HalfEdgeId half, std::size_t /*from*/, std::size_t to) {
            if (!kept[to]) walker.walk(half, part);
            if (!waiting[to]) return false;
            waiting[to] = false;
            return true;
        });
    }
    return parts;
}

// A long segment that came after thousands that cross it would be cut at each in turn from one end, and points that
// arrive in order take quadratic time.
bool add_longest_first(std::vector<Segment>& segments, Arrangement& arrangement) {
    const auto length = [&](const Segment& segment) {
        return units_between(arrangement.triangulation().at(segment.from), arrangement.triangulation().at(segment.to));
    };
    double total = 0, longest = 0;
    for (const Segment& segment : segments) {
        total += length(segment);
        longest = std::max(longest, length(segment));
    }
    const double very_long = 100 * total / static_cast<double>(segments.size());
    if (longest <= very_long) return arrangement.add(segments);
    const auto rest =
        std::ranges::stable_partition(segments, [&](const Segment& it) { return length(it) > very_long; });
    return arrangement.add({segments.begin(), rest.begin()}) && arrangement.add(rest);
}

}  // namespace

std::optional<std::vector<Polygon>> overlay(BooleanOp operation, std::span<const Ring> first,
                                            std::span<const Ring> second) {
    const std::array operands{first, second};
    std::vector<FixedPoint> points;
    for (const std::span<const Ring> rings : operands) {
        for (const Ring& ring : rings) points.insert(points.end(), ring.begin(), ring.end());
    }
    if (points.empty()) return std::vector<Polygon>{};
    const Rescaler rescaler(points);
    for (FixedPoint& point : points) point = rescaler.enlarged(point);

    Arrangement arrangement(points);
    const Triangulation& mesh = arrangement.triangulation();
    std::vector<Segment> segments;
    segments.reserve(points.size());
    for (std::uint32_t operand = 0; operand < operands.size(); ++operand) {
        for (const Ring& ring : operands[operand]) {
            const std::size_t start = segments.size();
            for (std::size_t corner = 0; corner < ring.size(); ++corner) {
                segments.push_back(
                    {mesh.id_of_input(start + corner), mesh.id_of_input(start + (corner + 1) % ring.size()), operand});
            }
        }
    }
    if (!add_longest_first(segments, arrangement)) return std::nullopt;
    return parts_kept(operation, arrangement, rescaler);
}

}  // namespace cleave::detail::inline geom
