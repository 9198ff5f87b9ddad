#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/run/option_values.hpp"
#include "commands/verbs/verbs.hpp"
#include "laser/layers/plate.hpp"
#include "laser/sheets/presets.hpp"
#include "laser/sheets/sheets.hpp"

namespace cleave::detail::inline commands {
namespace {

constexpr unsigned max_layers = 64;

std::vector<double> parse_band_tops(std::string_view text) {
    constexpr unsigned max_heights = max_layers - 3;  // damaging floors, higher floors and walls may each add a layer
    std::vector<double> heights = parse_numbers(text);
    if (heights.size() > max_heights)
        throw Error(fmt::format("a model has at most {} layers, or {} heights", max_layers, max_heights));
    return heights;
}

void declare_layers(OptionList& list, CutOptions& options) {
    list.parsed(
        "heights", "A,B,C", [&options](std::string_view text) { options.heights = parse_band_tops(text); },
        [&options] { return fmt::to_string(fmt::join(options.heights, ",")); },
        "The highest floor of each band, as in --heights=-24,0,40");
    list.integer("layers", options.layers, 1, max_layers, "How many layers of wood, the walls included");
    list.choice("bands", options.bands,
                {{"error", BandRule::least_error}, {"area", BandRule::equal_area}, {"count", BandRule::equal_count}},
                "Choose the bands by least height error, equal area or equal sector count");
    list.flag("damaging", options.damaging, "Give damaging floors the bottom layer to themselves");
    list.choice("style", options.style, {{"carved", StackStyle::carved}, {"relief", StackStyle::relief}},
                "Rooms carved into a block, or the floors alone");
    list.choice("plate", options.plate, {{"rectangle", PlateShape::rectangle}, {"outline", PlateShape::outline}},
                "The shape of the whole");
    list.choice("rooms", options.rooms,
                {{"all", RoomChoice::all}, {"seen", RoomChoice::seen}, {"reached", RoomChoice::reached}},
                "Keep every room, or those that a player can see into, or get to");
    list.crop(options.crop, "Take this box of the level, in map units");
    list.choice("engrave", options.engraving,
                {{"sectors", Engraving::sectors}, {"steps", Engraving::steps}, {"none", Engraving::none}},
                "Engrave every sector border within a band, or only where the floor changes height");
}

void declare_wood(OptionList& list, CutOptions& options) {
    list.number("width", "MM", options.width, 10, max_model_size, "The model's size from west to east");
    list.number("margin", "MM", options.margin, 1, 500, "From the rooms to the plate's edge");
    list.number("thickness", "MM", options.thickness, 0.1, 50, "Of a sheet, as measured");
    list.number("least-width", "MM", options.least_width, 0, 10, "Thinner wood is made this wide");
    list.number("least-part", "MM", options.least_part, 0, 100, "Shorter parts are engraved instead of cut");
    list.integer("pins", options.pins, 0, 16, "Alignment pins through each layer");
    list.number("pin-diameter", "MM", options.pin_diameter, 0.5, 25, "Of the dowels, as measured");
    list.choice("labels", options.labels, {{"on", true}, {"off", false}}, "Score each part's label where it is hidden");
    list.flag("hollow", options.hollow, "Cut out the wood that the next layer hides");
    list.number("rim", "MM", options.rim, 3, 100, "What --hollow leaves to glue on");
    list.flag("exact", options.exact, "Alter no shape: no kerf, insets, pins, labels, hollows, thickening or dropping");
}

std::array<std::uint32_t, 3> parse_pen_colours(std::string_view text) {
    const std::vector<std::string_view> words = split_list(text);
    if (words.size() != 3) throw Error("takes three, for engrave, position and cut, as in 000000,0000ff,ff0000");
    const std::array colours = {parse_colour(words[0]), parse_colour(words[1]), parse_colour(words[2])};
    if (colours[2] == colours[0] || colours[2] == colours[1])
        throw Error("the cut needs a colour of its own, or the marks would be cut through");
    return colours;
}

void declare_sheets(OptionList& list, CutOptions& options) {
    const auto set_sheet = [&options](std::string_view text) {
        const auto [width, height] = parse_size(text, 5000);
        options.sheet_width = width;
        options.sheet_height = height;
    };
    list.parsed(
        "sheet", "WxH", set_sheet,
        [&options] { return fmt::format("{}x{}", options.sheet_width, options.sheet_height); },
        "The size of a sheet in millimetres");
    list.number("kerf", "MM", options.kerf, 0, 2, "The width that the beam burns away");
    list.number("gap", "MM", options.gap, 0.1, max_gap, "Between parts (default: half the thickness, plus the kerf)");
    list.number("sheet-margin", "MM", options.sheet_margin, 0, 500, "From the parts to a sheet's edge");
    list.flag("keep-grain", options.keep_grain, "Never turn a part across the grain");
    std::vector<std::pair<std::string_view, std::string>> names;
    for (const Preset& preset : presets) names.emplace_back(preset.name, preset.name);
    list.choice("preset", options.preset, names, "The colours and line width that this cutter expects");
    list.parsed(
        "colours", "E,P,C", [&options](std::string_view text) { options.colours = parse_pen_colours(text); },
        [&options] { return options.colours ? fmt::format("{:06x}", fmt::join(*options.colours, ",")) : ""; },
        "Your own for engrave, position and cut: 000000,0000ff,ff0000");
}

}  // namespace

void declare_cut(OptionList& list, CutOptions& options) {
    declare_layers(list, options);
    declare_wood(list, options);
    declare_sheets(list, options);
    list.mark_common({"layers", "width", "thickness", "sheet", "preset"});
}

}  // namespace cleave::detail::inline commands
