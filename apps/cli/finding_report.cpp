#include "finding_report.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "report.hpp"

namespace cleave::detail::cli {

JsonLine finding_json(const std::string& map, const Finding& finding) {
    JsonLine line;
    line.text("map", map).text("code", finding.code.name()).text("kind", name_of(finding.kind));
    line.text("message", finding.message);
    if (finding.at) line.real("x", to_units(finding.at->x)).real("y", to_units(finding.at->y));
    if (finding.cell) line.object("cell", JsonLine().integer("x", finding.cell->x).integer("y", finding.cell->y));
    add_numbers(line, "lines", finding.lines);
    add_numbers(line, "sectors", finding.sectors);
    add_numbers(line, "things", finding.things);
    add_numbers(line, "vertices", finding.vertices);
    add_numbers(line, "sides", finding.sides);
    return line;
}

void print_findings(const CheckedMap& map, const CommonOptions& options) {
    for (const Finding& finding : map.findings) {
        if (options.json) {
            finding_json(map.level.name(), finding).print();
        } else if (!options.quiet || finding.kind == FindingKind::error) {
            print_result(fmt::format("{}{}: {}: {} [{}]", map.level.name(),
                                     finding.at ? fmt::format(" {}", place_text(finding)) : "", name_of(finding.kind),
                                     finding.message, finding.code.name()));
        }
    }
}

void print_totals(std::span<const CheckedMap> maps) {
    print_note(fmt::format("Checked {}: {}", counted(maps.size(), "map"), totals_text(maps)));
}

}  // namespace cleave::detail::cli
