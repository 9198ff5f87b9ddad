#include "viewer/gl/texel_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "art/lumps/palette.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Into the bound texture. Without these filters it would wait for mipmaps, and read as black.
void allocate_unfiltered(GLenum stored, std::size_t width, std::size_t height, GLenum format, GLenum type,
                         const void* content) {
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(stored), static_cast<GLsizei>(width),
                 static_cast<GLsizei>(height), 0, format, type, content);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

}  // namespace

int TexelStore::row_bits() {
    constexpr int most_bits = 14;
    GLint longest_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side);
    return std::min(std::countr_zero(std::bit_floor(static_cast<unsigned>(longest_side))), most_bits);
}

TexelStore::TexelStore(std::size_t texels) : row_length_(std::size_t{1} << row_bits()) {
    const std::size_t rows = std::max<std::size_t>((texels + row_length_ - 1) / row_length_, 1);
    if (rows > row_length_)
        throw Error(fmt::format("the level's textures have {} texels, and the graphics driver's limit is {}", texels,
                                row_length_ * row_length_));
    bind();
    allocate_unfiltered(GL_R16UI, row_length_, rows, GL_RED_INTEGER, GL_UNSIGNED_SHORT, nullptr);
}

void TexelStore::write(std::size_t first, std::span<const std::uint16_t> texels) const {
    glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(std::uint16_t));
    while (!texels.empty()) {
        const std::size_t column = first % row_length_;
        const std::size_t width = std::min(texels.size(), row_length_ - column);
        const std::size_t rows = width == row_length_ ? texels.size() / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column), static_cast<GLint>(first / row_length_),
                        static_cast<GLsizei>(width), static_cast<GLsizei>(rows), GL_RED_INTEGER, GL_UNSIGNED_SHORT,
                        texels.data());
        first += width * rows;
        texels = texels.subspan(width * rows);
    }
}

GlTexture colormap_texture(const GpuLevel& gpu_level) {
    std::vector<Rgba> colours;
    for (int row = 0; gpu_level.indexed_textures && row < colormap_count; ++row) {
        for (const std::uint8_t index : gpu_level.indexed_textures->colormap(row)) {
            const Rgb colour = gpu_level.indexed_textures->palette()[index];
            colours.push_back({colour.red, colour.green, colour.blue, 255});
        }
    }
    constexpr std::size_t indices = 256;
    GlTexture texture;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    allocate_unfiltered(GL_RGBA8, indices, colours.size() / indices, GL_RGBA, GL_UNSIGNED_BYTE, colours.data());
    return texture;
}

}  // namespace cleave::detail::inline viewer
