// First-fit decreasing, with bottom-left placement. Shapes and sheets are rasterised into narrow columns, each a list
// of spans (a semi-discrete representation), so a position that fails tells how far up the next candidate is.
#include "laser/sheets/nesting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {
namespace {

constexpr Fixed min_column_width = fixed_one / 2;
constexpr Fixed max_columns = 1600;
// A sheet on which this many shapes in a row did not fit is skipped until the shapes are a fifth smaller, so that the
// time does not grow as shapes times sheets.
constexpr unsigned max_failures = 12;

struct Span {
    Fixed low = 0, high = 0;
    [[nodiscard]] Fixed length() const { return high - low; }
};

struct Run {
    std::size_t column = 0;
    Span span;
};

// A rotated shape, grown by half the gap. Footprints that do not overlap are a whole gap apart.
struct Footprint {
    Placement to_origin;    // takes the shape's box to the origin
    FixedPoint size;        // of that box
    std::vector<Run> runs;  // longest first, as those fail soonest
    std::int64_t area = 0;  // the sum of their lengths

    [[nodiscard]] std::int64_t box_area() const { return std::int64_t{size.x} * size.y; }
};

class ColumnRasteriser {
public:
    ColumnRasteriser(Fixed width, Fixed column_width, Fixed padding)
        : column_width_(column_width),
          padding_(padding),
          spans_(column(width + 2.0 * padding) + 1),
          crossings_(spans_.size()) {}

    // The shape's box starts at the origin, and the first column `padding` to the left of that.
    void add_edge(FixedPoint from, FixedPoint to) {
        if (from.x > to.x) std::swap(from, to);
        const double slope = from.x == to.x ? 0 : static_cast<double>(to.y - from.y) / (to.x - from.x);
        const auto y_at = [&](double x) { return x >= to.x ? to.y : from.y + slope * std::max(x - from.x, 0.0); };
        for (std::size_t at = column(from.x); at <= column(to.x + 2 * padding_); ++at) {
            const double left = static_cast<double>(at) * column_width_ - padding_;
            const double first = left - padding_ <= from.x ? from.y : y_at(left - padding_);
            const double last = y_at(left + column_width_ + padding_);
            spans_[at].push_back({static_cast<Fixed>(std::min(first, last)),
                                  static_cast<Fixed>(std::max(first, last) + 2 * padding_ + 1)});
            const double middle = left + column_width_ / 2;
            if (from.x <= middle && middle < to.x)
                crossings_[at].push_back(static_cast<Fixed>(y_at(middle) + padding_));
        }
    }

    std::vector<Run> runs() && {
        std::vector<Run> runs;
        for (std::size_t at = 0; at < spans_.size(); ++at) {
            std::vector<Fixed>& crossings = crossings_[at];
            std::ranges::sort(crossings);
            for (std::size_t pair = 1; pair < crossings.size(); pair += 2) {
                spans_[at].push_back({crossings[pair - 1], crossings[pair]});
            }
            std::ranges::sort(spans_[at], {}, &Span::low);
            for (const Span span : spans_[at]) {
                if (runs.empty() || runs.back().column != at || runs.back().span.high < span.low) {
                    runs.push_back({at, span});
                }
                runs.back().span.high = std::max(runs.back().span.high, span.high);
            }
        }
        return runs;
    }

private:
    [[nodiscard]] std::size_t column(double x) const { return static_cast<std::size_t>(x / column_width_); }

