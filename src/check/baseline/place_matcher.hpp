// Finds the items of a map among the places of an earlier version of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "check/baseline/place.hpp"

namespace cleave::detail::inline check {

// Each place serves one item, or the pieces that its line was split into, so a copy laid over an item is new. Offer
// every item to take_equal before any to take_edited: then none loses its place to a neighbour.
class PlaceMatcher {
public:
    // Whether the place of this index may be taken.
    using Filter = std::function<bool(std::size_t)>;

    explicit PlaceMatcher(std::vector<Place> places);

    bool take_equal(const Place& place, const Filter& is_allowed);
    // Also for a line that was split or joined, a sector that was reshaped, and a view that has shifted.
    bool take_edited(const PlacedItem& item, const Filter& is_allowed);

    // Wholly or in part.
    [[nodiscard]] bool is_taken(std::size_t index) const { return taken_[index] > 0; }

private:
    using Key = std::tuple<Place::Shape, Fixed, Fixed, Fixed, Fixed, std::string>;
    using Cell = std::tuple<int, std::int64_t, std::int64_t>;  // a power of two for its size, then its column and row

    // A stretch of a wanted line that lies along one of the places.
    struct Stretch {
        std::size_t index = 0;
        double end = 0;    // in units along the wanted line
        double share = 0;  // of the place
    };

    void index_free_places();
    [[nodiscard]] std::vector<std::size_t> lines_around(FixedPoint point) const;
    [[nodiscard]] std::optional<Stretch> stretch_from(const Place& wanted, double start, std::size_t index) const;
    bool take_line(const Place& wanted, const Filter& is_allowed);
    bool take_between(const Place& wanted, double west, double east, const Filter& is_allowed);

    std::vector<Place> places_;
    std::vector<double> taken_;  // from 0 to 1
    std::multimap<Key, std::size_t> unmatched_;
    bool is_indexed_ = false;
    std::multimap<Cell, std::size_t> lines_;     // a hierarchical grid: each in one cell at least as large as itself
    std::multimap<double, std::size_t> points_;  // of sectors and views, by x
};

}  // namespace cleave::detail::inline check
