// Converts a map's coordinates and light levels to a model's.
#pragma once

#include "cleave/options.hpp"
#include "game/measures.hpp"
#include "level/level.hpp"
#include "level/surfaces/light.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Adding zero turns -0 into 0, so that equal numbers have equal bits.
constexpr float to_float(double value) {
    return static_cast<float>(value) + 0.0F;
}

struct MeshScale {
    static constexpr double units_per_metre = 32;

    double across = 1, up = 1;  // the model's units to one of the map's

    static constexpr MeshScale map_units() { return {1, 1}; }
    // Heights are stretched as the game's tall pixels show them.
    static constexpr MeshScale metres() { return {1 / units_per_metre, game_pixel_stretch / units_per_metre}; }
    static MeshScale chosen_by(const MeshOptions& options) { return options.map_units ? map_units() : metres(); }

    [[nodiscard]] Vector3 of(double east, double north, double height) const {
        return {to_float(east * across), to_float(height * up), to_float(-north * across)};
    }
    [[nodiscard]] Vector3 of(FixedPoint at, double height) const { return of(to_units(at.x), to_units(at.y), height); }
};

// The vertex colour for a light.
std::array<std::uint16_t, 4> linear_colour(Light light);

}  // namespace cleave::detail::inline mesh
