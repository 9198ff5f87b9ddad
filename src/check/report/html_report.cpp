#include "check/report/html_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "check/report/plan_data.hpp"
#include "check/report/view_figures.hpp"
#include "wolf3d/convert/placement.hpp"

namespace cleave::detail::inline check {
namespace {

// Made from the files of these names when the project is configured.
constexpr std::string_view report_style =
#include "check/report/report.css.inc"
    ;
constexpr std::string_view report_script =
#include "plot/address.js.inc"
//
#include "check/report/report_plan.js.inc"
//
#include "check/report/report_gestures.js.inc"
//
#include "check/report/report_route.js.inc"
//
#include "check/report/report.js.inc"
    ;

// Without autocomplete="off", Back would fill in the controls behind the script's back.
constexpr std::string_view report_page = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: cleave check</title><style>{style}</style></head>
<body><header><h1>{title}</h1><select id="map" aria-label="Map" autocomplete="off">{options}</select>
<label data-kind="error"><input type="checkbox" id="error" checked autocomplete="off">errors</label>
<label data-kind="warning"><input type="checkbox" id="warning" checked autocomplete="off">warnings</label>
<label data-kind="trick"><input type="checkbox" id="trick" checked autocomplete="off">tricks</label>
<select id="code" aria-label="Code" autocomplete="off"></select>
<input id="text" type="search" placeholder="Search: line 12" aria-label="Search" autocomplete="off">
<span id="shown" role="status"></span><span id="cursor"></span></header>
<div id="verdict" hidden><button id="route" aria-pressed="false">Route</button><span></span></div>
<noscript>This page needs JavaScript.</noscript>
<nav id="tools" aria-label="Plan" hidden><button id="in" aria-label="Zoom in">+</button><button id="out"
aria-label="Zoom out">&minus;</button><button id="fit">Play area</button><button id="all">Whole map</button></nav>
{sections}<script>{script}</script></body></html>
)";

// Every number, since a message names only the first few.
template <class Id>
std::string item_list(std::string_view one, std::string_view many, const std::vector<Id>& ids) {
    if (ids.empty()) return "";
    std::string numbers;
    for (const Id id : ids) numbers += fmt::format("{}{}", numbers.empty() ? "" : " ", number(id));
    return fmt::format(R"(<details data-item="{}"><summary>{} {}</summary><div>{}</div></details>)", one, ids.size(),
                       ids.size() == 1 ? one : many, numbers);
}

std::string name_list(const std::vector<std::string>& names) {
    if (names.empty()) return "";
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + escape_markup(name);
    return fmt::format(R"(<details class="names"><summary>{}</summary><div>{}</div></details>)",
                       counted(names.size(), "name"), text);
}

std::string item_lists(const Finding& finding) {
    return item_list("line", "lines", finding.lines) + item_list("sidedef", "sidedefs", finding.sides) +
           item_list("sector", "sectors", finding.sectors) + item_list("thing", "things", finding.things) +
           item_list("vertex", "vertices", finding.vertices) + name_list(finding.names);
}

std::string skills_tag(const std::vector<int>& skills) {
    if (skills.empty()) return "";
    std::string numbers;
    for (const int skill : skills) numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", skill);
    return fmt::format(R"( <i class="skills">{} {}</i>)", skills.size() == 1 ? "skill" : "skills", numbers);
}

// The findings of one map, and the figures of their views.
class FindingList {
public:
    FindingList(const CheckedMap& map, const std::set<const ViewPicture*>& fitting) : map_(map), fitting_(fitting) {
        for (const Finding& finding : map.findings) add(finding);
    }

    std::string items, figures;

private:
    void add(const Finding& finding) {
        std::string data;
        if (finding.at) data += fmt::format(R"( data-at="{}")", plan_point(*finding.at));
        if (finding.cell) data += fmt::format(R"( data-cell="{}")", tile_units);
        if (const std::optional<ViewPosition>& view = finding.view)
            data += fmt::format(R"( data-view="{},{}" data-figure="{}")", plan_point(view->at), view->degrees,
                                figure_of(finding, *view));
        items += fmt::format(
            R"(<li tabindex="0" data-kind="{0}" data-code="{1}"{2}><h2><b>{0}</b> <code>{1}</code> <i>{3}</i>{6}</h2> <p>{4}</p>{5}</li>)"
            "\n",
            name_of(finding.kind), finding.code.name(), data,
            escape_markup(finding.at ? place_text(finding) : finding.lump), escape_markup(finding.message),
            item_lists(finding), skills_tag(finding.skills));
    }

    // Findings with the same view share one.
    std::size_t figure_of(const Finding& finding, const ViewPosition& view) {
        const auto [known, is_new] = by_command_.try_emplace(render_command(map_, finding, view), by_command_.size());
        if (is_new) {
            const ViewPicture* picture = map_.illustrations.of(finding);
            figures += view_figure(known->first, fitting_.contains(picture) ? picture : nullptr);
        }
        return known->second;
    }

    const CheckedMap& map_;
    const std::set<const ViewPicture*>& fitting_;
    std::map<std::string, std::size_t> by_command_;
};

std::string map_section(const CheckedMap& map, const std::set<const ViewPicture*>& fitting) {
    const FindingList list(map, fitting);
    std::string beside;
    if (!map.level.lines.empty() || !map.level.things.empty())
        beside = map.route + fmt::format(R"(<div class="frame"><script type="application/json">{}</script></div>)",
                                         plan_data(map.level));
    if (!list.figures.empty())
        beside += fmt::format(R"(<aside aria-label="View"></aside><template>{}</template>)", list.figures);
    return fmt::format(R"(<section hidden data-file="{}" data-map="{}"><ol>{}</ol>{}</section>)"
                       "\n",
                       escape_markup(map.input()), escape_markup(map.level.name()), list.items, beside);
}

std::string map_option(const CheckedMap& map, bool names_file) {
    const std::string& name = map.level.name();
    return fmt::format("<option>{}{}: {}</option>", names_file ? escape_markup(map.input()) + " " : "",
                       name == whole_file ? "(the file itself)" : escape_markup(name), totals_text({&map, 1}));
}

}  // namespace

std::string html_report(std::span<const CheckedMap> maps) {
    std::set<std::string> files;
    for (const CheckedMap& map : maps) files.insert(map.input());
    const std::set<const ViewPicture*> fitting = pictures_that_fit(maps);
    std::string options;
    std::string sections;
    for (const CheckedMap& map : maps) {
        options += map_option(map, files.size() > 1);
        sections += map_section(map, fitting);
    }
    const std::filesystem::path first(maps.front().input());
    const std::string title =
        files.size() > 1 ? counted(files.size(), "file") : (first.has_filename() ? first.filename() : first).string();
    return fmt::format(report_page, fmt::arg("title", escape_markup(title)), fmt::arg("style", report_style),
                       fmt::arg("options", options), fmt::arg("sections", sections), fmt::arg("script", report_script));
}

}  // namespace cleave::detail::inline check
