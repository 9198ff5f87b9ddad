// The pictures of a tile set, and plain colours for those that it lacks.
#pragma once

#include <array>
#include <optional>

#include "art/picture.hpp"
#include "wolf3d/convert/tile_level.hpp"
#include "wolf3d/meanings.hpp"
#include "wolf3d/read/vswap.hpp"

namespace cleave::detail::inline wolf3d {

struct TileArt {
    Vswap vswap;  // empty without a palette
    Palette palette{};
};

// For a set with no pictures: its palette holds every plain colour.
TileArt plain_tile_art();

// Paints in any palette, dithering the colours that it lacks. Every picture is 64 by 64. It points to the art.
class TilePainter {
public:
    using Dither = std::array<std::uint8_t, 2>;

    TilePainter(const TileArt& art, const Palette& target);

    [[nodiscard]] Picture wall(const TileSurface& surface) const;
    [[nodiscard]] Picture sprite(TileGame game, const ObjectMeaning& object) const;
    [[nodiscard]] Picture floor() const;
    [[nodiscard]] Picture ceiling() const;
    [[nodiscard]] Picture exit_pad() const;

private:
    [[nodiscard]] Picture filled(Rgb colour) const;
    [[nodiscard]] Picture flat(Rgb colour) const;
    [[nodiscard]] Picture recoloured(Picture picture) const;

    const TileArt* art_;
    Palette target_;
    std::array<Dither, 256> in_target_{};
};

}  // namespace cleave::detail::inline wolf3d
