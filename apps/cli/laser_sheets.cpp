#include "laser_sheets.hpp"

#include <fmt/core.h>

#include <charconv>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

// Takes the number from the front of `text`, and then `separator` if anything is left.
template <class Number, class Format>
bool take(std::string_view& text, Number& value, Format format, char separator) {
    while (text.starts_with(' ') || text.starts_with('#')) text.remove_prefix(1);
    const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value, format);
    text.remove_prefix(static_cast<std::size_t>(stop - text.data()));
    while (text.starts_with(' ')) text.remove_prefix(1);
    if (problem != std::errc{} || (!text.empty() && upper_case(text.front()) != separator)) return false;
    if (!text.empty()) text.remove_prefix(1);
    return true;
}

}  // namespace

void declare_sheets(Flags& flags, SheetFlags& options) {
    flags.text("--sheet", "WxH", options.size, "The size of a sheet in millimetres (default: 600x300)");
    flags.length("--kerf", options.sheet.kerf, 0, widest_kerf, "The width that the beam burns away");
    flags.length("--gap", options.gap, 0.1, widest_gap, "Between parts (default: half the thickness, plus the kerf)");
    flags.length("--sheet-margin", options.sheet.margin, 0, 500, "From the parts to a sheet's edge");
    flags.toggle("--keep-grain", options.sheet.keep_grain, "Never turn a part across the grain");
    std::vector<std::pair<std::string, std::size_t>> names;
    for (const Preset& preset : presets) names.emplace_back(preset.name, names.size());
    flags.choice("--preset", options.preset, names, "The colours and line width that this cutter expects");
    flags.text("--colours", "E,P,C", options.colours, "Your own for engrave, position and cut: 000000,0000ff,ff0000");
}

SheetOptions sheet_options(const SheetFlags& flags, bool is_exact) {
    SheetOptions options = flags.sheet;
    std::string_view size = flags.size;
    if (!take(size, options.width, std::chars_format::fixed, 'X') ||
        !take(size, options.height, std::chars_format::fixed, 'X') || !size.empty()) {
        throw Error("--sheet takes a width and a height in millimetres, as in --sheet 600x300");
    }
    if (flags.gap > 0) options.gap = flags.gap;
    if (is_exact) options.kerf = 0;
    return options;
}

Preset chosen_preset(const SheetFlags& flags) {
    Preset preset = presets[flags.preset];
    if (flags.colours.empty()) return preset;
    std::string_view text = flags.colours;
    const auto take_colour = [&](HexColour& colour) { return take(text, colour, 16, ',') && colour <= 0xFFFFFF; };
    if (!take_colour(preset.engrave) || !take_colour(preset.position) || !take_colour(preset.cut) || !text.empty()) {
        throw Error("--colours takes three, for engrave, position and cut, as in --colours 000000,0000ff,ff0000");
    }
    if (preset.cut == preset.engrave || preset.cut == preset.position) {
        throw Error("--colours: the cut needs a colour of its own, or the marks would be cut through");
    }
    return preset;
}

void print_sheets(const LaserFolder& contents, const SheetOptions& options) {
    const CuttingTotals& totals = contents.totals;
    print_note(fmt::format("  {} of {:g} x {:g} mm, {:.0f}% used; {:.1f} m to cut and {:.1f} m to score",
                           counted(contents.sheets.size(), "sheet"), options.width, options.height,
                           totals.share_used * 100, totals.cut_length / 1000, totals.scored_length / 1000));
    if (totals.tiled > 0) {
        print_note(fmt::format("  {} larger than a sheet and tiled, making {} in all", counted(totals.tiled, "part"),
                               totals.parts));
    }
}

}  // namespace cleave::detail::cli
