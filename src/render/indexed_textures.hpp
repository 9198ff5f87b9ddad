// Art as the renderer reads it: palette indices, and the tables that light them.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "art/art.hpp"
#include "art/lumps/palette.hpp"

namespace cleave::detail::inline render {

struct IndexedTexture {
    int width = 0, height = 0;
    TextureMapping mapping;
    ByteBuffer texels, opaque;  // column by column

    // The offset of a column in `texels`. The texture repeats.
    [[nodiscard]] std::size_t column_start(double column) const;
};

class IndexedTextures {
public:
    // Without PLAYPAL the palette is grey, and without a COLORMAP that suits it the colormaps are computed.
    explicit IndexedTextures(const Art& art);

    // Converted on first use, so not thread-safe. Colours that the palette lacks become the nearest that it has.
    const IndexedTexture& of(const TexturePtr& texture);

    [[nodiscard]] const Palette& palette() const { return palette_; }
    // 0 is full bright.
    [[nodiscard]] const Colormap& colormap(int index) const { return colormaps_[static_cast<std::size_t>(index)]; }

private:
    std::uint8_t nearest(Rgba colour);

    Palette palette_;
    Colormaps colormaps_{};
    std::vector<std::int16_t> nearest_;  // by six bits of each channel; negative until it is needed
    std::unordered_map<TexturePtr, IndexedTexture> cache_;
};

// The COLORMAP row at infinite distance, before it is clamped to the darkest.
int start_colormap_index(int light);
// The COLORMAP row for a light level, with any fake contrast added, at a depth in map units.
int wall_colormap_index(int light, double depth);
int plane_colormap_index(int light, double depth);

}  // namespace cleave::detail::inline render
