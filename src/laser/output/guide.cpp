#include "laser/output/guide.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "laser/measure.hpp"
#include "laser/output/overview.hpp"

namespace cleave::detail::inline laser {
namespace {

constexpr std::string_view style =
#include "laser/output/guide.css.inc"
    ;

struct Callout {
    std::string_view label;
    FixedPoint inside;
    double part_size = 0;
};

// Greedy label placement: labels cover neither each other nor a small part, and get a leader line if they had to move.
class LabelPlacer {
public:
    LabelPlacer(FixedPoint page, int zoom)
        : page_(to_units(page)), size_(std::max(page_.x, page_.y) / 72 / zoom), zoom_(zoom) {}

    std::string svg(const std::vector<Callout>& callouts) {
        for (const Callout& callout : callouts) {
            if (is_small(callout)) taken_.insert(cell(on_page(callout.inside)));
        }
        std::string leaders;
        std::string labels;
        for (const Callout& callout : callouts) {
            const Vec2 target = on_page(callout.inside);
            const Vec2 at = place_label(target, half_box(callout));
            if ((at - target).length() > 0) {
                leaders += fmt::format(R"(<path class="leader" d="M{0:.2f} {1:.2f}L{2:.2f} {3:.2f}"/>)"
                                       R"(<circle class="dot" cx="{0:.2f}" cy="{1:.2f}" r="{4:.2f}"/>)",
                                       target.x, target.y, at.x, at.y, size_ / 9);
            }
            labels +=
                fmt::format(R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}">{}</text>)", at.x,
                            at.y + letter_size(callout) * 0.35, letter_size(callout), escape_markup(callout.label));
        }
        return leaders + labels;
    }

private:
    using Cell = std::pair<long, long>;

    [[nodiscard]] Vec2 on_page(FixedPoint point) const { return {to_units(point.x), page_.y - to_units(point.y)}; }
    // A large part's label can be read without enlarging the picture.
    [[nodiscard]] double letter_size(const Callout& callout) const {
        return callout.part_size > std::max(page_.x, page_.y) / 5 ? size_ * zoom_ : size_;
    }
    [[nodiscard]] Vec2 half_box(const Callout& callout) const {
        return Vec2{0.34 * static_cast<double>(callout.label.size()), 0.42} * letter_size(callout);
    }
    [[nodiscard]] bool is_small(const Callout& callout) const { return callout.part_size < 4 * half_box(callout).x; }
    [[nodiscard]] Cell cell(Vec2 point) const {
        return {std::lrint(point.x / size_ * 3), std::lrint(point.y / size_ * 3)};
    }

    bool try_reserve(Vec2 low, Vec2 high) {
        if (low.x < 0 || low.y < 0 || high.x > page_.x || high.y > page_.y) return false;
        const Cell first = cell(low);
        const Cell last = cell(high);
        for (long x = first.first; x <= last.first; ++x) {
            const auto next = taken_.lower_bound({x, first.second});
            if (next != taken_.end() && *next <= Cell{x, last.second}) return false;
        }
        for (long x = first.first; x <= last.first; ++x) {
            for (long y = first.second; y <= last.second; ++y) taken_.insert({x, y});
        }
        return true;
    }

    Vec2 place_label(Vec2 target, Vec2 half) {
        constexpr std::array<Vec2, 8> directions = {
            {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0.8, -0.8}, {-0.8, -0.8}, {0.8, 0.8}, {-0.8, 0.8}}};
        if (try_reserve(target - half, target + half)) return target;
        for (int ring = 1; ring <= 12; ++ring) {
            for (const Vec2 direction : directions) {
                const double distance = ring * size_ * 0.8;
                const Vec2 at = target + Vec2{direction.x * (half.x + distance), direction.y * (half.y + distance)};
                if (try_reserve(at - half, at + half)) return at;
            }
        }
        return target;
    }

    Vec2 page_;
    double size_;  // of the smaller letters
    int zoom_;
    std::set<Cell> taken_;
};

