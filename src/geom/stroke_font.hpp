// A single-stroke font, for a pen or a laser to follow: digits, capitals and simple punctuation.
#pragma once

#include <string_view>
#include <vector>

#include "geom/fixed.hpp"

namespace cleave::detail::inline geom {

// `height` is that of a capital.
Fixed text_width(std::string_view text, Fixed height);

// Open paths, with y growing upwards from the baseline's left end at `start`. Small letters are drawn as capitals, `^`
// as an arrow that points up, and a byte with no glyph as a question mark.
std::vector<std::vector<FixedPoint>> text_strokes(std::string_view text, FixedPoint start, Fixed height);

}  // namespace cleave::detail::inline geom
