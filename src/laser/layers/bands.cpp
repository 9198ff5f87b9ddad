// Optimal one-dimensional clustering by dynamic programming (Fisher, "On Grouping for Maximum Homogeneity", 1958). The
// default cost makes it weighted k-medians.
#include "laser/layers/bands.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace cleave::detail::inline laser {
namespace {

// The search is quadratic in the number of possible breaks between bands, so past this many only some are tried.
constexpr std::size_t max_breaks = 400;
constexpr double max_mean_error = 4;
constexpr std::size_t min_bands = 4;

// The distinct heights in order, with prefix sums: entry n covers the heights before the nth.
class HeightHistogram {
public:
    explicit HeightHistogram(std::span<const FloorSample> sectors) {
        std::vector<FloorSample> sorted(sectors.begin(), sectors.end());
        std::ranges::stable_sort(sorted, {}, &FloorSample::height);
        for (const FloorSample& floor : sorted) {
            if (heights_.empty() || floor.height != heights_.back()) {
                heights_.push_back(floor.height);
                for (std::vector<double>* totals : {&areas_, &moments_, &counts_}) totals->push_back(totals->back());
            }
            areas_.back() += floor.area;
            moments_.back() += floor.area * floor.height;
            counts_.back() += 1;
        }
    }

    [[nodiscard]] std::size_t size() const { return heights_.size(); }
    [[nodiscard]] double height(std::size_t index) const { return heights_[index]; }
    [[nodiscard]] double area() const { return areas_.back(); }

    // Shares of a fixed total are most nearly equal when the sum of their squares is least.
    [[nodiscard]] double cost(std::size_t first, std::size_t end, BandRule rule) const {
        if (rule == BandRule::least_error) return error(first, end);
        const std::vector<double>& totals = rule == BandRule::equal_area ? areas_ : counts_;
        return (totals[end] - totals[first]) * (totals[end] - totals[first]);
    }

private:
    [[nodiscard]] double error(std::size_t first, std::size_t end) const {
        const double* areas = areas_.data();
        const double* past_half = std::lower_bound(areas + first + 1, areas + end, (areas[first] + areas[end]) / 2);
        const auto median = static_cast<std::size_t>(past_half - areas) - 1;
        return moments_[end] + moments_[first] - 2 * moments_[median] -
               heights_[median] * (areas[end] + areas[first] - 2 * areas[median]);
    }

    std::vector<double> heights_, areas_{0}, moments_{0}, counts_{0};
};

struct Banding {
    double cost = std::numeric_limits<double>::infinity();
    std::vector<double> tops;
};

// The cheapest banding into 1, 2... bands.
std::vector<Banding> best_bandings(const HeightHistogram& histogram, std::size_t max_count, BandRule rule) {
    const std::size_t breaks = std::min(histogram.size(), max_breaks);
    const auto end_at = [&](std::size_t index) { return index * histogram.size() / breaks; };
    std::vector<Banding> results;
    std::vector<Banding> up_to(breaks + 1);
    up_to[0].cost = 0;
    while (results.size() < std::min(max_count, breaks)) {
        std::vector<Banding> longer(breaks + 1);
        for (std::size_t end = results.size() + 1; end <= breaks; ++end) {
            std::size_t best = 0;
            for (std::size_t first = results.size(); first < end; ++first) {
                const double cost = up_to[first].cost + histogram.cost(end_at(first), end_at(end), rule);
                if (cost >= longer[end].cost) continue;
                longer[end].cost = cost;
                best = first;
            }
            longer[end].tops = up_to[best].tops;
            longer[end].tops.push_back(histogram.height(end_at(end) - 1));
        }
        up_to = std::move(longer);
        results.push_back(up_to.back());
    }
    return results;
}

}  // namespace

std::vector<FloorSample> distinct_floors(std::span<const FloorSample> sectors) {
    std::map<double, double> areas;
    for (const FloorSample& floor : sectors) areas[floor.height] += floor.area;
    std::vector<FloorSample> floors;
    floors.reserve(areas.size());
    for (const auto& [height, area] : areas) floors.push_back({height, area});
    return floors;
}

std::vector<double> choose_bands(std::span<const FloorSample> sectors, std::size_t count, BandRule rule) {
    const std::vector<Banding> bandings = best_bandings(HeightHistogram(sectors), count, rule);
    return bandings.empty() ? std::vector<double>{} : bandings.back().tops;
}

std::size_t default_band_count(std::span<const FloorSample> sectors, std::size_t max_count) {
    const HeightHistogram histogram(sectors);
    const std::vector<Banding> bandings = best_bandings(histogram, max_count, BandRule::least_error);
    for (std::size_t count = min_bands; count < bandings.size(); ++count) {
        if (bandings[count - 1].cost <= max_mean_error * histogram.area()) return count;
    }
    return bandings.size();
}

std::vector<double> given_bands(std::span<const FloorSample> sectors, std::vector<double> tops) {
    if (sectors.empty()) return {};
    std::ranges::sort(tops);
    const double highest = std::ranges::max(sectors, {}, &FloorSample::height).height;
    if (tops.empty() || highest > tops.back()) tops.push_back(highest);
    std::vector<double> used;
    for (const FloorSample& floor : sectors) used.push_back(*std::ranges::lower_bound(tops, floor.height));
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    return used;
}

}  // namespace cleave::detail::inline laser
