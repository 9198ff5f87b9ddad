#include "commands/verbs/check_fix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/checked_map.hpp"
#include "commands/fix_map.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/art_loop.hpp"

namespace cleave::detail::inline commands {
namespace {

void report_repair(Run& run, const std::string& map, const Repair& repair, const FindingStyle& style) {
    JsonLine line;
    line.text("map", map).text("code", repair.code).text("kind", "repair").text("message", repair.message);
    if (repair.at) line.real("x", to_units(repair.at->x)).real("y", to_units(repair.at->y));
    line.integers("lines", indices_of(repair.lines)).integers("sectors", indices_of(repair.sectors));
    line.integers("vertices", indices_of(repair.vertices));
    if (repair.texture) {
        line.text("texture", repair.texture->name).text("source", name_of(repair.texture->source));
        line.flag("guess", repair.texture->is_guess);
    }
    run.add_json(line.text("file", run.project.path()));
    const std::string label = style.names_files ? fmt::format("{}: {}", run.project.path(), map) : map;
    run.add_text(fmt::format("{}{}: repair: {} [{}]", label,
                             repair.at ? fmt::format(" {}", place_text(*repair.at)) : "", repair.message, repair.code));
}

}  // namespace

Fixes fix_input(Run& run, const CheckCommand& command, Input& input, const ProjectArt& arts,
                const Destination& destination, const FindingStyle& style) {
    const Destination output = prepare_rewrite(input, destination);
    std::vector<FixedMap> fixed(input.maps.size());
    const MapLoop loop = loop_with_art(input.maps, arts, run.pool, [&](std::size_t index, const Art& art) {
        fixed[index] = fix_map(input.maps[index], art, command.check, run.pool);
    });

    Fixes fixes;
    for (FixedMap& map : fixed) fixes.lumps.push_back(std::move(map.lumps));
    const auto mended = static_cast<std::size_t>(
        std::ranges::count_if(fixes.lumps, [](const NewLumps& lumps) { return lumps.has_value(); }));
    const bool is_written = mended > 0 || !output.is_in_place();
    if (is_written) write_input(input, fixes.lumps, output, run.pool);

    for (Diagnostic& failure : loop.failures()) {
        failure.message += "; the map was copied unmended";
        run.add(std::move(failure));
    }
    std::size_t repairs = 0;
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        MapLumps& map = input.maps[index];
        for (const Repair& repair : fixed[index].repairs) report_repair(run, map.name(), repair, style);
        run.add(fixed[index].warnings);
        repairs += fixed[index].repairs.size();
        if (const NewLumps& lumps = fixes.lumps[index]) {
            map.lumps = *lumps;
            map.marker = lumps->data();
        }
    }
    fixes.summary =
        mended > 0 ? fmt::format("Wrote {}: {} in {}", output.path, counted(repairs, "repair"), counted(mended, "map"))
        : is_written ? fmt::format("Wrote {}: no repairs", output.path)
                     : fmt::format("Left {} as it was: no repairs", output.path);
    return fixes;
}

}  // namespace cleave::detail::inline commands
