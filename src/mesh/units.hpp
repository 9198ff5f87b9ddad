// From a map's places and lights to a model's.
#pragma once

#include "game/measures.hpp"
#include "level/level.hpp"
#include "level/surfaces/light.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// `metres` has 32 map units to the metre, and heights stretched by 1.2 as the game's tall pixels show them.
enum class MeshUnits : std::uint8_t { metres, doom };

// Adding zero turns -0 into 0, so that equal numbers have equal bits.
constexpr float stored(double value) {
    return static_cast<float>(value) + 0.0F;
}

struct MeshScale {
    static constexpr double units_per_metre = 32;

    double across, up;  // the model's units to one of the map's

    constexpr explicit MeshScale(MeshUnits units)
        : across(units == MeshUnits::metres ? 1 / units_per_metre : 1),
          up(units == MeshUnits::metres ? game_pixel_stretch / units_per_metre : 1) {}

    [[nodiscard]] Vector3 of(double east, double north, double height) const {
        return {stored(east * across), stored(height * up), stored(-north * across)};
    }
    [[nodiscard]] Vector3 of(FixedPoint at, double height) const { return of(to_units(at.x), to_units(at.y), height); }
};

// As a vertex has it.
std::array<std::uint16_t, 4> linear_colour(Light light);

}  // namespace cleave::detail::inline mesh
