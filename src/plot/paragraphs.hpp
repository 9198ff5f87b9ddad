// Running text beside a plan.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plot/badges.hpp"

namespace cleave::detail::inline plot {

struct Paragraph {
    std::string text;
    Rgb colour;
    std::optional<Badge> badge;  // to the left of its first line
};

// Lines of at most `width` bytes, broken at spaces, or inside a longer word between its characters.
std::vector<std::string> wrap_text(std::string_view text, std::size_t width);

struct ColumnArea {
    Vec2 start;         // the top left of the first column
    double top = 0;     // of the later ones
    double bottom = 0;  // they pass it only if three are not enough
    double text_height = 10;
    double left = 0;  // the later columns start no further left: what stands above the first may be wider than it
};

// Sets them in columns, in smaller text if there are many. The drawing is just large enough to hold them.
Illustration set_in_columns(std::span<const Paragraph> paragraphs, const ColumnArea& area);

}  // namespace cleave::detail::inline plot
