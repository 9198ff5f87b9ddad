#include <fmt/core.h>

#include <span>

#include "base/progress.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/report/html_report.hpp"
#include "check/tile_checks.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/check_fix.hpp"
#include "commands/verbs/check_input.hpp"
#include "commands/verbs/verbs.hpp"
#include "wolf3d/convert/tile_level.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_codes(OptionList& list, std::string_view name, std::vector<std::string>& codes, std::string_view help) {
    list.list(name, "CODES", codes, help, [&codes](std::string_view text) {
        for (const std::string_view word : split_list(text)) {
            if (!is_code(word) && word != "warning" && word != "trick") {
                std::vector<std::string> known = {"warning", "trick"};
                known.insert(known.end(), finding_codes.begin(), finding_codes.end());
                throw Error(fmt::format("unknown code \"{}\"; a finding shows its code in brackets{}", word,
                                        did_you_mean(word, known)));
            }
            codes.emplace_back(word);
        }
    });
}

void declare_check(OptionList& list, CheckCommand& command, OpenOptions& open) {
    declare_input(list, open);
    declare_checks(list, command.check);
    list.text("report", "OUT.html", command.report, "Write a page with the findings marked on a plan");
    list.flag("fix", command.fix, "Make the safe repairs, rebuild the nodes, and report what remains");
    list.output("FILE", command.output, "Where --fix writes; it may be INPUT", false);
    declare_art(list, open);
}

void report_finding(Run& run, const std::string& map, const Finding& finding) {
    JsonLine line;
    line.text("map", map).text("code", finding.code.name()).text("kind", name_of(finding.kind));
    line.text("message", finding.message);
    if (finding.at) line.real("x", to_units(finding.at->x)).real("y", to_units(finding.at->y));
    if (const std::optional<ViewPosition>& view = finding.view) {
        JsonLine from;
        from.real("x", to_units(view->at.x)).real("y", to_units(view->at.y)).real("degrees", view->degrees);
        line.object("view", from);
    }
    if (!finding.lump.empty()) line.text("lump", finding.lump);
    if (finding.cell) line.object("cell", JsonLine().integer("x", finding.cell->x).integer("y", finding.cell->y));
    line.integers("lines", indices_of(finding.lines)).integers("sectors", indices_of(finding.sectors));
    line.integers("things", indices_of(finding.things)).integers("vertices", indices_of(finding.vertices));
    run.add_json(line.integers("sides", indices_of(finding.sides)));
    run.add_text(fmt::format("{}{}: {}: {} [{}]", map, finding.at ? fmt::format(" {}", place_text(finding)) : "",
                             name_of(finding.kind), finding.message, finding.code.name()),
                 finding.kind == FindingKind::error);
}

Destination page_destination(const Run& run, const CheckCommand& command) {
    Destination page = run.destination(command.report);
    page.option = "report";
    return page;
}

// `fixed` describes any repairs.
void report_checked(Run& run, const CheckCommand& command, std::vector<CheckedMap> checked,
                    const std::string& fixed = {}) {
    if (checked.empty()) return;
    for (CheckedMap& map : checked) {
        select_findings(map.findings, command.check);
        for (const Finding& finding : map.findings) report_finding(run, map.level.name(), finding);
    }
    if (count_findings(checked, FindingKind::error) > 0) run.mark_found_errors();
    run.note(fmt::format("Checked {}: {}", counted(checked.size(), "map"), totals_text(checked)));
    if (!fixed.empty()) run.note(fixed);
    if (command.report.empty()) return;
    const Destination page = page_destination(run, command);
    write_output(page, as_bytes(html_report(checked)));
    run.note("Wrote " + page.path);
}

void check_tiles(Run& run, const CheckCommand& command) {
    if (const char* option = command.fix                           ? "fix"
                             : command.check.views                 ? "views"
                             : command.check.target != Target::any ? "target"
                                                                   : nullptr)
        throw Error("bad-option", {.file = run.project.path()},
                    "not for tile maps; `cleave convert` makes a WAD of them", option);
    run.warn_if_given({"pedantic", "iwad", "file", "palette"}, "in a check of tile maps");
    const TileSet& set = *run.project.tiles();
    for (const BadTileMap& bad : set.bad_maps) run.add(bad.failure);
    std::vector<CheckedMap> checked(set.maps.size());
    MapLoop loop(set.maps);
    loop.run(run.pool, [&](std::size_t index) {
        const TileMap& map = set.maps[index];
        checked[index] = {command.report.empty() ? Level{.origin = map.origin} : tile_level(map, 0).level,
                          check_tile_map(map)};
    });
    report_checked(run, command, those_done(run, loop, std::move(checked)));
}

void require_safe_page(const Run& run, const CheckCommand& command) {
    const Destination page = page_destination(run, command);
    require_safe(page, FileKind::page);
    if (command.fix && page.is_same_as(run.destination(command.output)))
        throw Error("unsafe-output", {.file = page.path}, "is named for both the repairs and the page", "report");
}

void run_check(Run& run, const CheckCommand& command) {
    if (command.fix && command.output.empty())
        throw bad_option("output", "must be given for the repairs; it may be the input itself");
    if (!command.fix && !command.output.empty())
        throw bad_option("output", "is only for the repairs of fix; a page of findings is a report");
    if (run.project.tiles() != nullptr) return check_tiles(run, command);
    Input input = run.input();
    const ProjectArt arts = art_to_check(run.project, command.check);
    if (!command.report.empty()) require_safe_page(run, command);
    const Fixes fixes =
        command.fix ? in_progress_scope(0.5, [&] { return fix_input(run, command, input, arts); }) : Fixes{};

    const ProgressScope checking(command.fix ? 0.5 : 1);
    report_checked(run, command, check_input(run, command, input, arts), fixes.summary);
}

}  // namespace

void declare_checks(OptionList& list, CheckOptions& options) {
    list.choice("target", options.target,
                {{"any", Target::any},
                 {"vanilla", Target::vanilla},
                 {"limit-removing", Target::limit_removing},
                 {"boom", Target::boom},
                 {"zdoom", Target::zdoom}},
                "Also check what this engine can load and knows");
    list.flag("pedantic", options.pedantic, "Also report matters of taste, such as unused textures");
    list.flag("views", options.views,
              "Also search every view for halls of mirrors and, with --target vanilla, overflows");
    list.choice("nodes", options.stored_nodes, {{"stored", true}, {"build", false}},
                "The tree that views walk; one is built if the stored one is not sound");
    declare_codes(list, "ignore", options.ignore, "Leave out these codes, or every `warning` or `trick`");
    declare_codes(list, "fatal", options.fatal, "Count these codes, or every `warning` or `trick`, as errors");
}

Verb check_verb() {
    return make_verb<CheckCommand, declare_check, run_check>(
        {.name = "check",
         .summary = "Find the errors and renderer tricks in maps",
         .doing = "Checking",
         .examples = "cleave check castle.wad --iwad doom2.wad --report castle.html\n"
                     "cleave check castle.wad --fix -o mended.wad\n"
                     "cleave check castle.wad --target vanilla --ignore sky-step --fatal stuck-thing"});
}

}  // namespace cleave::detail::inline commands
