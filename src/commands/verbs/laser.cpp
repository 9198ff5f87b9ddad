#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "archive/output/output_folder.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "commands/verbs/verbs.hpp"
#include "formats/read_level.hpp"
#include "laser/output/folder.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_laser(OptionList& list, LaserCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("DIR|OUT.zip", command.output, "The folder for the drawings, or a ZIP of them");
    declare_cut(list, command.cut);
}

std::size_t part_count(const Stack& stack) {
    std::size_t count = 0;
    for (const Layer& layer : stack.layers) count += layer.parts.size();
    return count;
}

JsonLine stack_json(const Stack& stack, const LaserFolder& folder) {
    std::vector<JsonLine> floors;
    for (const FloorSample& floor : stack.floors)
        floors.push_back(JsonLine().real("height", floor.height).real("area", floor.area));
    return JsonLine()
        .text("map", stack.name)
        .count("layers", stack.layers.size())
        .count("parts", part_count(stack))
        .real("width", to_units(stack.size.x))
        .real("depth", to_units(stack.size.y))
        .real("height", stack.height())
        .count("sheets", folder.sheets.size())
        .count("pieces", folder.totals.parts)
        .real("share_used", folder.totals.share_used)
        .real("cut_length", folder.totals.cut_length)
        .real("scored_length", folder.totals.scored_length)
        .count("pins", stack.pins.size())
        .count("thickened", stack.alterations.thickened)
        .count("dropped", stack.alterations.dropped)
        .count("filled", stack.alterations.filled)
        .count("sectors_dropped", stack.alterations.sectors_dropped)
        .objects("floors", floors)
        .reals("band_tops", stack.band_tops);
}

void report_stack(Run& run, const Stack& stack, const CutOptions& options) {
    run.note(fmt::format("{} in {} and {}, {:.0f} x {:.0f} x {:g} mm", stack.name,
                         counted(stack.layers.size(), "layer"), counted(part_count(stack), "part"),
                         to_units(stack.size.x), to_units(stack.size.y), stack.height()));
    std::vector<std::string> tops;
    for (const Layer& layer : stack.layers) {
        if (!layer.floors_up_to) continue;
        tops.push_back(layer.is_damaging ? "damaging" : fmt::format("{:g}", *layer.floors_up_to));
    }
    run.note(fmt::format("  Floors up to {}", fmt::join(tops, ", ")));

    const auto note_change = [&](std::size_t count, std::string_view noun, const std::string& fate,
                                 std::string_view option = {}) {
        if (count > 0) run.note(fmt::format("  {} {}", counted(count, noun), fate), option);
    };
    const Alterations& altered = stack.alterations;
    note_change(altered.sectors_dropped, "sector", "out of reach, left out", "rooms");
    note_change(altered.thickened, "thin place", fmt::format("widened to {:g} mm", options.least_width), "least-width");
    note_change(altered.filled, "narrow gap", "filled");
    note_change(altered.dropped, "part", fmt::format("under {:g} mm, not cut", options.least_part), "least-part");
    note_change(stack.pins.size(), "pin", fmt::format("of {:g} mm needed", stack.pin_diameter));
    if (!stack.layers.front().is_damaging) run.warn_if_given({"damaging"}, "to a model with no damaging floor");
    if (!options.exact && stack.layers.size() > 1 && stack.pins.size() < std::min(options.pins, 2U)) {
        run.add(warning_at("few-pins", {},
                           "there is too little hidden wood for alignment pins: try thinner pins or a wider margin",
                           "margin"));
    }
}

void report_sheets(Run& run, const LaserFolder& folder, const CutOptions& options) {
    const CutTotals& totals = folder.totals;
    run.note(fmt::format("  {} of {:g} x {:g} mm, {:.0f}% used; {:.1f} m to cut and {:.1f} m to score",
                         counted(folder.sheets.size(), "sheet"), options.sheet_width, options.sheet_height,
                         totals.share_used * 100, totals.cut_length / 1000, totals.scored_length / 1000));
    if (totals.tiled > 0)
        run.note(fmt::format("  {} larger than a sheet and tiled, making {} in all", counted(totals.tiled, "part"),
                             totals.parts));
}

void warn_of_idle_options(Run& run, const CutOptions& options) {
    run.warn_if_given({"palette"}, "to a model of wood");
    if (options.exact) {
        run.warn_if_given(
            {"kerf", "pins", "pin-diameter", "labels", "hollow", "rim", "least-width", "least-part", "rooms"},
            "to an exact model");
        return;
    }
    if (!options.hollow) run.warn_if_given({"rim"}, "to a model that is not hollow");
    if (options.pins == 0) run.warn_if_given({"pin-diameter"}, "with no pins");
}

void run_laser(Run& run, const LaserCommand& command) {
    const CutOptions& options = command.cut;
    const Input input = run.played_maps();
    warn_of_idle_options(run, options);
    const OutputFolder output(run.destination(command.output));
    const Stack stack = in_progress_scope(
        0.5, [&] { return build_stack(read_level(only_map(input, "a model"), run.pool), options, run.pool); });
    const LaserFolder folder = in_progress_scope(0.5, [&] { return laser_folder(stack, options, run.pool); });
    write_laser_folder(folder, output.files(), run.pool);
    output.finish(run.pool);

    run.add_json(stack_json(stack, folder));
    report_stack(run, stack, options);
    report_sheets(run, folder, options);
    run.note(fmt::format("Wrote {}: {}. Open {} before you cut", output.path(), counted(folder.files.size(), "file"),
                         output.where(path_from(output.files().path, "guide.html"))));
}

}  // namespace

Verb laser_verb() {
    return make_verb<LaserCommand, declare_laser, run_laser>(
        {.name = "laser",
         .summary = "Make a map into a stack of laser-cut layers",
         .doing = "Making layers and sheets",
         .examples = "cleave laser freedoom2.wad --map MAP01 -o map01/\n"
                     "cleave laser castle.wad -o castle/ --heights=-70,-24,0,40 --width 400 --plate outline"});
}

}  // namespace cleave::detail::inline commands
