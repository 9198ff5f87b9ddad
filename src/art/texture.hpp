#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "art/picture.hpp"

namespace cleave {

// A wall texture or a flat. It never changes, and may be used from any thread.
class Texture {
public:
    Texture(std::string name, Picture picture, const Palette& palette);
    // A grey chequerboard that stands for missing art.
    static std::shared_ptr<const Texture> placeholder(std::string name, std::uint32_t width = 64,
                                                      std::uint32_t height = 64);

    [[nodiscard]] const std::string& name() const { return name_; }
    // Never 0. One texel is one map unit.
    [[nodiscard]] std::uint32_t width() const { return picture_.width; }
    [[nodiscard]] std::uint32_t height() const { return picture_.height; }
    [[nodiscard]] bool has_holes() const { return !picture_.covered.empty(); }
    [[nodiscard]] bool is_placeholder() const { return is_placeholder_; }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }

    // Encoded on first use. Holes are transparent and have the texture's mean colour, which is what shows in them on a
    // solid wall and keeps dark fringes out of mipmaps.
    [[nodiscard]] Bytes png() const;

private:
    std::string name_;
    Picture picture_;
    Palette palette_;
    bool is_placeholder_ = false;
    mutable std::once_flag encoded_;
    mutable ByteBuffer png_;
};

using TexturePtr = std::shared_ptr<const Texture>;

}  // namespace cleave
