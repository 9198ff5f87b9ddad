// Scanline polygon filling by the even-odd rule. Lines are anti-aliased by the distance from each pixel to the segment.
#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "geom/stroke_font.hpp"
#include "image/animated_png.hpp"
#include "plot/drawing.hpp"

namespace cleave::detail::inline plot {
namespace {

// The first pixel whose centre is at or past `edge`, kept within 0 to `size`.
std::size_t first_pixel(double edge, std::uint32_t size) {
    return static_cast<std::size_t>(std::clamp<double>(std::ceil(edge - 0.5), 0, size));
}

// The mean of a few samples, since a plan shows many texels in one pixel.
Rgba pattern_colour(const Pattern& pattern, std::size_t x, std::size_t y) {
    constexpr std::array<double, 3> offsets = {1.0 / 6, 0.5, 5.0 / 6};
    const Texture& texture = *pattern.texture;
    const auto texel = [&](double pixels, double scale, std::int64_t size) {
        return static_cast<std::size_t>(
            (static_cast<std::int64_t>(std::floor(pixels / pattern.pixels_per_unit * scale)) % size + size) % size);
    };
    std::array<std::size_t, offsets.size()> columns{};
    for (std::size_t index = 0; index < offsets.size(); ++index) {
        columns[index] = texel(static_cast<double>(x) + offsets[index] - pattern.origin.x, texture.mapping().scale_x,
                               texture.width());
    }
    std::array<int, 3> sum{};
    for (const double offset : offsets) {
        const std::size_t row =
            texel(static_cast<double>(y) + offset - pattern.origin.y, texture.mapping().scale_y, texture.height());
        for (const std::size_t column : columns) {
            const Rgba colour = texture.colour(row * texture.width() + column);
            sum = {sum[0] + colour.red, sum[1] + colour.green, sum[2] + colour.blue};
        }
    }
    const auto mean = [&](int total) {
        return static_cast<std::uint8_t>(total * pattern.brightness / (offsets.size() * offsets.size()));
    };
    return {mean(sum[0]), mean(sum[1]), mean(sum[2])};
}

// By pixel centres, so that areas that meet leave no seam.
void fill(Image& image, const Figure& figure) {
    std::vector<std::pair<std::size_t, std::size_t>> crossings;  // row and column
    for (const Polyline& path : figure.paths) {
        for (std::size_t index = 0; index < path.size(); ++index) {
            Vec2 top = path[index];
            Vec2 bottom = path[(index + 1) % path.size()];
            if (bottom.y < top.y) std::swap(top, bottom);
            for (std::size_t row = first_pixel(top.y, image.height); row < first_pixel(bottom.y, image.height); ++row) {
                const double x =
                    top.x + (bottom.x - top.x) * (static_cast<double>(row) + 0.5 - top.y) / (bottom.y - top.y);
                crossings.emplace_back(row, first_pixel(x, image.width));
            }
        }
    }
    std::ranges::sort(crossings);
    const Rgba plain{figure.colour.red, figure.colour.green, figure.colour.blue};
    for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
        ProgressScope::stop_if_cancelled();
        const auto [row, start] = crossings[index];
        for (std::size_t x = start; x < crossings[index + 1].second; ++x) {
            image.pixels[row * image.width + x] = figure.pattern ? pattern_colour(*figure.pattern, x, row) : plain;
        }
    }
}

void blend(Rgba& pixel, Rgb colour, double fraction) {
    const auto mix = [&](std::uint8_t old, std::uint8_t paint) {
        return static_cast<std::uint8_t>(std::lrint(old + (paint - old) * fraction));
    };
    pixel = {mix(pixel.red, colour.red), mix(pixel.green, colour.green), mix(pixel.blue, colour.blue)};
}

void stroke(Image& image, Vec2 from, Vec2 to, double width, Rgb colour) {
    if (to.y < from.y) std::swap(from, to);
    const double reach = width / 2 + 0.5;
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double squared_length = std::max(dx * dx + dy * dy, 1e-12);
    for (std::size_t row = first_pixel(from.y - reach, image.height); row < first_pixel(to.y + reach, image.height);
         ++row) {
        const double y = static_cast<double>(row) + 0.5 - from.y;
        const double enter = dy > 0 ? dx * std::clamp((y - reach) / dy, 0.0, 1.0) : 0;
        const double leave = dy > 0 ? dx * std::clamp((y + reach) / dy, 0.0, 1.0) : dx;
        const std::size_t end = first_pixel(from.x + std::max(enter, leave) + reach, image.width);
        for (std::size_t column = first_pixel(from.x + std::min(enter, leave) - reach, image.width); column < end;
             ++column) {
            const double x = static_cast<double>(column) + 0.5 - from.x;
            const double along = std::clamp((x * dx + y * dy) / squared_length, 0.0, 1.0);
            const double distance =
                std::sqrt((x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy));
            if (distance < reach)
                blend(image.pixels[row * image.width + column], colour, std::min(reach - distance, 1.0));
        }
    }
}

void paint(Image& image, const Figure& figure) {
    if (figure.line_width == 0) return fill(image, figure);
    ProgressScope::stop_if_cancelled();
    for (const Polyline& path : figure.paths) {
        for (std::size_t index = 1; index < path.size(); ++index)
            stroke(image, path[index - 1], path[index], figure.line_width, figure.colour);
    }
}

Figure text_figure(const Caption& caption) {
    Figure figure{.colour = caption.colour, .line_width = std::max(1.0, caption.height / 8)};
    const double left = caption.start.x - (caption.is_centred ? caption_width(caption.text, caption.height) / 2 : 0);
    for (const std::vector<FixedPoint>& glyph_stroke : text_strokes(caption.text, {}, to_fixed(caption.height))) {
        Polyline& path = figure.paths.emplace_back();
        for (const FixedPoint point : glyph_stroke)
            path.push_back({left + to_units(point.x), caption.start.y - to_units(point.y)});
    }
    return figure;
}

void paint_step(Image& image, const Illustration& drawing, std::size_t step, bool is_transient) {
    for (const Figure& figure : drawing.figures) {
        if (figure.step == step && figure.is_transient == is_transient) paint(image, figure);
    }
}

}  // namespace

double caption_width(const std::string& text, double height) {
    return to_units(text_width(text, to_fixed(height)));
}

ByteBuffer png_of(const Illustration& drawing) {
    const Rgba background{drawing.background.red, drawing.background.green, drawing.background.blue};
    Image image{drawing.width, drawing.height,
                std::vector<Rgba>(std::size_t{drawing.width} * drawing.height, background)};
    paint_step(image, drawing, 0, false);
    for (const Caption& caption : drawing.captions) paint(image, text_figure(caption));
    if (drawing.steps == 1) return encode_png(image.width, image.height, image.pixels);

    AnimatedPng animation;
    for (std::size_t step = 0; step < drawing.steps; ++step) {
        if (step > 0) paint_step(image, drawing, step, false);
        Image frame = image;
        paint_step(frame, drawing, step, true);
        animation.add(std::move(frame), milliseconds_per_step);
    }
    animation.add(image, milliseconds_per_step * pause_steps);
    return animation.bytes();
}

}  // namespace cleave::detail::inline plot
