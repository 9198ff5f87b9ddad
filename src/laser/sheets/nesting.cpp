// First fit, largest first, as far to the left as will go. Shapes and sheets are cut into narrow columns, each a list
// of spans, so a place that fails says how far up the next one worth trying is.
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

constexpr Fixed finest_column = fixed_one / 2;
constexpr Fixed most_columns = 1600;
// A sheet that has refused this many shapes in a row is left alone until the shapes are a fifth smaller, so that the
// time does not grow as shapes times sheets.
constexpr unsigned patience = 12;

struct Span {
    Fixed low = 0, high = 0;
    [[nodiscard]] Fixed length() const { return high - low; }
};

struct Run {
    std::size_t column = 0;
    Span span;
};

// All that is within half the gap of a turned shape. Footprints that do not overlap are a whole gap apart.
struct Footprint {
    Placement to_origin;    // takes the shape's box to the origin
    FixedPoint size;        // of that box
    std::vector<Run> runs;  // longest first, as those fail soonest
    std::int64_t area = 0;  // the sum of their lengths

    [[nodiscard]] std::int64_t box_area() const { return std::int64_t{size.x} * size.y; }
};

class Tracer {
public:
    Tracer(Fixed width, Fixed step, Fixed reach)
        : step_(step), reach_(reach), spans_(column(width + 2.0 * reach) + 1), crossings_(spans_.size()) {}

