#pragma once

#include <vector>

#include "image/png.hpp"

namespace cleave::detail::inline image {

// An APNG that plays for ever. Readers that cannot animate show its last frame.
class AnimatedPng {
public:
    // Opaque, and of the same size as the first. Only what differs from the frame before is stored.
    void add(Image frame, int milliseconds);
    // There must be a frame.
    [[nodiscard]] ByteBuffer bytes() const;

private:
    Image last_;
    ByteBuffer chunks_;
    std::uint32_t frames_ = 0;
};

}  // namespace cleave::detail::inline image
