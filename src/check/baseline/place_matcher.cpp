#include "check/baseline/place_matcher.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/progress.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline check {
namespace {

// Views are sampled on a grid, and the worst of a room moves when the tree does.
constexpr double max_view_shift = 256;
// Far above the error of the arithmetic, and below any length that a mapper means.
constexpr double length_slack = 1.0 / 64;
// A split of a slanted line is rounded to whole units, which moves it by up to 0.71.
constexpr double split_rounding = 1;

// In bits of 16.16 numbers: from 16 units to twice the width of any map.
constexpr int least_cell_bits = 20, most_cell_bits = 33;
constexpr std::int64_t cell_margin = 2 * std::int64_t{fixed_one};

bool is_stretch(const Place& place) {
    return place.shape == Place::Shape::line || place.shape == Place::Shape::side;
}

Vec2 place_vector(const Place& place) {
    return to_units(place.to) - to_units(place.from);
}

// Whether the shorter lies along the longer. A level or upright line is split exactly, and its neighbour may be one
// unit away.
bool are_collinear(const Place& one, const Place& other) {
    const bool is_one_longer = place_vector(one).squared_length() >= place_vector(other).squared_length();
    const Place& longer = is_one_longer ? one : other;
    const Place& shorter = is_one_longer ? other : one;
    const Vec2 along = place_vector(longer).normalized();
    const double tolerance = along.x == 0 || along.y == 0 ? length_slack : split_rounding;
    return std::ranges::all_of(std::array{shorter.from, shorter.to}, [&](FixedPoint end) {
        return std::abs(cross(along, to_units(end) - to_units(longer.from))) < tolerance;
    });
}

// The units of `base`, from its start, that `other` lies beside.
std::pair<double, double> span_along(const Place& base, const Place& other) {
    const auto distance = [&](FixedPoint end) {
        return nearest_fraction(place_vector(base), to_units(end) - to_units(base.from)) * place_vector(base).length();
    };
    const double first = distance(other.from), second = distance(other.to);
    return {std::min(first, second), std::max(first, second)};
}

}  // namespace

PlaceMatcher::PlaceMatcher(std::vector<Place> places) : places_(std::move(places)), taken_(places_.size()) {
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const auto& [shape, from, to, detail] = places_[index];
        unmatched_.emplace(Key{shape, from.x, from.y, to.x, to.y, detail}, index);
    }
}

bool PlaceMatcher::take_equal(const Place& place, const Filter& is_allowed) {
    const Key key{place.shape, place.from.x, place.from.y, place.to.x, place.to.y, place.detail};
    for (auto equal = unmatched_.lower_bound(key); equal != unmatched_.end() && equal->first == key; ++equal) {
        if (is_taken(equal->second) || !is_allowed(equal->second)) continue;
        taken_[equal->second] = 1;
        unmatched_.erase(equal);
        return true;
    }
    return false;
}

void PlaceMatcher::index_free_places() {
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Place& place = places_[index];
        if (is_taken(index)) continue;
        if (place.shape == Place::Shape::sector || place.shape == Place::Shape::near) {
            points_.emplace(to_units(place.from.x), index);
            points_.emplace(to_units(place.to.x), index);
        } else if (is_stretch(place) && place.from != place.to) {
            const std::int64_t west = std::min(place.from.x, place.to.x), south = std::min(place.from.y, place.to.y);
            const std::int64_t size =
                std::max(std::max(place.from.x, place.to.x) - west, std::max(place.from.y, place.to.y) - south);
            const auto needed = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size + 2 * cell_margin)));
            const int bits = std::max(least_cell_bits, needed);
            lines_.emplace(Cell{bits, (west - cell_margin) >> bits, (south - cell_margin) >> bits}, index);
        }
    }
}