    // The shape's box starts at the origin, and the first column `reach` to the left of that.
    void add_edge(FixedPoint from, FixedPoint to) {
        if (from.x > to.x) std::swap(from, to);
        const double slope = from.x == to.x ? 0 : static_cast<double>(to.y - from.y) / (to.x - from.x);
        const auto y_at = [&](double x) { return x >= to.x ? to.y : from.y + slope * std::max(x - from.x, 0.0); };
        for (std::size_t at = column(from.x); at <= column(to.x + 2 * reach_); ++at) {
            const double left = static_cast<double>(at) * step_ - reach_;
            const double first = left - reach_ <= from.x ? from.y : y_at(left - reach_);
            const double last = y_at(left + step_ + reach_);
            spans_[at].push_back({static_cast<Fixed>(std::min(first, last)),
                                  static_cast<Fixed>(std::max(first, last) + 2 * reach_ + 1)});
            const double middle = left + step_ / 2;
            if (from.x <= middle && middle < to.x) crossings_[at].push_back(static_cast<Fixed>(y_at(middle) + reach_));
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
    [[nodiscard]] std::size_t column(double x) const { return static_cast<std::size_t>(x / step_); }

    double step_, reach_;
    std::vector<std::vector<Span>> spans_;       // near an edge
    std::vector<std::vector<Fixed>> crossings_;  // of each column's middle line
};

std::vector<Footprint> footprints(const Shape& shape, const Bed& bed, Fixed step) {
    const Extent extent = extent_of(shape);
    std::vector<Footprint> found;
    for (unsigned turns = 0; turns < 4; turns += bed.keep_grain ? 2 : 1) {
        const Placement turn{.turns = turns};
        const FixedPoint a = turn(to_fixed(extent.low));
        const FixedPoint b = turn(to_fixed(extent.high));
        const FixedPoint low{std::min(a.x, b.x), std::min(a.y, b.y)};
        Footprint print{.to_origin = {.turns = turns, .shift = {-low.x, -low.y}},
                        .size = {std::max(a.x, b.x) - low.x, std::max(a.y, b.y) - low.y}};
        if (print.size.x > bed.size.x || print.size.y > bed.size.y) continue;
        Tracer tracer(print.size.x, step, (bed.gap + 1) / 2);
        for (const Ring& ring : shape) {
            FixedPoint from = print.to_origin(ring.back());
            for (const FixedPoint corner : ring) {
                const FixedPoint to = print.to_origin(corner);
                tracer.add_edge(std::exchange(from, to), to);
            }
        }
        print.runs = std::move(tracer).runs();
        std::ranges::stable_sort(print.runs, {}, [](const Run& run) { return -run.span.length(); });
        for (const Run& run : print.runs) print.area += run.span.length();
        found.push_back(std::move(print));
    }
    return found;
}

struct Spot {
    const Footprint* print = nullptr;
    std::size_t column = 0;
    FixedPoint at;

    [[nodiscard]] Fixed right() const { return at.x + print->size.x; }
};

// Where the search of a crowded sheet begins. The columns that a whole run of shapes has passed over are not tried
// again until the shapes are a fifth smaller, so that the time does not grow as the square of the shapes on a sheet.
class Frontier {
public:
    [[nodiscard]] std::size_t column_for(std::int64_t area) const { return is_smaller(area) ? 0 : column_; }

    void note(std::int64_t area, std::size_t column) {
        constexpr unsigned crowd = 200;
        if (++shapes_ < crowd) return;
        if (is_smaller(area)) {
            column_ = run_ = 0;
            area_ = area;
        }
        leftmost_ = run_ == 0 ? column : std::min(leftmost_, column);
        run_ = (run_ + 1) % patience;
        if (run_ == 0) column_ = leftmost_;
    }

private:
    [[nodiscard]] bool is_smaller(std::int64_t area) const { return area <= area_ / 5 * 4; }

    std::int64_t area_ = std::numeric_limits<std::int64_t>::max();
    std::size_t column_ = 0, leftmost_ = 0;
    unsigned shapes_ = 0, run_ = 0;
};

// What is still free of one sheet.
class Stock {
public:
    Stock(const Bed& bed, Fixed step) : size_(bed.size), step_(step) {
        const Span whole{0, bed.size.y + bed.gap + 4};
        free_.assign(static_cast<std::size_t>((bed.size.x + bed.gap + 1) / step) + 1, {whole});
        longest_.assign(free_.size(), whole.length());
        area_ = static_cast<std::int64_t>(free_.size()) * whole.length();
    }

    std::optional<Spot> find(std::span<const Footprint> prints) {
        const std::int64_t area = prints.front().area;
        if (refusals_ >= patience && area > refused_area_ / 5 * 4) return std::nullopt;
        std::optional<Spot> best;
        for (const Footprint& print : prints) {
            if (const std::optional<Spot> spot = leftmost(print, best ? best->right() - 1 : size_.x)) best = spot;
        }
        refusals_ = best ? 0 : refusals_ % patience + 1;
        refused_area_ = area;
        return best;
    }

    void take(const Spot& spot) {
        for (const Run& run : spot.print->runs) {
            std::vector<Span>& spans = free_[spot.column + run.column];
            const Span taken{run.span.low + spot.at.y, run.span.high + spot.at.y};
            const auto around = std::ranges::lower_bound(spans, taken.high, {}, &Span::high);
            const Span below{std::exchange(around->low, taken.high), taken.low};
            if (below.length() > 0) spans.insert(around, below);
            longest_[spot.column + run.column] = std::ranges::max(spans, {}, &Span::length).length();
        }
        area_ -= spot.print->area;
        frontier_.note(spot.print->box_area(), spot.column);
    }

private:
    static constexpr Fixed nowhere = std::numeric_limits<Fixed>::max();

    [[nodiscard]] std::optional<Spot> leftmost(const Footprint& print, Fixed right) const {
        if (print.area > area_) return std::nullopt;
        std::size_t hardest = 0;
        std::size_t column = frontier_.column_for(print.box_area());
        for (Fixed x = static_cast<Fixed>(column) * step_; x + print.size.x <= right; x += step_, ++column) {
            const Fixed y = lowest(print, column, hardest);
            if (y != nowhere) return Spot{&print, column, {x, y}};
        }
        return std::nullopt;
    }

    // Goes round the runs until all agree. `hardest` is the one that failed last, and is likely to fail again.
    [[nodiscard]] Fixed lowest(const Footprint& print, std::size_t column, std::size_t& hardest) const {
        const std::size_t count = print.runs.size();
        Fixed y = 0;
        for (std::size_t agreed = 0, at = hardest; agreed < count; at = at + 1 == count ? 0 : at + 1) {
            const Fixed raised = lowest_for(print.runs[at], column, y);
            if (raised > size_.y - print.size.y) {
                hardest = at;
                return nowhere;
            }
            agreed = raised == y ? agreed + 1 : 1;
            y = raised;
        }
        return y;
    }

    [[nodiscard]] Fixed lowest_for(const Run& run, std::size_t column, Fixed y) const {
        if (longest_[column + run.column] < run.span.length()) return nowhere;
        const std::vector<Span>& spans = free_[column + run.column];
        const auto first = std::ranges::lower_bound(spans, y + run.span.high, {}, &Span::high);
        for (const Span span : std::span(first, spans.end())) {
            const Fixed raised = std::max(y, span.low - run.span.low);
            if (raised + run.span.high <= span.high) return raised;
        }
        return nowhere;
    }

    FixedPoint size_;
    Fixed step_;
    std::vector<std::vector<Span>> free_;  // for each column, from the bottom up
    std::vector<Fixed> longest_;
    std::int64_t area_ = 0, refused_area_ = 0;
    unsigned refusals_ = 0;
    Frontier frontier_;
};

Placement place(std::span<const Footprint> prints, std::vector<Stock>& sheets, const Bed& bed, Fixed step) {
    for (std::size_t sheet = 0; sheet < most_sheets; ++sheet) {
        if (sheet == sheets.size()) sheets.emplace_back(bed, step);
        const std::optional<Spot> spot = sheets[sheet].find(prints);
        if (!spot) continue;
        sheets[sheet].take(*spot);
        const Placement& moved = spot->print->to_origin;
        return {sheet, moved.turns, {moved.shift.x + spot->at.x, moved.shift.y + spot->at.y}};
    }
    throw Error(fmt::format("the model needs more than {} sheets", most_sheets));
}

}  // namespace

bool Bed::holds(const Shape& shape) const {
    const FixedPoint box = to_fixed(extent_of(shape).size());
    return (box.x <= size.x && box.y <= size.y) || (!keep_grain && box.y <= size.x && box.x <= size.y);
}

std::vector<Placement> nest(std::span<const Shape> shapes, const Bed& bed, ThreadPool& pool) {
    const Fixed step = std::max(finest_column, bed.size.x / most_columns);
    // By their boxes, so that a frame is there before what could lie in it.
    std::vector<std::pair<double, std::size_t>> order;
    for (const Shape& shape : shapes) {
        if (!bed.holds(shape)) throw Error("a part is larger than the sheet");
        const Vec2 box = extent_of(shape).size();
        order.emplace_back(-box.x * box.y, order.size());
    }
    std::ranges::sort(order);

    constexpr std::size_t batch = 256;  // bounds the memory that footprints take
    std::vector<Placement> placements(shapes.size());
    std::vector<Stock> sheets;
    for (std::size_t first = 0; first < order.size(); first += batch) {
        std::vector<std::vector<Footprint>> prints(std::min(batch, order.size() - first));
        pool.for_each(prints.size(),
                      [&](std::size_t at) { prints[at] = footprints(shapes[order[first + at].second], bed, step); });
        for (std::size_t at = 0; at < prints.size(); ++at) {
            placements[order[first + at].second] = place(prints[at], sheets, bed, step);
        }
    }
    return placements;
}

}  // namespace cleave::detail::inline laser
