#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "common_options.hpp"
#include "formats/read_level.hpp"
#include "json_line.hpp"
#include "laser_options.hpp"
#include "laser_sheets.hpp"
#include "progress_line.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

struct LaserFlags {
    CommonOptions common;
    std::string output;
    StackFlags stack;
    SheetFlags sheets;
};

void declare(Flags& flags, LaserFlags& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "DIR", options.output, "The folder for the drawings");
    declare_stack(flags, options.stack);
    declare_sheets(flags, options.sheets);
}

std::size_t part_count(const Stack& stack) {
    std::size_t count = 0;
    for (const Layer& layer : stack.layers) count += layer.parts.size();
    return count;
}

double height_of(const Stack& stack) {
    return static_cast<double>(stack.layers.size()) * stack.thickness;
}

JsonLine stack_json(const Stack& stack, const LaserFolder& folder) {
    const auto whole = [](std::size_t count) { return static_cast<std::int64_t>(count); };
    return JsonLine()
        .text("map", stack.name)
        .integer("layers", whole(stack.layers.size()))
        .integer("parts", whole(part_count(stack)))
        .real("width", to_units(stack.size.x))
        .real("depth", to_units(stack.size.y))
        .real("height", height_of(stack))
        .integer("sheets", whole(folder.sheets.size()))
        .integer("pieces", whole(folder.totals.parts))
        .real("share_used", folder.totals.share_used)
        .real("cut_length", folder.totals.cut_length)
        .real("scored_length", folder.totals.scored_length)
        .integer("pins", whole(stack.pins.size()))
        .integer("thickened", whole(stack.alterations.thickened))
        .integer("dropped", whole(stack.alterations.dropped))
        .integer("filled", whole(stack.alterations.filled))
        .integer("sectors_dropped", whole(stack.alterations.rooms_dropped));
}

void print_stack(const Stack& stack, const StackOptions& options) {
    print_note(fmt::format("{} in {} and {}, {:.0f} x {:.0f} x {:g} mm", stack.name,
                           counted(stack.layers.size(), "layer"), counted(part_count(stack), "part"),
                           to_units(stack.size.x), to_units(stack.size.y), height_of(stack)));
    std::vector<std::string> tops;
    for (const Layer& layer : stack.layers) {
        if (!layer.floors_up_to) continue;
        tops.push_back(layer.is_damaging ? "damaging" : fmt::format("{:g}", *layer.floors_up_to));
    }
    print_note(fmt::format("  Floors up to {}", fmt::join(tops, ", ")));

    const auto print_change = [](std::size_t count, std::string_view noun, const std::string& fate) {
        if (count > 0) print_note(fmt::format("  {} {}", counted(count, noun), fate));
    };
    const Alterations& altered = stack.alterations;
    print_change(altered.rooms_dropped, "sector", "out of reach, left out (--rooms)");
    print_change(altered.thickened, "thin place",
                 fmt::format("widened to {:g} mm (--least-width)", options.least_width));
    print_change(altered.filled, "narrow gap", "filled");
    print_change(altered.dropped, "part", fmt::format("under {:g} mm, not cut (--least-part)", options.least_part));
    print_change(stack.pins.size(), "pin", fmt::format("of {:g} mm needed", stack.pin_diameter));
    if (options.damaging_layer && !stack.layers.front().is_damaging) {
        print_warning("--damaging has no effect: the model has no damaging floor");
    }
    if (!options.exact && stack.layers.size() > 1 && stack.pins.size() < std::min(options.pins, 2U)) {
        print_warning("there is too little hidden wood for alignment pins: try a wider --margin or thinner pins");
    }
}

void warn_of_idle_flags(const CommonOptions& common, const StackOptions& options) {
    warn_of_idle(common, {"--palette"}, "to a model of wood");
    if (options.exact) {
        warn_of_idle(common,
                     {"--kerf", "--pins", "--pin-diameter", "--labels", "--hollow", "--rim", "--least-width",
                      "--least-part", "--rooms"},
                     "with --exact");
        return;
    }
    if (!options.hollow) warn_of_idle(common, {"--rim"}, "without --hollow");
    if (options.pins == 0) warn_of_idle(common, {"--pin-diameter"}, "with --pins 0");
}

int run(const LaserFlags& options) {
    const CommonOptions& common = options.common;
    StackOptions wishes = stack_options(options.stack);
    const SheetOptions sheets = sheet_options(options.sheets, wishes.exact);
    const Preset preset = chosen_preset(options.sheets);
    wishes = fitting_sheets(std::move(wishes), sheets);
    const ProgressLine progress("Making layers and sheets", common);
    ThreadPool pool(common.threads);
    const AnyInput input = open_played_maps(common);
    warn_of_idle_flags(common, wishes);
    const Destination output = destination_for(options.output, input);
    const Stack stack = [&] {
        const ProgressScope share(0.5);
        return build_stack(read_level(only_map(input, "a model"), pool), wishes, pool);
    }();

    const LaserFolder folder = [&] {
        const ProgressScope share(0.5);
        return laser_folder(stack, sheets, preset, pool);
    }();
    write_laser_folder(folder, output, pool);
    report_output(output, common);

    if (common.json) stack_json(stack, folder).print();
    if (!common.quiet) {
        print_stack(stack, wishes);
        print_sheets(folder, sheets);
        print_note(fmt::format("Wrote {}: {}. Open {} before you cut", options.output,
                               counted(folder.files.size(), "file"),
                               (std::filesystem::path(options.output) / "guide.html").string()));
    }
    return input.failures.empty() ? exit_done : exit_bad_input;
}

}  // namespace

Command laser_command() {
    return make_command<LaserFlags>(
        {.name = "laser",
         .summary = "Make a map into a stack of laser-cut layers",
         .examples = "  cleave laser freedoom2.wad --map MAP01 -o map01/\n"
                     "  cleave laser castle.wad -o castle/ --heights=-70,-24,0,40 --width 400 --plate outline"},
        declare, run);
}

}  // namespace cleave::detail::cli
