#include "viewer/gl/texel_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "art/lumps/palette.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::size_t driver_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<std::size_t>(value);
}

std::size_t store_row_length() {
    constexpr std::size_t longest = 1 << 14;
    return std::min(std::bit_floor(driver_limit(GL_MAX_TEXTURE_SIZE)), longest);
}

}  // namespace

std::string TexelStore::glsl_defines() {
    if constexpr (is_webgl) {
        return fmt::format(
            "#define INDEX_STORE usampler2D\n#define COLOUR_STORE sampler2D\n"
            "#define FETCH(store, index) texelFetch(store, ivec2((index) & {}, (index) >> {}), 0)\n",
            store_row_length() - 1, std::countr_zero(store_row_length()));
    }
    return "#define INDEX_STORE usamplerBuffer\n#define COLOUR_STORE samplerBuffer\n#define FETCH texelFetch\n";
}

TexelStore::TexelStore(Format format, std::size_t texels) : format_(format), row_length_(store_row_length()) {
    const std::size_t most = is_webgl ? row_length_ * row_length_ : driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE);
    if (texels > most)
        throw Error(
            fmt::format("the level's textures have {} texels, and the graphics driver's limit is {}", texels, most));
    bind();
    if constexpr (is_webgl) {
        const std::size_t rows = std::max<std::size_t>((texels + row_length_ - 1) / row_length_, 1);
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.stored), static_cast<GLsizei>(row_length_),
                     static_cast<GLsizei>(rows), 0, format.channels, format.type, nullptr);
        // With the usual filters it would wait for mipmaps, and read as black.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    } else {
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(texels * format.size), nullptr, GL_STATIC_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, format.stored, buffer_.id());
    }
}

void TexelStore::bind() const {
    glBindTexture(is_webgl ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER, texture_.id());
    if constexpr (!is_webgl) glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
}

void TexelStore::write(std::size_t first, std::span<const std::byte> texels) const {
    if constexpr (!is_webgl) {
        glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(first * format_.size),
                        static_cast<GLsizeiptr>(texels.size()), texels.data());
        return;
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, static_cast<GLint>(format_.size));
    while (!texels.empty()) {
        const std::size_t left = texels.size() / format_.size, column = first % row_length_;
        const std::size_t width = std::min(left, row_length_ - column);
        const std::size_t rows = width == row_length_ ? left / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column), static_cast<GLint>(first / row_length_),
                        static_cast<GLsizei>(width), static_cast<GLsizei>(rows), format_.channels, format_.type,
                        texels.data());
        first += width * rows;
        texels = texels.subspan(width * rows * format_.size);
    }
}

TexelStore colormap_store(const GpuLevel& gpu_level) {
    std::vector<Rgba> colours;
    for (int row = 0; gpu_level.indexed_textures && row < colormap_count; ++row) {
        for (const std::uint8_t index : gpu_level.indexed_textures->colormap(row)) {
            const Rgb colour = gpu_level.indexed_textures->palette()[index];
            colours.push_back({colour.red, colour.green, colour.blue, 255});
        }
    }
    TexelStore store(TexelStore::colours, colours.size());
    store.write(0, std::as_bytes(std::span(colours)));
    return store;
}

}  // namespace cleave::detail::inline viewer