// `shapes` with their labels. A crowded picture gets smaller labels, and then each dense area again, enlarged.
std::string labelled_svg(const std::string& id, FixedPoint size, const std::string& shapes,
                         const std::vector<Callout>& callouts) {
    const int zoom = callouts.size() > 150 ? 3 : callouts.size() > 80 ? 2 : 1;
    std::string text =
        fmt::format(R"(<svg viewBox="0 0 {} {}"><g class="plan" id="{}">{}{}</g></svg>)", millimetres(size.x),
                    millimetres(size.y), id, shapes, LabelPlacer(size, zoom).svg(callouts));
    if (zoom == 1) return text;
    const Vec2 view = to_units(size) * (1.0 / zoom);
    std::map<std::pair<int, int>, std::size_t> counts;
    for (const Callout& callout : callouts) {
        ++counts[{static_cast<int>(to_units(size.y - callout.inside.y) / view.y),
                  static_cast<int>(to_units(callout.inside.x) / view.x)}];
    }
    constexpr std::size_t min_labels_to_enlarge = 5;
    constexpr double overlap = 0.08;
    for (const auto& [place, count] : counts) {
        if (count < min_labels_to_enlarge) continue;
        const auto [row, column] = place;
        text +=
            fmt::format(R"(<figure><p>Enlarged: row {} of {}, column {}</p><svg viewBox="{:.2f} {:.2f} {:.2f} {:.2f}">)"
                        R"(<use href="#{}"/></svg></figure>)",
                        row + 1, zoom, column + 1, (column - overlap) * view.x, (row - overlap) * view.y,
                        view.x * (1 + 2 * overlap), view.y * (1 + 2 * overlap), id);
    }
    return text;
}

std::string filled_path(const Polygon& shape, Fixed top, std::size_t layer) {
    return fmt::format("<path fill=\"#{:06x}\" d=\"{}\"/>\n", layer_colour(layer), path_data(shape, top));
}

Callout callout_of(const Part& part, FixedPoint inside) {
    return {part.label, inside, bounding_box(part.shape.outline).longer_side()};
}

std::string layer_plan(const Stack& stack, std::size_t layer) {
    const Fixed top = stack.size.y;
    std::string text;
    if (layer > 0) {
        for (const Part& part : stack.layers[layer - 1].parts) {
            text += fmt::format("<path class=\"below\" d=\"{}\"/>\n", path_data(part.shape, top));
        }
    }
    std::vector<Callout> callouts;
    for (const Part& part : stack.layers[layer].parts) {
        text += filled_path(part.shape, top, layer);
        const std::string marks = path_data(part.engrave, top) + path_data(part.position, top);
        if (!marks.empty()) text += fmt::format("<path class=\"marks\" d=\"{}\"/>\n", marks);
        callouts.push_back(callout_of(part, part.inside));
    }
    for (const Pin& pin : stack.pins) {
        if (layer > pin.last) continue;
        text += fmt::format(R"(<circle class="pin" cx="{}" cy="{}" r="{:g}"/>)", millimetres(pin.at.x),
                            millimetres(top - pin.at.y), stack.pin_diameter);
    }
    return labelled_svg(fmt::format("plan-{}", layer + 1), stack.size, text, callouts);
}

// For each sheet that has any, the layer's parts on it.
using PartsBySheet = std::map<std::size_t, std::set<std::size_t>>;

