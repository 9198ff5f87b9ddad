#include "plot/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace cleave::detail::inline plot {
namespace {

Rgb along(std::span<const Rgb> stops, double share) {
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](std::uint8_t Rgb::*part) {
        return static_cast<std::uint8_t>(
            std::lrint(std::lerp(stops[first].*part, stops[first + 1].*part, place - static_cast<double>(first))));
    };
    return {mix(&Rgb::red), mix(&Rgb::green), mix(&Rgb::blue)};
}

}  // namespace

Page::Page(const Level& level, const PageOptions& options)
    : title_(printable(options.title)), unit_(options.unit), unit_length_(options.unit_length) {
    constexpr double least_extent = 64;
    const Bounds area = options.crop.value_or(bounds(level).value_or(Bounds{}));
    const double width = std::max(to_units(area.high.x) - to_units(area.low.x), least_extent);
    const double height = std::max(to_units(area.high.y) - to_units(area.low.y), least_extent);
    // Detail goes with the number of lines, and a door should not shrink to nothing.
    const double suited = std::max(options.crop ? 0 : 30 * std::sqrt(level.lines.size()), std::max(width, height) / 8);
    const double size = options.size > 0 ? options.size : std::clamp(suited, 900.0, 4000.0);
    scale_ = size / std::max(width, height);
    text_height_ = std::max(9.0, std::round(size / 90));
    low_ = {2 * text_height_, 7 * text_height_};
    high_ = {low_.x + std::ceil(width * scale_), low_.y + std::ceil(height * scale_)};
    corner_ = {low_.x - to_units(area.low.x) * scale_, high_.y + to_units(area.low.y) * scale_};
    drawing_.background = ink::paper;
}

void Page::label(const std::string& text, Vec2 centre, double height, Rgb colour) {
    if (centre.x < low_.x || centre.x > high_.x || centre.y < low_.y || centre.y > high_.y) return;
    drawing_.captions.push_back(
        {text, {centre.x - caption_width(text, height) / 2, centre.y + height / 2}, height, colour});
}

void Page::add_box(Vec2 low, Vec2 high, Rgb colour) {
    add({.traces = {{low, {high.x, low.y}, high, {low.x, high.y}}}, .colour = colour});
}

void Page::add_scale_bar() {
    const double units = std::exp2(std::floor(std::log2(18 * text_height_ / (scale_ * unit_length_))));
    const Vec2 start{low_.x, 5 * text_height_};
    const Vec2 end{start.x + units * unit_length_ * scale_, start.y};
    const double tick = start.y - text_height_ / 2;
    add({.traces = {{{start.x, tick}, start, end, {end.x, tick}}},
         .colour = ink::bright,
         .line_width = text_height_ / 7});
    drawing_.captions.push_back(
        {fmt::format("{} {}", units, unit_), {end.x + text_height_, end.y}, text_height_, ink::bright});
}

Illustration Page::finish() && {
    const double row = 2 * text_height_;
    const double legend_left = std::max(high_.x, low_.x + 28 * text_height_) + row;
    double right = low_.x + caption_width(title_, 1.4 * text_height_);
    for (const auto& [colour, text] : legend_)
        right = std::max(right, legend_left + row + caption_width(text, text_height_));
    const double bottom = std::max(high_.y, low_.y + row * static_cast<double>(legend_.size()));
    const Vec2 far{std::ceil(std::max(right, legend_left) + row), std::ceil(bottom + row)};
    drawing_.width = static_cast<std::uint32_t>(far.x);
    drawing_.height = static_cast<std::uint32_t>(far.y);

    // The margins hide what a crop leaves out.
    const double rim = text_height_;
    add_box({0, 0}, {far.x, low_.y - rim}, ink::paper);
    add_box({0, 0}, {low_.x - rim, far.y}, ink::paper);
    add_box({high_.x + rim, 0}, far, ink::paper);
    add_box({0, high_.y + rim}, far, ink::paper);

    drawing_.captions.push_back({title_, {low_.x, 2.8 * text_height_}, 1.4 * text_height_, ink::bright});
    add_scale_bar();
    double baseline = low_.y + text_height_;
    for (const auto& [colour, text] : legend_) {
        if (colour)
            add_box({legend_left, baseline - 1.2 * text_height_},
                    {legend_left + 1.4 * text_height_, baseline + 0.2 * text_height_}, *colour);
        drawing_.captions.push_back({text, {legend_left + (colour ? row : 0), baseline}, text_height_, ink::bright});
        baseline += row;
    }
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
    // Steps of the golden ratio never come back near where they have just been.
    const Rgb hue = along(wheel, std::fmod(static_cast<double>(index) * 0.618034, 1.0));
    return along(std::array{ink::dark, hue}, 1 - 0.14 * static_cast<double>(index % 3));
}

Rgb ramp_colour(double share) {
    constexpr std::array<Rgb, 5> stops = {
        {{40, 40, 110}, {40, 105, 160}, {45, 165, 140}, {140, 205, 90}, {250, 232, 90}}};
    return along(stops, share);
}

}  // namespace cleave::detail::inline plot