    double column_width_, padding_;
    std::vector<std::vector<Span>> spans_;       // near an edge
    std::vector<std::vector<Fixed>> crossings_;  // of each column's middle line
};

std::vector<Footprint> footprints(const Shape& shape, const UsableArea& usable, Fixed column_width) {
    const BoundingBox bbox = bounding_box(shape);
    std::vector<Footprint> found;
    for (unsigned turns = 0; turns < 4; turns += usable.keep_grain ? 2 : 1) {
        const Placement turn{.turns = turns};
        const FixedPoint a = turn(to_fixed(bbox.low));
        const FixedPoint b = turn(to_fixed(bbox.high));
        const FixedPoint low{std::min(a.x, b.x), std::min(a.y, b.y)};
        Footprint footprint{.to_origin = {.turns = turns, .shift = {-low.x, -low.y}},
                            .size = {std::max(a.x, b.x) - low.x, std::max(a.y, b.y) - low.y}};
        if (footprint.size.x > usable.size.x || footprint.size.y > usable.size.y) continue;
        ColumnRasteriser rasteriser(footprint.size.x, column_width, (usable.gap + 1) / 2);
        for (const Ring& ring : shape) {
            FixedPoint from = footprint.to_origin(ring.back());
            for (const FixedPoint corner : ring) {
                const FixedPoint to = footprint.to_origin(corner);
                rasteriser.add_edge(std::exchange(from, to), to);
            }
        }
        footprint.runs = std::move(rasteriser).runs();
        std::ranges::stable_sort(footprint.runs, {}, [](const Run& run) { return -run.span.length(); });
        for (const Run& run : footprint.runs) footprint.area += run.span.length();
        found.push_back(std::move(footprint));
    }
    return found;
}

struct Fit {
    const Footprint* footprint = nullptr;
    std::size_t column = 0;
    FixedPoint at;

    [[nodiscard]] Fixed right() const { return at.x + footprint->size.x; }
};

// Where the search of a crowded sheet begins. The columns that several shapes in a row have skipped are not tried
// again until the shapes are a fifth smaller, so that the time does not grow as the square of the shapes on a sheet.
class SearchStart {
public:
    [[nodiscard]] std::size_t column_for(std::int64_t area) const { return is_smaller(area) ? 0 : column_; }

    void record(std::int64_t area, std::size_t column) {
        constexpr unsigned min_shapes = 200;
        if (++shapes_ < min_shapes) return;
        if (is_smaller(area)) {
            column_ = streak_ = 0;
            area_ = area;
        }
        leftmost_ = streak_ == 0 ? column : std::min(leftmost_, column);
        streak_ = (streak_ + 1) % max_failures;
        if (streak_ == 0) column_ = leftmost_;
    }

private:
    [[nodiscard]] bool is_smaller(std::int64_t area) const { return area <= area_ / 5 * 4; }

    std::int64_t area_ = std::numeric_limits<std::int64_t>::max();
    std::size_t column_ = 0, leftmost_ = 0;
    unsigned shapes_ = 0, streak_ = 0;
};

// What is still free of one sheet.
class FreeSpace {
public:
    FreeSpace(const UsableArea& usable, Fixed column_width) : size_(usable.size), column_width_(column_width) {
        const Span whole{0, usable.size.y + usable.gap + 4};
        free_.assign(static_cast<std::size_t>((usable.size.x + usable.gap + 1) / column_width) + 1, {whole});
        longest_.assign(free_.size(), whole.length());
        area_ = static_cast<std::int64_t>(free_.size()) * whole.length();
    }

    std::optional<Fit> find(std::span<const Footprint> rotations) {
        const std::int64_t area = rotations.front().area;
        if (failures_ >= max_failures && area > failed_area_ / 5 * 4) return std::nullopt;
        std::optional<Fit> best;
        for (const Footprint& footprint : rotations) {
            if (const std::optional<Fit> fit = leftmost(footprint, best ? best->right() - 1 : size_.x)) best = fit;
        }
        failures_ = best ? 0 : failures_ % max_failures + 1;
        failed_area_ = area;
        return best;
    }

    void take(const Fit& fit) {
        for (const Run& run : fit.footprint->runs) {
            std::vector<Span>& spans = free_[fit.column + run.column];
            const Span taken{run.span.low + fit.at.y, run.span.high + fit.at.y};
            const auto around = std::ranges::lower_bound(spans, taken.high, {}, &Span::high);
            const Span below{std::exchange(around->low, taken.high), taken.low};
            if (below.length() > 0) spans.insert(around, below);
            longest_[fit.column + run.column] = std::ranges::max(spans, {}, &Span::length).length();
        }
        area_ -= fit.footprint->area;
        search_start_.record(fit.footprint->box_area(), fit.column);
    }

private:
    static constexpr Fixed no_fit = std::numeric_limits<Fixed>::max();

