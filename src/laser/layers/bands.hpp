// Which floor heights share a layer.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cleave/options.hpp"

namespace cleave::detail::inline laser {

struct FloorSample {
    double height = 0, area = 0;
};

// One for each height, rising, with the area of all the sectors at it.
std::vector<FloorSample> distinct_floors(std::span<const FloorSample> sectors);

// The highest floor of each band, rising: `count` of them, or one for each height if there are fewer. The error is
// how far a floor lies from its band's median, averaged over the area.
std::vector<double> choose_bands(std::span<const FloorSample> sectors, std::size_t count, BandRule rule);

// The fewest bands, up to `max_count`, that leave an error no greater than a low step.
std::size_t default_band_count(std::span<const FloorSample> sectors, std::size_t max_count);

// `tops` in order, without the bands that hold no floor, and with one more if some floors are higher.
std::vector<double> given_bands(std::span<const FloorSample> sectors, std::vector<double> tops);

}  // namespace cleave::detail::inline laser
