#include "mesh/sky_dome.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "geom/trigonometry.hpp"

namespace cleave::detail::inline mesh {
namespace {

constexpr std::uint32_t meridians = 48, parallels = 48;

// The game never looks up, so its skies just end. This texture is twice as tall: the picture is in the middle, and its
// mirror images above and below fade to one colour.
TexturePtr with_faded_ends(const Texture& sky) {
    const auto height = static_cast<int>(sky.height());
    const Rgba zenith = mean_of_rows(sky, 0, 1);
    const Rgba nadir = mean_of_rows(sky, sky.height() - 1, 1);
    Image image{sky.width(), 2 * sky.height()};
    image.pixels.reserve(std::size_t{image.width} * image.height);
    for (int row = -height / 2; row < 2 * height - height / 2; ++row) {
        const int own = std::clamp(row < 0 ? -1 - row : std::min(row, 2 * height - 1 - row), 0, height - 1);
        const double fade = std::min(1.0, 4.0 * std::max({0, -row, row + 1 - height}) / height);
        const Rgba end = row < 0 ? zenith : nadir;
        const auto mix = [&](std::uint8_t from, std::uint8_t to) {
            return static_cast<std::uint8_t>(std::lrint(from + (to - from) * fade));
        };
        for (std::size_t column = 0; column < sky.width(); ++column) {
            const Rgba texel = sky.colour(static_cast<std::size_t>(own) * sky.width() + column);
            image.pixels.push_back({mix(texel.red, end.red), mix(texel.green, end.green), mix(texel.blue, end.blue)});
        }
    }
    return std::make_shared<Texture>(sky.name() + "_dome", std::move(image));
}

Primitive sphere(MaterialId material, const Texture& sky, double radius, MeshScale scale) {
    const double repeats = std::max(1.0, std::round(sky_columns_per_turn / sky.map_width()));
    const double horizon_row = sky.map_height() > 128 ? std::min(sky.map_height(), 200.0) : 100;
    Primitive primitive{material};
    for (std::uint32_t parallel = 0; parallel <= parallels; ++parallel) {
        const double elevation = std::numbers::pi * (0.5 - static_cast<double>(parallel) / parallels);
        const double row = horizon_row - game_focal_length * trig::tan(elevation);
        const double down = std::clamp(0.25 + 0.5 * row / sky.map_height(), 1.0 / 16, 15.0 / 16);
        const double out = parallel % parallels == 0 ? 0 : radius * trig::cos(elevation);
        for (std::uint32_t meridian = 0; meridian <= meridians; ++meridian) {
            const double angle = 2 * std::numbers::pi * (meridian % meridians) / meridians;
            primitive.vertices.push_back(
                {.position = scale.of(out * trig::cos(angle), out * trig::sin(angle), radius * trig::sin(elevation)),
                 .uv = {to_float(repeats * meridian / meridians), to_float(down)}});
        }
    }
    // Seen from inside, the next meridian is to the left.
    for (std::uint32_t parallel = 0; parallel < parallels; ++parallel) {
        for (std::uint32_t meridian = 0; meridian < meridians; ++meridian) {
            const std::uint32_t above = parallel * (meridians + 1) + meridian;
            const std::uint32_t below = above + meridians + 1;
            if (parallel > 0) primitive.indices.insert(primitive.indices.end(), {above, above + 1, below});
            if (parallel + 1 < parallels)
                primitive.indices.insert(primitive.indices.end(), {below, above + 1, below + 1});
        }
    }
    return primitive;
}

}  // namespace

void add_sky_dome(Scene& scene, MaterialId sky, const Level& level, double margin, MeshScale scale) {
    const std::optional<Bounds> extent = bounds(level);
    if (!extent || level.sectors.empty()) return;
    const double west = to_units(extent->low.x), east = to_units(extent->high.x);
    const double south = to_units(extent->low.y), north = to_units(extent->high.y);
    const double lowest = std::ranges::min(level.sectors.rows, {}, &Sector::floor).floor;
    const double highest = std::ranges::max(level.sectors.rows, {}, &Sector::ceiling).ceiling;
    // Far enough to show little parallax, and near enough for the default far planes of game engines.
    const double radius =
        2 * std::max(trig::hypot(east - west, north - south, highest - lowest), 1024.0) + margin * std::numbers::sqrt2;

    const TexturePtr picture = scene.materials[sky].texture;
    scene.materials[sky].texture = with_faded_ends(*picture);
    scene.add({.name = "sky_dome",
               .primitives = {sphere(sky, *picture, radius, scale)},
               .translation = scale.of((west + east) / 2, (south + north) / 2, (lowest + highest) / 2)});
}

}  // namespace cleave::detail::inline mesh
