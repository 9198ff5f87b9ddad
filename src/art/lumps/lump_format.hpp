// Tells picture files from Doom's own pictures, which have no signature.
#pragma once

#include <optional>

#include "image/read_image.hpp"

namespace cleave::detail::inline art {

// Nothing for a patch, for bare palette indices, and for what is no picture.
std::optional<ImageFormat> lump_format(Bytes lump);

}  // namespace cleave::detail::inline art
