// The texels and the colours that palette lighting reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "viewer/gl/objects.hpp"
#include "viewer/scene/gpu_level.hpp"

namespace cleave::detail::inline viewer {

// A long array for a shader. Textures of any size lie end to end in one, so that one draw call can use them all. It is
// a buffer texture, which a software driver reads a fifth sooner; WebGL has none, so there it wraps from row to row.
class TexelStore {
public:
    struct Format {
        GLenum stored, channels, type;
        std::size_t size;
    };
    static constexpr Format indices{GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2};
    static constexpr Format colours{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};

    // Throws if the driver cannot hold that many.
    TexelStore(Format format, std::size_t texels);

    // Defines the types INDEX_STORE and COLOUR_STORE, and FETCH(store, index).
    static std::string glsl_defines();

    // To the active texture unit.
    void bind() const;
    // It must be the last that was bound.
    void write(std::size_t first, std::span<const std::byte> texels) const;

private:
    Format format_;
    std::size_t row_length_ = 0;
    GlBuffer buffer_;
    GlTexture texture_;
};

// The colour of each palette index at each light level.
TexelStore colormap_store(const GpuLevel& gpu_level);

}  // namespace cleave::detail::inline viewer
