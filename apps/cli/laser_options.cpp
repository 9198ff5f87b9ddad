#include "laser_options.hpp"

#include "flag_values.hpp"

namespace cleave::detail::cli {
namespace {

void declare_layers(Flags& flags, StackFlags& options) {
    StackOptions& stack = options.stack;
    flags.text("--heights", "A,B,C", options.heights, "The highest floor of each band, as in --heights=-24,0,40");
    flags.count("--layers", stack.layers, 1, most_layers, "How many layers of wood, the walls included");
    flags.choice("--bands", stack.rule,
                 {{"error", BandRule::least_error}, {"area", BandRule::equal_area}, {"count", BandRule::equal_count}},
                 "Choose the bands by least height error, equal area or equal sector count");
    flags.toggle("--damaging", stack.damaging_layer, "Give damaging floors the bottom layer to themselves");
    flags.choice("--style", stack.style, {{"carved", StackStyle::carved}, {"relief", StackStyle::relief}},
                 "Rooms carved into a block, or the floors alone");
    flags.choice("--plate", stack.plate, {{"rectangle", PlateShape::rectangle}, {"outline", PlateShape::outline}},
                 "The shape of the whole");
    flags.choice("--rooms", stack.rooms,
                 {{"all", RoomChoice::all}, {"seen", RoomChoice::seen}, {"reached", RoomChoice::reached}},
                 "Keep every room, or those that a player can see into, or get to");
    flags.text("--crop", "X1,Y1,X2,Y2", options.crop, "Take this box of the level, in map units");
    flags.choice("--engrave", stack.engraving,
                 {{"sectors", Engraving::sectors}, {"steps", Engraving::steps}, {"none", Engraving::none}},
                 "Engrave every sector border within a band, or only where the floor changes height");
}

void declare_wood(Flags& flags, StackOptions& stack) {
    flags.length("--width", stack.width, shortest_model, longest_model, "The model's size from west to east");
    flags.length("--margin", stack.margin, 1, 500, "From the rooms to the plate's edge");
    flags.length("--thickness", stack.thickness, thinnest_sheet, thickest_sheet, "Of a sheet, as measured");
    flags.length("--least-width", stack.least_width, 0, 10, "Thinner wood is made this wide");
    flags.length("--least-part", stack.least_part, 0, 100, "Shorter parts are engraved instead of cut");
    flags.count("--pins", stack.pins, 0, 16, "Alignment pins through each layer (default: 3)");
    flags.length("--pin-diameter", stack.pin_diameter, 0.5, 25, "Of the dowels, as measured");
    flags.choice("--labels", stack.labels, {{"on", true}, {"off", false}},
                 "Score each part's label where it is hidden");
    flags.toggle("--hollow", stack.hollow, "Cut out the wood that the next layer hides");
    flags.length("--rim", stack.rim, 3, 100, "What --hollow leaves to glue on");
    flags.toggle("--exact", stack.exact,
                 "Alter no shape: no kerf, insets, pins, labels, hollows, thickening or dropping");
}

}  // namespace

void declare_stack(Flags& flags, StackFlags& options) {
    declare_layers(flags, options);
    declare_wood(flags, options.stack);
}

StackOptions stack_options(const StackFlags& flags) {
    StackOptions options = flags.stack;
    if (!flags.heights.empty()) options.heights = numbers_in("--heights", flags.heights);
    if (!flags.crop.empty()) options.crop = area_in("--crop", flags.crop);
    if (!options.heights.empty() && (options.layers > 0 || options.rule != BandRule::least_error)) {
        throw Error("--heights gives the bands, so it cannot go with --layers or --bands, which choose them");
    }
    return options;
}

}  // namespace cleave::detail::cli
