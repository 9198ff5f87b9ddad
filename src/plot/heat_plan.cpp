#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "plot/plans.hpp"

namespace cleave::detail::inline plot {
namespace {

constexpr Rgb over_limit{255, 45, 45};
constexpr std::size_t band_count = 16;

void mark_view(Page& page, const CostlyView& view, std::size_t rank) {
    const Vec2 eye = page.at(view.at);
    const auto toward = [&](double degrees, double reach) {
        const double turn = radians(view.degrees + degrees);
        return Vec2{eye.x + reach * page.text_height() * trig::cos(turn),
                    eye.y - reach * page.text_height() * trig::sin(turn)};
    };
    const Polyline wedge = {toward(45, 2.2), eye, toward(-45, 2.2)};
    page.add({.paths = {wedge}, .colour = page_colour::dark, .line_width = 4});
    page.add({.paths = {wedge},
              .colour = page_colour::bright,
              .line_width = 1.8,
              .tooltip = fmt::format("{} at {}", view.count, view_text(view))});
    const Vec2 tag = toward(180, 1.2);
    page.add({.paths = {{tag, tag}}, .colour = page_colour::dark, .line_width = 1.8 * page.text_height()});
    page.label(std::to_string(rank), tag, page.text_height(), page_colour::bright);
}

}  // namespace

void draw_heat(Page& page, const Level& level, const ViewSampling& sampling, const CounterInfo& count,
               std::span<const CostlyView> worst) {
    const std::uint32_t limit = max_allowed(level.game, count.field);
    std::array<Figure, band_count + 1> bands;
    const double half = sampling.grid / 2.0;
    for (auto next = sampling.samples.begin(); next != sampling.samples.end();) {
        const ViewSampling::Sample& sample = *next;
        std::uint32_t highest = 0;
        for (; next != sampling.samples.end() && next->at == sample.at; ++next)
            highest = std::max(highest, next->max_counts.*count.field);
        const double x = to_units(sample.at.x);
        const double y = to_units(sample.at.y);
        bands.at(highest > limit ? band_count : highest * band_count / (limit + 1))
            .paths.push_back({page.at(x - half, y - half), page.at(x + half, y - half), page.at(x + half, y + half),
                              page.at(x - half, y + half)});
    }
    for (std::size_t band = 0; band < bands.size(); ++band) {
        bands.at(band).colour =
            band < band_count ? ramp_colour(static_cast<double>(band) / (band_count - 1)) : over_limit;
        page.add(std::move(bands.at(band)));
    }

    page.add_legend({}, fmt::format("most {} in {}", count.title, counted(sampling.directions, "direction")));
    if (sampling.states.size() > 1) page.add_legend({}, "with doors, lifts and floors moved too");
    page.add_legend(over_limit, fmt::format("over {}: {}", limit, count.past_limit));
    for (std::uint32_t quarters = 4; quarters > 0; --quarters) {
        page.add_legend(ramp_colour(quarters / 4.0), std::to_string(limit * quarters / 4));
    }
    page.add_legend(ramp_colour(0), "0");
    draw_lines(page, level, page_colour::faint);
    if (!worst.empty()) page.add_legend({}, "worst views, at x,y,degrees");
    for (std::size_t rank = 1; rank <= worst.size(); ++rank) {
        const CostlyView& view = worst[rank - 1];
        mark_view(page, view, rank);
        page.add_legend(
            {}, fmt::format("{}: {} at {}{}", rank, view.count, view_text(view), view.open.empty() ? "" : ", moved"));
    }
}

}  // namespace cleave::detail::inline plot