    [[nodiscard]] std::optional<Fit> leftmost(const Footprint& footprint, Fixed right) const {
        if (footprint.area > area_) return std::nullopt;
        std::size_t last_failed = 0;
        std::size_t column = search_start_.column_for(footprint.box_area());
        for (Fixed x = static_cast<Fixed>(column) * column_width_; x + footprint.size.x <= right;
             x += column_width_, ++column) {
            const Fixed y = lowest(footprint, column, last_failed);
            if (y != no_fit) return Fit{&footprint, column, {x, y}};
        }
        return std::nullopt;
    }

    // Cycles through the runs until all fit at one height, starting with `last_failed`, which is likely to fail again.
    [[nodiscard]] Fixed lowest(const Footprint& footprint, std::size_t column, std::size_t& last_failed) const {
        const std::size_t count = footprint.runs.size();
        Fixed y = 0;
        for (std::size_t passed = 0, at = last_failed; passed < count; at = at + 1 == count ? 0 : at + 1) {
            const Fixed raised = lowest_for(footprint.runs[at], column, y);
            if (raised > size_.y - footprint.size.y) {
                last_failed = at;
                return no_fit;
            }
            passed = raised == y ? passed + 1 : 1;
            y = raised;
        }
        return y;
    }

    [[nodiscard]] Fixed lowest_for(const Run& run, std::size_t column, Fixed y) const {
        if (longest_[column + run.column] < run.span.length()) return no_fit;
        const std::vector<Span>& spans = free_[column + run.column];
        const auto first = std::ranges::lower_bound(spans, y + run.span.high, {}, &Span::high);
        for (const Span span : std::span(first, spans.end())) {
            const Fixed raised = std::max(y, span.low - run.span.low);
            if (raised + run.span.high <= span.high) return raised;
        }
        return no_fit;
    }

    FixedPoint size_;
    Fixed column_width_;
    std::vector<std::vector<Span>> free_;  // for each column, from the bottom up
    std::vector<Fixed> longest_;
    std::int64_t area_ = 0, failed_area_ = 0;
    unsigned failures_ = 0;
    SearchStart search_start_;
};

Placement place(std::span<const Footprint> rotations, std::vector<FreeSpace>& sheets, const UsableArea& usable,
                Fixed column_width) {
    for (std::size_t sheet = 0; sheet < max_sheets; ++sheet) {
        if (sheet == sheets.size()) sheets.emplace_back(usable, column_width);
        const std::optional<Fit> fit = sheets[sheet].find(rotations);
        if (!fit) continue;
        sheets[sheet].take(*fit);
        const Placement& moved = fit->footprint->to_origin;
        return {sheet, moved.turns, {moved.shift.x + fit->at.x, moved.shift.y + fit->at.y}};
    }
    throw too_many_sheets();
}

}  // namespace

Error too_many_sheets() {
    return Error(fmt::format("the model needs more than {} sheets", max_sheets));
}

bool UsableArea::fits(const Shape& shape) const {
    const FixedPoint box = to_fixed(bounding_box(shape).size());
    return (box.x <= size.x && box.y <= size.y) || (!keep_grain && box.y <= size.x && box.x <= size.y);
}

std::vector<Placement> nest(std::span<const Shape> shapes, const UsableArea& usable, ThreadPool& pool) {
    const Fixed column_width = std::max(min_column_width, usable.size.x / max_columns);
    // By their boxes, so that a part with a hole is placed before those that could go in it.
    std::vector<std::pair<double, std::size_t>> order;
    for (const Shape& shape : shapes) {
        if (!usable.fits(shape)) throw Error("a part is larger than the sheet");
        const Vec2 box = bounding_box(shape).size();
        order.emplace_back(-box.x * box.y, order.size());
    }
    std::ranges::sort(order);

    constexpr std::size_t batch = 256;  // bounds the memory that footprints take
    std::vector<Placement> placements(shapes.size());
    std::vector<FreeSpace> sheets;
    for (std::size_t first = 0; first < order.size(); first += batch) {
        std::vector<std::vector<Footprint>> rotations(std::min(batch, order.size() - first));
        pool.for_each(rotations.size(), [&](std::size_t at) {
            rotations[at] = footprints(shapes[order[first + at].second], usable, column_width);
        });
        for (std::size_t at = 0; at < rotations.size(); ++at) {
            placements[order[first + at].second] = place(rotations[at], sheets, usable, column_width);
        }
    }
    return placements;
}

}  // namespace cleave::detail::inline laser
