#include "limits/place_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "game/measures.hpp"

namespace cleave::detail::inline limits {
namespace {

constexpr std::array<std::array<int, 2>, 8> grid_steps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

bool are_a_step_apart(const SampledPlace& one, const SampledPlace& other) {
    for (std::size_t state = 0; state < max_play_states; ++state) {
        if (one.is_in(state) && other.is_in(state) && std::abs(one.eye_z[state] - other.eye_z[state]) > max_step_height)
            return false;
    }
    return true;
}

}  // namespace

PlaceGrid::PlaceGrid(std::span<const SampledPlace> places, unsigned spacing)
    : spacing_(static_cast<int>(spacing)), ranks_(places.size()) {
    if (places.empty()) return;
    Bounds box{places.front().at, places.front().at};
    for (const SampledPlace& place : places) box = bounds_union(box, {place.at, place.at});
    const auto [low, high] = box;
    origin_ = {low.x / fixed_one - spacing_, low.y / fixed_one - spacing_};
    size_ = {square_of(high).x + 2, square_of(high).y + 2};
    places_.assign(index_of({0, size_.y}), no_place);
    for (std::uint32_t place = 0; place < places.size(); ++place)
        places_[index_of(square_of(places[place].at))] = place;
    const std::vector<std::uint8_t> steps = find_steps(places);
    for (int rank = 1; rank <= max_rank; ++rank) choose(rank, places, steps);
}

// For each square, a bit for each of the steps that a player can take from it.
std::vector<std::uint8_t> PlaceGrid::find_steps(std::span<const SampledPlace> places) const {
    std::vector<std::uint8_t> steps(places_.size());
    for (const SampledPlace& place : places) {
        const Square from = square_of(place.at);
        const auto at = [&](int x, int y) { return places_[index_of({from.x + x, from.y + y})]; };
        for (unsigned step = 0; step < grid_steps.size(); ++step) {
            const auto [x, y] = grid_steps[step];
            if (at(x, y) == no_place || (at(x, 0) == no_place && at(0, y) == no_place)) continue;
            if (are_a_step_apart(place, places[at(x, y)]))
                steps[index_of(from)] |= static_cast<std::uint8_t>(1U << step);
        }
    }
    return steps;
}

// First those on the coarser grid, then of the rank below as many as are needed, and last any others.
void PlaceGrid::choose(int rank, std::span<const SampledPlace> places, std::span<const std::uint8_t> steps) {
    std::vector<std::uint32_t> covered_by(places_.size(), no_place);
    std::vector<std::pair<int, int>> walk;  // squares, with their distances
    const auto take = [&](int first, std::uint32_t place) {
        ranks_[place] = static_cast<std::uint8_t>(rank);
        walk.assign(1, {first, 0});
        for (std::size_t next = 0; next < walk.size() && walk[next].second < 1 << (rank - 1); ++next) {
            const auto [from, distance] = walk[next];
            for (unsigned left = steps[static_cast<std::size_t>(from)]; left != 0; left &= left - 1) {
                const auto [x, y] = grid_steps[static_cast<std::size_t>(std::countr_zero(left))];
                const std::size_t to = index_of({from + x, y});
                // A place cannot stand for another in a state that it lacks.
                if (covered_by[to] == place || (places[places_[to]].states & ~places[place].states) != 0) continue;
                covered_by[to] = place;
                walk.emplace_back(to, distance + 1);
            }
        }
    };
    for (int pass = 0; pass < 3; ++pass) {
        const int stride = pass == 0 ? 1 << rank : 1;
        for (int y = 1; y < size_.y; y += stride) {
            for (int x = 1; x < size_.x; x += stride) {
                const std::uint32_t place = places_[index_of({x, y})];
                if (place == no_place || ranks_[place] == rank || (pass < 2 && ranks_[place] < rank - 1)) continue;
                if (pass == 0 || covered_by[index_of({x, y})] == no_place) take(y * size_.x + x, place);
            }
        }
    }
}

}  // namespace cleave::detail::inline limits
