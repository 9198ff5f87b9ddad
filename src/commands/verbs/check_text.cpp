#include "commands/verbs/check_text.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "commands/public_values.hpp"
#include "commands/run/table.hpp"
#include "commands/verbs/open_json.hpp"

namespace cleave::detail::inline commands {
namespace {

constexpr std::size_t findings_in_text = 5;

JsonLine finding_json(const CheckedMap& map, const Finding& finding) {
    JsonLine line;
    line.text("map", map.level.name()).text("code", finding.code.name()).text("kind", name_of(finding.kind));
    line.text("message", finding.message);
    if (finding.at) line.real("x", to_units(finding.at->x)).real("y", to_units(finding.at->y));
    if (const std::optional<ViewPosition>& view = finding.view) {
        JsonLine from;
        from.real("x", to_units(view->at.x)).real("y", to_units(view->at.y)).real("degrees", view->degrees);
        add_open_sectors(from, view->open);
        line.object("view", from);
    }
    if (!finding.lump.empty()) line.text("lump", finding.lump);
    if (!finding.skills.empty())
        line.integers("skills", std::vector<Index>(finding.skills.begin(), finding.skills.end()));
    if (finding.cell) line.object("cell", JsonLine().integer("x", finding.cell->x).integer("y", finding.cell->y));
    line.integers("lines", indices_of(finding.lines)).integers("sectors", indices_of(finding.sectors));
    line.integers("things", indices_of(finding.things)).integers("vertices", indices_of(finding.vertices));
    return line.integers("sides", indices_of(finding.sides)).text("file", map.file);
}

std::string map_label(const CheckedMap& map, const FindingStyle& style) {
    if (map.level.name() == whole_file) return map.file;
    return style.names_files || style.annotations ? fmt::format("{}: {}", map.file, map.level.name())
                                                  : map.level.name();
}

std::string finding_label(const CheckedMap& map, const Finding& finding, const FindingStyle& style) {
    std::string label = map_label(map, style);
    if (map.level.name() == whole_file && !finding.lump.empty()) label += ": " + finding.lump;
    return finding.at ? fmt::format("{} {}", label, place_text(finding)) : label;
}

// GitHub's runner reads %XX for each of `marks`. It does for line ends too, but printable text has none.
std::string percent_escaped(std::string_view text, std::string_view marks) {
    std::string escaped;
    for (const char letter : printable(text))
        escaped +=
            marks.find(letter) == std::string_view::npos ? std::string(1, letter) : fmt::format("%{:02X}", letter);
    return escaped;
}

std::string annotation(FindingKind kind, const std::string& file, std::string_view title, std::string_view message) {
    constexpr std::string_view in_property = "%:,", in_message = "%";
    const std::string path = std::filesystem::path(file).lexically_normal().generic_string();
    return fmt::format("::{} {}title={}::{}", kind == FindingKind::trick ? "notice" : name_of(kind),
                       file.empty() ? "" : fmt::format("file={},", percent_escaped(path, in_property)),
                       percent_escaped(title, in_property), percent_escaped(message, in_message));
}

void add_finding_text(Reporter& reporter, const CheckedMap& map, const Finding& finding, const std::string& label,
                      const std::string& message, const FindingStyle& style) {
    const bool is_error = finding.kind == FindingKind::error;
    const std::string_view code = finding.code.name();
    if (style.annotations) {
        reporter.add_annotation(annotation(finding.kind, map.file, code, fmt::format("{}: {}", label, message)),
                                is_error);
    } else {
        reporter.add_text(fmt::format("{}: {}: {} [{}]", label, name_of(finding.kind), message, code), is_error);
    }
}

Row count_row(std::string file, std::string map, std::span<const CheckedMap> maps, std::size_t accepted) {
    const auto count = [&](FindingKind kind) { return std::to_string(count_findings(maps, kind)); };
    return {std::move(file),           std::move(map),          count(FindingKind::error), count(FindingKind::warning),
            count(FindingKind::trick), std::to_string(accepted)};
}

}  // namespace

void report_findings(Reporter& reporter, const CheckedMap& map, const FindingStyle& style) {
    struct Count {
        std::size_t all = 0, seen = 0;
    };
    std::map<std::pair<FindingKind, std::string_view>, Count> counts;
    for (const Finding& finding : map.findings) ++counts[{finding.kind, finding.code.name()}].all;
    for (const Finding& finding : map.findings) {
        reporter.add_json(finding_json(map, finding));
        auto& [all, seen] = counts[{finding.kind, finding.code.name()}];
        // To say that there is one more would take as many lines as to show it.
        if (++seen <= findings_in_text || all == findings_in_text + 1) {
            add_finding_text(reporter, map, finding, finding_label(map, finding, style), finding.message, style);
        } else if (seen == findings_in_text + 1) {
            const std::string more =
                fmt::format("And {} more like these; JSON and the report have them all.", all - findings_in_text);
            add_finding_text(reporter, map, finding, map_label(map, style), more, style);
        }
    }
}

void annotate_failures(Reporter& reporter) {
    for (const Diagnostic& failure : reporter.failures())
        reporter.add_annotation(annotation(FindingKind::error, failure.file, failure.code, to_string(failure)), true);
}

std::vector<std::string> count_table(std::span<const CheckedMap> maps, std::span<const std::size_t> accepted,
                                     std::span<const std::string> failed, const FindingStyle& style) {
    std::vector<Row> rows;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const CheckedMap& map = maps[index];
        rows.push_back(count_row(map.file, map.level.name() == whole_file ? "(file)" : map.level.name(),
                                 maps.subspan(index, 1), accepted.empty() ? 0 : accepted[index]));
    }
    for (const std::string& file : failed) rows.push_back({file, "(failed)", "-", "-", "-", "-"});
    std::vector<Column> columns = {{"file"}, {"map"}, {"errors", true}, {"warnings", true}, {"tricks", true}};
    if (!accepted.empty()) columns.push_back({"accepted", true});
    if (!style.names_files) {
        columns.erase(columns.begin());
        for (Row& row : rows) row.erase(row.begin());
    }
    return table_lines(columns, std::move(rows));
}

}  // namespace cleave::detail::inline commands