std::vector<std::size_t> PlaceMatcher::lines_around(FixedPoint point) const {
    std::vector<std::size_t> found;
    for (int bits = least_cell_bits; bits <= most_cell_bits && !lines_.empty(); ++bits) {
        const std::int64_t column = std::int64_t{point.x} >> bits, row = std::int64_t{point.y} >> bits;
        for (const std::int64_t x : {column - 1, column}) {
            const auto end = lines_.upper_bound({bits, x, row});
            for (auto line = lines_.lower_bound({bits, x, row - 1}); line != end; ++line) found.push_back(line->second);
        }
    }
    return found;
}

std::optional<PlaceMatcher::Stretch> PlaceMatcher::stretch_from(const Place& wanted, double start,
                                                                std::size_t index) const {
    const Place& known = places_[index];
    if (known.shape != wanted.shape || known.detail != wanted.detail || !are_collinear(known, wanted))
        return std::nullopt;
    if (wanted.shape == Place::Shape::side && dot(place_vector(known), place_vector(wanted)) <= 0) return std::nullopt;
    const auto [first, last] = span_along(wanted, known);
    if (first > start + length_slack || last <= start + length_slack) return std::nullopt;
    const auto [own_first, own_last] = span_along(known, wanted);
    const double length = place_vector(known).length();
    if (own_last - own_first > (1 - taken_[index]) * length + length_slack) return std::nullopt;
    return Stretch{index, last, (own_last - own_first) / length};
}

bool PlaceMatcher::take_line(const Place& wanted, const Filter& is_allowed) {
    const Vec2 along = place_vector(wanted);
    std::vector<Stretch> cover;
    for (double start = 0; cover.empty() || start < along.length() - length_slack; start = cover.back().end) {
        std::optional<Stretch> longest;
        for (const std::size_t index : lines_around(to_fixed(to_units(wanted.from) + along.normalized() * start))) {
            const std::optional<Stretch> next = is_allowed(index) ? stretch_from(wanted, start, index) : std::nullopt;
            if (next && (!longest || next->end > longest->end)) longest = next;
        }
        if (!longest) return false;
        cover.push_back(*longest);
    }
    for (const Stretch& stretch : cover) taken_[stretch.index] += stretch.share;
    return true;
}

// The nearest that is allowed, of those with a point between these two values of x.
bool PlaceMatcher::take_between(const Place& wanted, double west, double east, const Filter& is_allowed) {
    std::optional<std::pair<double, std::size_t>> nearest;
    for (auto point = points_.lower_bound(west); point != points_.end() && point->first <= east; ++point) {
        const std::size_t index = point->second;
        const Place& known = places_[index];
        if (is_taken(index) || known.shape != wanted.shape || known.detail != wanted.detail || !is_allowed(index))
            continue;
        const std::pair choice((to_units(known.from) - to_units(wanted.from)).length(), index);
        nearest = std::min(nearest.value_or(choice), choice);
    }
    if (nearest) taken_[nearest->second] = 1;
    return nearest.has_value();
}

bool PlaceMatcher::take_edited(const PlacedItem& item, const Filter& is_allowed) {
    ProgressScope::stop_if_cancelled();
    const Place& wanted = item.place;
    if (take_equal(wanted, is_allowed)) return true;
    if (!std::exchange(is_indexed_, true)) index_free_places();
    if (is_stretch(wanted)) return take_line(wanted, is_allowed);
    const Vec2 at = to_units(wanted.from);
    if (wanted.shape == Place::Shape::near) {
        return take_between(wanted, at.x - max_view_shift, at.x + max_view_shift, [&](std::size_t index) {
            return is_allowed(index) && (to_units(places_[index].from) - at).length() <= max_view_shift;
        });
    }
    if (wanted.shape != Place::Shape::sector) return false;
    double west = at.x, east = at.x;
    for (const OutlineEdge& edge : item.outline) {
        west = std::min({west, to_units(edge.from.x), to_units(edge.to.x)});
        east = std::max({east, to_units(edge.from.x), to_units(edge.to.x)});
    }
    return take_between(wanted, west, east, [&](std::size_t index) {
        const Place& known = places_[index];
        return is_allowed(index) && (encloses(item.outline, known.from) || encloses(item.outline, known.to));
    });
}

}  // namespace cleave::detail::inline check
