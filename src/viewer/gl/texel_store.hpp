// The textures that palette lighting reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "viewer/gl/objects.hpp"
#include "viewer/scene/gpu_level.hpp"

namespace cleave::detail::inline viewer {

// Textures of any size lie end to end in one, so that one draw call can use them all. They wrap from row to row, since
// WebGL has no buffer textures.
class TexelStore {
public:
    // Throws if the driver cannot hold that many.
    explicit TexelStore(std::size_t texels);

    // A row has two to this power.
    static int row_bits();

    void bind() const { glBindTexture(GL_TEXTURE_2D, texture_.id()); }
    // It must be bound.
    void write(std::size_t first, std::span<const std::uint16_t> texels) const;

private:
    std::size_t row_length_;
    GlTexture texture_;
};

// A row for each light level, and a column for each palette index.
GlTexture colormap_texture(const GpuLevel& gpu_level);

}  // namespace cleave::detail::inline viewer
