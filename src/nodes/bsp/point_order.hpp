#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace cleave::detail::inline nodes::bsp {

// Puts points of a line in order, and tells which coincide. A Point has the members `along` and `at`.
class PointOrder {
public:
    // Gives each point the number of its place: the distinct places, in order along the line, count from 0. Returns how
    // many there are.
    template <class Point>
    std::uint32_t find(std::span<const Point> points) {
        if (place_.size() < points.size()) place_.resize(std::max(points.size(), most_counted));
        const std::uint32_t places = points.size() <= most_counted ? by_counting(points) : 0;
        return places > 0 ? places : by_sorting(points);
    }

    [[nodiscard]] std::uint32_t place_of(std::size_t point) const { return place_[point]; }

private:
    static constexpr std::size_t most_counted = 32;

    // There are seldom more than a few, and a sort would mispredict a branch for each. So this counts the points before
    // each one. It gives 0 if two that differ are equally far along, which takes a fraction of a unit.
    template <class Point>
    std::uint32_t by_counting(std::span<const Point> points) {
        std::array<double, most_counted + 1> along;
        for (std::size_t index = 0; index < points.size(); ++index) along[index] = points[index].along;
        std::array<std::uint8_t, most_counted> any_with_rank;
        std::uint32_t ranks = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            std::uint32_t rank = 0;
            for (std::size_t other = 0; other < points.size(); ++other) rank += along[other] < along[index] ? 1U : 0U;
            place_[index] = rank;
            any_with_rank[rank] = static_cast<std::uint8_t>(index);
            ranks |= 1U << rank;
        }
        std::array<std::uint8_t, most_counted> place_of_rank;
        std::uint32_t places = 0;
        for (std::size_t rank = 0; rank < points.size(); ++rank) {
            place_of_rank[rank] = static_cast<std::uint8_t>(places);
            places += (ranks >> rank) & 1;
        }
        unsigned differences = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const auto& same = points[any_with_rank[place_[index]]].at;
            differences |= unsigned{same.x != points[index].at.x} | unsigned{same.y != points[index].at.y};
            place_[index] = place_of_rank[place_[index]];
        }
        return differences == 0 ? places : 0;
    }

    template <class Point>
    std::uint32_t by_sorting(std::span<const Point> points) {
        sorted_.clear();
        for (std::uint32_t index = 0; index < points.size(); ++index) sorted_.push_back(index);
        const auto key = [&](std::uint32_t index) {
            return std::tie(points[index].along, points[index].at.x, points[index].at.y);
        };
        std::ranges::sort(sorted_, {}, key);
        std::uint32_t places = 0;
        for (std::size_t nth = 0; nth < sorted_.size(); ++nth) {
            if (nth == 0 || key(sorted_[nth - 1]) != key(sorted_[nth])) ++places;
            place_[sorted_[nth]] = places - 1;
        }
        return places;
    }

    std::vector<std::uint32_t> place_, sorted_;
};

}  // namespace cleave::detail::inline nodes::bsp
