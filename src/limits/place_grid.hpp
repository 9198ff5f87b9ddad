// The sampled places by their squares of the grid, and a choice among them for each coarser grid.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "limits/sampled_level.hpp"

namespace cleave::detail::inline limits {

class PlaceGrid {
public:
    static constexpr int max_rank = 3;

    // The places must lie `spacing` apart.
    PlaceGrid(std::span<const SampledPlace> places, unsigned spacing);

    // In the open, every second place on each axis has rank 1 or more, every fourth 2 and every eighth 3. Passages,
    // ledges and closets have more: from any place, one of each rank is a walk of at most 1, 2 and 4 squares away.
    [[nodiscard]] int rank(std::size_t place) const { return ranks_[place]; }

    // Calls visit(place, distance) for those at most `radius` squares away on each axis.
    template <class Visit>
    void each_near(FixedPoint at, int radius, Visit visit) const {
        const Square centre = square_of(at);
        for (int y = std::max(centre.y - radius, 0); y <= std::min(centre.y + radius, size_.y - 1); ++y) {
            for (int x = std::max(centre.x - radius, 0); x <= std::min(centre.x + radius, size_.x - 1); ++x) {
                if (const std::uint32_t place = places_[index_of({x, y})]; place != no_place)
                    visit(place, std::max(std::abs(x - centre.x), std::abs(y - centre.y)));
            }
        }
    }

private:
    static constexpr std::uint32_t no_place = ~std::uint32_t{0};
    struct Square {
        int x = 0, y = 0;
    };

    [[nodiscard]] Square square_of(FixedPoint at) const {
        return {(at.x / fixed_one - origin_.x) / spacing_, (at.y / fixed_one - origin_.y) / spacing_};
    }
    [[nodiscard]] std::size_t index_of(Square square) const {
        const int index = square.y * size_.x + square.x;
        return static_cast<std::size_t>(index);
    }
    void choose(int rank, std::span<const SampledPlace> places, std::span<const std::uint8_t> steps);
    [[nodiscard]] std::vector<std::uint8_t> find_steps(std::span<const SampledPlace> places) const;

    int spacing_;
    Square origin_, size_;  // the first in map units. The outermost squares are empty
    std::vector<std::uint32_t> places_;
    std::vector<std::uint8_t> ranks_;
};

}  // namespace cleave::detail::inline limits
