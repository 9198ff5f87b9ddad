#pragma once

#include <optional>
#include <string>
#include <vector>

#include "level/level.hpp"
#include "plot/paragraphs.hpp"

namespace cleave::detail::inline plot {

struct PageOptions {
    std::string title;
    std::uint32_t size = 0;  // of the plan's longer side, in pixels; 0 suits it to the level
    std::optional<Bounds> crop;
    std::string unit = "units";  // of the scale bar
    double unit_length = 1;
    bool is_whole = false;  // with no crop: the level's whole extent, and not just its play area
};

// A plan with north up, under a title and a scale, beside a legend.
class Page {
public:
    Page(const Level& level, const PageOptions& options);

    [[nodiscard]] Vec2 at(double x, double y) const { return {origin_.x + x * scale_, origin_.y - y * scale_}; }
    [[nodiscard]] Vec2 at(FixedPoint point) const { return at(to_units(point.x), to_units(point.y)); }
    [[nodiscard]] Polyline path_of(const Level& level, const Line& line) const {
        return {at(level.vertices[line.from]), at(level.vertices[line.to])};
    }
    // The top left and bottom right of what the margins leave in view.
    [[nodiscard]] std::pair<Vec2, Vec2> window() const {
        return {low_ - Vec2{text_height_, text_height_}, high_ + Vec2{text_height_, text_height_}};
    }
    [[nodiscard]] bool shows(Vec2 point) const;
    [[nodiscard]] double pixels_per_unit() const { return scale_; }
    // The height of ordinary text, which grows with the page.
    [[nodiscard]] double text_height() const { return text_height_; }

    // The reference lasts until the next figure is added.
    Figure& add(Figure figure) { return drawing_.figures.emplace_back(std::move(figure)); }
    // Centred on `centre`, unless that is off the plan.
    void label(const std::string& text, Vec2 centre, double height, Rgb colour);
    void mark(const Badge& badge, Vec2 centre) { add_badge(drawing_, badge, centre, text_height_); }
    // A row of the legend; with no colour, plain words.
    void add_legend(std::optional<Rgb> colour, std::string text) { legend_.emplace_back(colour, std::move(text)); }
    // They follow the legend.
    void add_paragraph(Paragraph paragraph) { paragraphs_.push_back(std::move(paragraph)); }

    Illustration finish() &&;

private:
    void add_box(Vec2 low, Vec2 high, Rgb colour);
    void add_scale_bar();

    std::string title_, unit_;
    double unit_length_;
    Vec2 origin_;      // where the map's origin lies
    Vec2 low_, high_;  // of the plan
    double scale_ = 1, text_height_ = 10;
    std::size_t lines_left_out_ = 0;  // by a frame that the user did not choose
    Illustration drawing_;
    std::vector<std::pair<std::optional<Rgb>, std::string>> legend_;
    std::vector<Paragraph> paragraphs_;
};

namespace page_colour {
constexpr Rgb background{16, 17, 22};
constexpr Rgb bright{235, 235, 240};
constexpr Rgb faint{92, 96, 110};
constexpr Rgb dark{10, 10, 14};
}  // namespace page_colour

// Colours that tell neighbours apart.
Rgb distinct_colour(std::size_t index);
// From dark blue at 0 through green to yellow at 1, growing lighter all the way.
Rgb ramp_colour(double fraction);

}  // namespace cleave::detail::inline plot