std::string layer_page(const Stack& stack, std::size_t index, const PartsBySheet& sheets) {
    const Layer& layer = stack.layers[index];
    std::string text = fmt::format("<section class=\"page\" id=\"layer-{0}\"><h2>Layer {0} of {1}: {2}</h2>\n",
                                   index + 1, stack.layers.size(), layer_description(layer));
    text += fmt::format("<p>{}, scored side up, with north at the top.{}</p>\n", counted(layer.parts.size(), "part"),
                        index > 0 ? " The layer below is grey." : "");
    text += layer_plan(stack, index) + "<table>\n";
    for (const auto& [sheet, parts] : sheets) {
        text += fmt::format(R"(<tr><th><a href="#sheet-{0}">Sheet {0}</a></th><td>)", sheet + 1);
        for (const std::size_t part : parts) {
            text += (part == *parts.begin() ? "" : ", ") + escape_markup(layer.parts[part].label);
        }
        text += "</td></tr>\n";
    }
    return text + "</table></section>\n";
}

std::string sheet_map(const CutPlan& cut_plan, std::size_t index) {
    const Sheet& sheet = cut_plan.sheets[index];
    const FixedPoint size = sheet.drawing.size;
    const std::string heading =
        fmt::format("<h3 id=\"sheet-{0}\">Sheet {0}: {1}{2}</h3>\n", index + 1, counted(sheet.parts.size(), "part"),
                    sheet.is_damaging ? ", for the damaging floors" : "");
    std::string text =
        fmt::format(R"(<rect class="stock" width="{}" height="{}"/>)", millimetres(size.x), millimetres(size.y));
    std::vector<Callout> callouts;
    for (std::size_t at = 0; at < sheet.parts.size(); ++at) {
        const PlacedPart& placed = sheet.parts[at];
        text += filled_path(sheet.drawing.cuts[at], size.y, placed.layer);
        callouts.push_back(callout_of(cut_plan.stack.layers[placed.layer].parts[placed.part], placed.inside));
    }
    return heading + labelled_svg(fmt::format("map-{}", index + 1), size, text, callouts);
}

std::string table_row(std::string_view name, const std::string& value) {
    return fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", name, value);
}

std::string dowel_text(const Stack& stack) {
    std::map<double, std::size_t> counts;
    for (const Pin& pin : stack.pins) ++counts[stack.pin_length(pin)];
    std::string text = fmt::format("{:g} mm thick", stack.pin_diameter);
    for (const auto& [length, count] : counts) {
        text += fmt::format("; cut {} just under {:g} mm long", count, length);
    }
    return text;
}

std::string summary_table(const CutPlan& cut_plan, const CutOptions& options) {
    const Stack& stack = cut_plan.stack;
    const CutTotals& totals = cut_plan.totals;
    std::string text = table_row(
        "Model", fmt::format("{:.1f} × {:.1f} × {:.1f} mm: {}, {}", to_units(stack.size.x), to_units(stack.size.y),
                             stack.height(), counted(stack.layers.size(), "layer"), counted(totals.parts, "part")));
    text += table_row("Wood",
                      fmt::format("{} of {:g} × {:g} × {:g} mm, {:.0f}% used", counted(cut_plan.sheets.size(), "sheet"),
                                  options.sheet_width, options.sheet_height, stack.thickness, totals.share_used * 100));
    if (!stack.pins.empty()) text += table_row("Dowels", dowel_text(stack));
    text += table_row("Beam", fmt::format("{:.1f} m cut, {:.1f} m scored; the sheets allow for a kerf of {:g} mm",
                                          totals.cut_length / 1000, totals.scored_length / 1000, kerf_of(options)));
    const Preset preset = preset_of(options);
    const auto swatch = [](HexColour colour) {
        return fmt::format(R"(<i class="swatch" style="background:#{:06x}"></i>)", colour);
    };
    text += table_row("Colours", fmt::format("{} engrave, {} position, {} cut ({})", swatch(preset.engrave),
                                             swatch(preset.position), swatch(preset.cut), preset.name));
    return "<table>\n" + text + "</table>\n";
}

constexpr std::string_view instructions = R"(<ol>
<li>Cut <b>kerf-test.svg</b> from scrap and lay its five tiles end to end. The kerf is a fifth of what they lack of
100 mm. If that is not the kerf above, make the sheets again with <b>--kerf</b>. Leave the cutter's own offset off.</li>
<li>Check each sheet's size after importing it. Score the engrave and position lines first, then cut.</li>
<li>Leave small parts in their sheet until you need them: the maps at the end show which is which.</li>
<li>Glue from the bottom up, each part on its scored outline. Dowels stand in the holes ringed in red.</li>
</ol>
)";

}  // namespace

std::string guide_html(const CutPlan& cut_plan, const CutOptions& options) {
    const Stack& stack = cut_plan.stack;
    std::string text = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width\"><title>{0}: assembly guide</title>\n"
        "<style>{1}</style></head><body>\n<section class=\"cover\"><h1>{0}</h1>\n{2}{3}{4}</section>\n",
        escape_markup(stack.name), style, overview_svg(stack), summary_table(cut_plan, options), instructions);
    std::vector<PartsBySheet> layers(stack.layers.size());
    for (std::size_t sheet = 0; sheet < cut_plan.sheets.size(); ++sheet) {
        for (const PlacedPart& placed : cut_plan.sheets[sheet].parts) layers[placed.layer][sheet].insert(placed.part);
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) text += layer_page(stack, layer, layers[layer]);
    text += "<section class=\"page\"><h2>Sheets</h2>\n";
    for (std::size_t sheet = 0; sheet < cut_plan.sheets.size(); ++sheet) text += sheet_map(cut_plan, sheet);
    return text + "</section></body></html>\n";
}

}  // namespace cleave::detail::inline laser
