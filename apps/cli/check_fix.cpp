#include "check_fix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/progress.hpp"
#include "base/text.hpp"
#include "finding_report.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

void print_json(const std::string& map, const Repair& repair) {
    JsonLine line;
    line.text("map", map).text("code", repair.code).text("kind", "repair").text("message", repair.message);
    if (repair.at) line.real("x", to_units(repair.at->x)).real("y", to_units(repair.at->y));
    add_numbers(line, "lines", repair.lines);
    add_numbers(line, "sectors", repair.sectors);
    add_numbers(line, "vertices", repair.vertices);
    if (repair.texture) {
        line.text("texture", repair.texture->name).text("source", name_of(repair.texture->source));
        line.flag("guess", repair.texture->is_guess);
    }
    line.print();
}

void print_repairs(const std::string& map, const FixedMap& fixed, const CommonOptions& common) {
    for (const Repair& repair : fixed.repairs) {
        if (common.json) {
            print_json(map, repair);
        } else {
            print_result(fmt::format("{}{}: repair: {} [{}]", map,
                                     repair.at ? fmt::format(" {}", place_text(*repair.at)) : "", repair.message,
                                     repair.code));
        }
    }
    for (const std::string& warning : fixed.warnings) {
        if (!common.quiet) print_warning(warning);
    }
}

}  // namespace

void declare_fix(Flags& flags, FixOptions& options) {
    flags.toggle("--fix", options.is_wanted, "Make the safe repairs, rebuild the nodes, and report what remains");
    flags.text("-o,--output", "FILE", options.output, "Where --fix writes; it may be INPUT");
}

void verify(const FixOptions& options) {
    if (options.is_wanted && options.output.empty()) throw Error("--fix needs -o FILE, which may be the input itself");
    if (!options.is_wanted && !options.output.empty()) throw Error("-o is for --fix; a page is written by --report");
}

Fixes fix_input(Input& input, const InputArt& arts, const RepairOptions& options, const std::string& output,
                const CommonOptions& common, ThreadPool& pool) {
    const Destination destination = prepare_rewrite(input, destination_for(output, input));
    std::vector<FixedMap> fixed(input.maps.size());
    std::vector<std::string> failures(fixed.size());
    arts.for_each_map(input.maps, pool, [&](std::size_t index, const Art& own) {
        const ProgressScope share(1, fixed.size());
        try {
            fixed[index] = fix_map(input.maps[index], own, options, pool);
        } catch (const Error& failure) {
            failures[index] = failure.what();
        }
    });

    Fixes fixes;
    for (FixedMap& map : fixed) fixes.lumps.push_back(std::move(map.lumps));
    fixes.is_written = !destination.is_in_place() || std::ranges::any_of(fixes.lumps, &NewLumps::has_value);
    if (fixes.is_written) write_input(input, fixes.lumps, destination, pool);
    report_output(destination, common);
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        MapLumps& map = input.maps[index];
        if (!failures[index].empty()) {
            print_error(failures[index] + "; the map was copied unmended");
            fixes.has_failed = true;
        }
        print_repairs(map.name(), fixed[index], common);
        fixes.repair_count += fixed[index].repairs.size();
        if (const NewLumps& lumps = fixes.lumps[index]) {
            map.lumps = *lumps;
            map.marker = lumps->data();
        }
    }
    return fixes;
}

void print_totals(const Fixes& fixes, const std::string& output) {
    const auto maps = static_cast<std::size_t>(std::ranges::count_if(fixes.lumps, &NewLumps::has_value));
    print_note(
        maps == 0
            ? fmt::format(fmt::runtime(fixes.is_written ? "Wrote {}: no repairs" : "Left {} as it was: no repairs"),
                          output)
            : fmt::format("Wrote {}: {} in {}", output, counted(fixes.repair_count, "repair"), counted(maps, "map")));
}

}  // namespace cleave::detail::cli
