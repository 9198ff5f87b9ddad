// A bitmap font for all of printable ASCII, with capitals seven pixels tall.
#pragma once

#include "image/png.hpp"

namespace cleave::detail::inline viewer {

// `code` is from '!' to '~'. The picture has a black shadow, in a column and a row of its own.
Image built_in_glyph(char code, Rgba colour);

}  // namespace cleave::detail::inline viewer
