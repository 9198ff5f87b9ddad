#include "check/report/html_report.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "analysis/sectors/sector_index.hpp"
#include "base/markup.hpp"
#include "image/svg_path.hpp"
#include "wolf3d/convert/placement.hpp"

namespace cleave::detail::inline check {
namespace {

// Made from report.css and report.js when the project is configured.
constexpr std::string_view style =
#include "check/report/report.css.inc"
    ;
constexpr std::string_view script =
#include "check/report/report.js.inc"
    ;

// In SVG, y grows downwards.
std::string svg_point(FixedPoint at) {
    return fmt::format("{:.7g} {:.7g}", to_units(at.x), 0 - to_units(at.y));
}

void append_line(std::string& path, const Level& level, const Line& line) {
    const std::array ends = {level.vertices[line.from], level.vertices[line.to]};
    append_svg_subpath(path, ends, false, [&](FixedPoint at) { path += svg_point(at); });
}

// The finding's cell or its own lines, or else the outline of its sectors.
std::string outline(const Level& level, const SectorIndex& index, const Finding& finding) {
    constexpr std::size_t max_lines = 300;  // many findings may share one vast sector
    std::vector<LineId> lines = finding.lines;
    for (const SectorId sector :
         finding.lines.empty() && finding.things.empty() ? std::span(finding.sectors) : std::span<const SectorId>{}) {
        const std::span<const LineId> borders = index.lines_of(sector);
        if (lines.size() + borders.size() > max_lines) break;
        lines.insert(lines.end(), borders.begin(), borders.end());
    }
    std::string path;
    if (finding.cell && finding.at)
        path = fmt::format("M{0}m-{1} -{1}h{2}v{2}h-{2}z", svg_point(*finding.at), tile_units / 2, tile_units);
    for (const LineId id : lines) append_line(path, level, level.lines[id]);
    return path;
}

std::string map_svg(const Level& level) {
    std::string walls;
    std::string steps;
    std::string things;
    for (const Line& line : level.lines) append_line(line.front && line.back ? steps : walls, level, line);
    for (const Thing& thing : level.things) things += fmt::format("M{}h0", svg_point(thing.at));
    return fmt::format(
        R"(<svg role="img" aria-label="Plan"><g class="plan"><path class="steps" d="{}"/><path class="walls" d="{}"/></g>)"
        R"(<path class="things" d="{}"/><path class="outline"/><g class="marks"></g></svg>)",
        steps, walls, things);
}

std::string section(const CheckedMap& map) {
    const SectorIndex index(map.level);
    std::string items;
    for (const Finding& finding : map.findings) {
        items += fmt::format(
            R"(<li tabindex="0" data-kind="{0}" data-code="{1}" data-at="{2}" data-outline="{3}"><b>{0}</b> <code>{1}</code> <i>{4}</i><p>{5}</p></li>)"
            "\n",
            name_of(finding.kind), finding.code.name(), finding.at ? svg_point(*finding.at) : "",
            outline(map.level, index, finding), place_text(finding), escape_markup(finding.message));
    }
    return fmt::format("<section hidden><ol>{}</ol>{}</section>\n", items, map_svg(map.level));
}

}  // namespace

std::string html_report(std::span<const CheckedMap> maps) {
    std::string options;
    std::string sections;
    for (const CheckedMap& map : maps) {
        options += fmt::format("<option>{}: {}</option>", escape_markup(map.level.name()), totals_text({&map, 1}));
        sections += section(map);
    }
    const std::string title = escape_markup(std::filesystem::path(maps.front().level.origin.file).filename().string());
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}: cleave check</title><style>{1}</style></head>
<body><header><h1>{0}</h1><select id="map" aria-label="Map">{2}</select>
<label data-kind="error"><input type="checkbox" id="error" checked>errors</label>
<label data-kind="warning"><input type="checkbox" id="warning" checked>warnings</label>
<label data-kind="trick"><input type="checkbox" id="trick" checked>tricks</label>
<select id="code" aria-label="Code"></select><input id="text" type="search" placeholder="Search" aria-label="Search">
<button id="fit">Whole map</button><span id="shown"></span><span id="cursor"></span></header>
{3}<script>{4}</script></body></html>
)",
                       title, style, options, sections, script);
}

}  // namespace cleave::detail::inline check
