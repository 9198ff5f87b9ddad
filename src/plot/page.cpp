#include "plot/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "plot/play_area.hpp"

namespace cleave::detail::inline plot {
namespace {

Rgb gradient(std::span<const Rgb> stops, double fraction) {
    const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const auto mix = [&](std::uint8_t Rgb::*part) {
        return static_cast<std::uint8_t>(
            std::lrint(std::lerp(stops[first].*part, stops[first + 1].*part, position - static_cast<double>(first))));
    };
    return {mix(&Rgb::red), mix(&Rgb::green), mix(&Rgb::blue)};
}

}  // namespace

Page::Page(const Level& level, const PageOptions& options)
    : title_(printable(options.title)), unit_(options.unit), unit_length_(options.unit_length) {
    constexpr double min_extent = 64;
    const Bounds area =
        options.crop ? *options.crop : (options.is_whole ? bounds(level) : play_area(level)).value_or(Bounds{});
    const double width = std::max(to_units(area.high.x) - to_units(area.low.x), min_extent);
    const double height = std::max(to_units(area.high.y) - to_units(area.low.y), min_extent);
    // Detail goes with the number of lines, and a door should not shrink to nothing.
    const double natural_size =
        std::max(options.crop ? 0 : 30 * std::sqrt(level.lines.size()), std::max(width, height) / 8);
    const double size = options.size > 0 ? options.size : std::clamp(natural_size, 900.0, 4000.0);
    scale_ = size / std::max(width, height);
    text_height_ = std::max(9.0, std::round(size / 90));
    low_ = {2 * text_height_, 7 * text_height_};
    high_ = {low_.x + std::ceil(width * scale_), low_.y + std::ceil(height * scale_)};
    origin_ = {low_.x - to_units(area.low.x) * scale_, high_.y + to_units(area.low.y) * scale_};
    drawing_.background = page_colour::background;
    if (options.crop) return;
    lines_left_out_ = static_cast<std::size_t>(std::ranges::count_if(level.lines, [&](const Line& line) {
        return !shows(at(level.vertices[line.from])) || !shows(at(level.vertices[line.to]));
    }));
}

bool Page::shows(Vec2 point) const {
    const auto [low, high] = window();
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
}

void Page::label(const std::string& text, Vec2 centre, double height, Rgb colour) {
    if (centre.x < low_.x || centre.x > high_.x || centre.y < low_.y || centre.y > high_.y) return;
    drawing_.captions.push_back(
        {text, {centre.x - caption_width(text, height) / 2, centre.y + height / 2}, height, colour});
}

void Page::add_box(Vec2 low, Vec2 high, Rgb colour) {
    add({.paths = {{low, {high.x, low.y}, high, {low.x, high.y}}}, .colour = colour});
}

void Page::add_scale_bar() {
    const double units = std::scalbn(1.0, std::ilogb(18 * text_height_ / (scale_ * unit_length_)));
    const Vec2 start{low_.x, 5 * text_height_};
    const Vec2 end{start.x + units * unit_length_ * scale_, start.y};
    const double tick = start.y - text_height_ / 2;
    add({.paths = {{{start.x, tick}, start, end, {end.x, tick}}},
         .colour = page_colour::bright,
         .line_width = text_height_ / 7});
    drawing_.captions.push_back(
        {fmt::format("{} {}", units, unit_), {end.x + text_height_, end.y}, text_height_, page_colour::bright});
}

Illustration Page::finish() && {
    if (lines_left_out_ > 0) add_legend({}, counted(lines_left_out_, "line") + " off the plan");
    const double row = 2 * text_height_;
    const double legend_left = std::max(high_.x, low_.x + 28 * text_height_) + row;
    double right = low_.x + caption_width(title_, 1.4 * text_height_);
    for (const auto& [colour, text] : legend_)
        right = std::max(right, legend_left + row + caption_width(text, text_height_));
    const double legend_bottom = low_.y + row * static_cast<double>(legend_.size());
    const Illustration columns =
        set_in_columns(paragraphs_, {{legend_left, legend_bottom}, low_.y, high_.y, text_height_, right + row});
    right = std::max<double>(right, columns.width);
    const double bottom = std::max({high_.y, legend_bottom, static_cast<double>(columns.height)});
    const Vec2 page_size{std::ceil(std::max(right, legend_left) + row), std::ceil(bottom + row)};
    drawing_.width = static_cast<std::uint32_t>(page_size.x);
    drawing_.height = static_cast<std::uint32_t>(page_size.y);

    // The margins hide what the frame leaves out.
    const auto [low, high] = window();
    add_box({0, 0}, {page_size.x, low.y}, page_colour::background);
    add_box({0, 0}, {low.x, page_size.y}, page_colour::background);
    add_box({high.x, 0}, page_size, page_colour::background);
    add_box({0, high.y}, page_size, page_colour::background);

    drawing_.captions.push_back({title_, {low_.x, 2.8 * text_height_}, 1.4 * text_height_, page_colour::bright});
    add_scale_bar();
    double baseline = low_.y + text_height_;
    for (const auto& [colour, text] : legend_) {
        if (colour)
            add_box({legend_left, baseline - 1.2 * text_height_},
                    {legend_left + 1.4 * text_height_, baseline + 0.2 * text_height_}, *colour);
        drawing_.captions.push_back(
            {text, {legend_left + (colour ? row : 0), baseline}, text_height_, page_colour::bright});
        baseline += row;
    }
    drawing_.figures.insert(drawing_.figures.end(), columns.figures.begin(), columns.figures.end());
    drawing_.captions.insert(drawing_.captions.end(), columns.captions.begin(), columns.captions.end());
    for (const Figure& figure : drawing_.figures) drawing_.steps = std::max(drawing_.steps, figure.step + 1);
    return std::move(drawing_);
}

Rgb distinct_colour(std::size_t index) {
    constexpr std::array<Rgb, 7> wheel = {{{214, 110, 110},
                                           {210, 190, 100},
                                           {120, 196, 110},
                                           {100, 196, 196},
                                           {116, 132, 220},
                                           {200, 116, 204},
                                           {214, 110, 110}}};
    // Stepping by the golden ratio keeps consecutive hues far apart.
    const Rgb hue = gradient(wheel, std::fmod(static_cast<double>(index) * 0.618034, 1.0));
    return gradient(std::array{page_colour::dark, hue}, 1 - 0.14 * static_cast<double>(index % 3));
}

Rgb ramp_colour(double fraction) {
    constexpr std::array<Rgb, 5> stops = {
        {{40, 40, 110}, {40, 105, 160}, {45, 165, 140}, {140, 205, 90}, {250, 232, 90}}};
    return gradient(stops, fraction);
}

}  // namespace cleave::detail::inline plot
