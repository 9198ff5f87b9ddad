#include "plot/paragraphs.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace cleave::detail::inline plot {
namespace {

constexpr std::size_t column_letters = 52;
constexpr int max_columns = 3;
// In heights of the text.
constexpr double line_pitch = 1.7, paragraph_gap = 1.5, badge_indent = 2 * badge_radius + 0.7;

double paragraph_height(const std::vector<std::string>& lines) {
    return line_pitch * static_cast<double>(lines.size()) + paragraph_gap;
}

void set_paragraph(Illustration& drawing, const Paragraph& paragraph, const std::vector<std::string>& lines,
                   Vec2 corner, double text_height) {
    const Vec2 centre = corner + Vec2{badge_radius, badge_radius} * text_height;
    if (paragraph.badge) add_badge(drawing, *paragraph.badge, centre, text_height);
    Vec2 start{corner.x + (paragraph.badge ? badge_indent * text_height : 0), centre.y + text_height / 2};
    for (const std::string& line : lines) {
        drawing.captions.push_back({line, start, text_height, paragraph.colour});
        const double right = start.x + caption_width(line, text_height);
        drawing.width = std::max(drawing.width, static_cast<std::uint32_t>(std::ceil(right)));
        drawing.height = std::max(drawing.height, static_cast<std::uint32_t>(std::ceil(start.y + text_height)));
        start.y += line_pitch * text_height;
    }
}

}  // namespace

std::vector<std::string> wrap_text(std::string_view text, std::size_t width) {
    const auto is_continuation = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; };
    std::vector<std::string> lines;
    for (text = trimmed(text); text.size() > width;) {
        std::size_t end = text.rfind(' ', width);
        if (end == std::string_view::npos) end = width;
        while (end > 1 && is_continuation(text[end])) --end;
        lines.emplace_back(trimmed(text.substr(0, end)));
        text = trimmed(text.substr(end));
    }
    lines.emplace_back(text);
    return lines;
}

Illustration set_in_columns(std::span<const Paragraph> paragraphs, const ColumnArea& area) {
    std::vector<std::vector<std::string>> lines;
    double total = 0;
    for (const Paragraph& paragraph : paragraphs)
        total += paragraph_height(lines.emplace_back(wrap_text(printable(paragraph.text), column_letters)));
    Illustration drawing;
    if (paragraphs.empty()) return drawing;

    constexpr double min_text_height = 10, min_column_height = 70;
    const double room = std::max(area.bottom - area.top, min_column_height * area.text_height);
    const double taken = area.start.y - area.top;
    const double size = std::min(area.text_height, std::max((2 * room - taken) / total, min_text_height));
    const double bottom = area.top + std::max(room, (taken + total * size) / max_columns);
    const double column_pitch = caption_width(std::string(column_letters, ' '), size) + (badge_indent + 2) * size;

    Vec2 corner = area.start;
    for (std::size_t index = 0; index < paragraphs.size(); ++index) {
        // A paragraph may end below the bottom, so that the last column is never overfull.
        if (corner.y >= bottom) corner = {std::max(corner.x + column_pitch, area.left), area.top};
        set_paragraph(drawing, paragraphs[index], lines[index], corner, size);
        corner.y += paragraph_height(lines[index]) * size;
    }
    return drawing;
}

}  // namespace cleave::detail::inline plot
