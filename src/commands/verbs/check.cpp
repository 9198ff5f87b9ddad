#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "base/progress.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/report/html_report.hpp"
#include "check/report/route_panel.hpp"
#include "check/tile_checks.hpp"
#include "commands/run/rewrite_destination.hpp"
#include "commands/verbs/check_baseline.hpp"
#include "commands/verbs/check_fix.hpp"
#include "commands/verbs/check_input.hpp"
#include "commands/verbs/check_text.hpp"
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
    list.refuse_in_settings();
    list.output("FILE|DIR/", command.output, "Where --fix writes; it may be INPUT. A folder for several inputs", false);
    list.input_path("baseline", command.baseline, "Leave out the findings that this file accepts");
    list.text("write-baseline", "FILE", command.write_baseline,
              "Accept all the findings, and record them in this file");
    list.flag("annotations", command.annotations, "Print the findings as annotations for GitHub Actions");
    declare_art(list, open);
}

std::vector<CheckedMap> check_tiles(Run& run, const CheckCommand& command) {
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
        if (!command.report.empty()) checked[index].route = route_panel(checked[index].level, checked[index].findings);
    });
    return those_done(run, loop, std::move(checked));
}

// One run of the command, over all its inputs.
class CheckRun {
public:
    // Throws, before any work is done, if an output or a baseline will not do.
    CheckRun(InputLoop& inputs, const CheckCommand& first)
        : inputs_(inputs),
          first_(first),
          style_{.names_files = inputs.has_several(), .annotations = first.annotations} {
        if (first.fix) require_place_for_each(inputs, first.output);
        if (!first.write_baseline.empty()) writer_.emplace(first.write_baseline, inputs);
        for (const InputLoop::Entry& entry : inputs.entries()) {
            const std::string& path = std::get<CheckCommand>(entry.task.command).baseline;
            if (!writer_ && !path.empty()) readers_.try_emplace(path, path, inputs);
        }
        if (!first.report.empty()) require_safe(page_destination(), FileKind::page);
        require_distinct_outputs();
    }

    void check(Run& run, const CheckCommand& own) {
        CheckCommand command = first_;
        command.check = own.check;
        command.baseline = own.baseline;
        const std::size_t failures = run.failure_count();
        std::vector<CheckedMap> maps =
            run.project.tiles() != nullptr ? check_tiles(run, command) : check_maps(run, command);
        if (maps.empty()) return;
        for (CheckedMap& map : maps) {
            map.file = run.project.path();
            select_findings(map.findings, command.check);
        }
        const bool is_whole = run.project.options().maps.empty() && run.failure_count() == failures;
        apply_baseline({run.project.path(), maps, command.check, is_whole}, command.baseline);
        for (CheckedMap& map : maps) {
            report_findings(run, map, style_);
            if (command.report.empty()) map.level = Level{.origin = map.level.origin};
            checked_.push_back(std::move(map));
        }
    }

    void finish() {
        if (checked_.empty()) return;
        if (count_findings(checked_, FindingKind::error) > 0) inputs_.mark_found_errors();
        report_totals();
        for (const auto& [path, reader] : readers_) inputs_.note(reader.summary());
        for (const std::string& summary : fix_summaries_) inputs_.note(summary);
        if (writer_) inputs_.attempt([&] { writer_->write(inputs_); });
        if (first_.report.empty()) return;
        write_output(page_destination(), as_bytes(html_report(checked_)));
        inputs_.note("Wrote " + page_destination().path);
    }

private:
    [[nodiscard]] Destination page_destination() const {
        Destination page = inputs_.destination(first_.report);
        page.option = "report";
        return page;
    }

    void require_distinct_outputs() const {
        const auto refuse_same = [&](const std::string& one, const std::string& other, const char* both,
                                     const char* option) {
            const Destination named = inputs_.destination(other);
            if (!one.empty() && !other.empty() && named.is_same_as(inputs_.destination(one)))
                throw Error("unsafe-output", {.file = named.path}, fmt::format("is named for both {}", both), option);
        };
        refuse_same(first_.output, first_.report, "the repairs and the page", "report");
        refuse_same(first_.output, first_.write_baseline, "the repairs and the baseline", "write-baseline");
        refuse_same(first_.report, first_.write_baseline, "the page and the baseline", "write-baseline");
    }

    std::vector<CheckedMap> check_maps(Run& run, const CheckCommand& command) {
        Input input = run.input();
        const ProjectArt arts = art_to_check(run.project, command.check);
        // Again, now that the files of this input and its art are known.
        if (!command.report.empty()) require_safe(page_destination(), FileKind::page);
        Fixes fixes;
        if (command.fix) {
            const ProgressScope fixing(0.5);
            fixes =
                fix_input(run, command, input, arts, rewrite_destination(inputs_, run.project, command.output), style_);
            fix_summaries_.push_back(fixes.summary);
        }
        const ProgressScope checking(command.fix ? 0.5 : 1);
        return check_input(run, command, input, arts);
    }

    void apply_baseline(const CheckedInput& input, const std::string& baseline) {
        const std::size_t first = accepted_.size();
        for (const CheckedMap& map : input.maps) accepted_.push_back(map.findings.size());
        if (writer_) {
            writer_->accept(input);
        } else if (!baseline.empty()) {
            readers_.at(baseline).accept(input, inputs_);
        }
        for (std::size_t index = 0; index < input.maps.size(); ++index)
            accepted_[first + index] -= input.maps[index].findings.size();
    }

    void report_totals() {
        std::set<std::string> files;
        std::size_t maps = 0;
        for (const CheckedMap& map : checked_) {
            files.insert(map.file);
            if (map.level.name() != whole_file) ++maps;
        }
        const auto has_findings = [](const CheckedMap& map) { return !map.findings.empty(); };
        const bool lists_findings = std::ranges::any_of(checked_, has_findings);
        const bool has_baseline = writer_ || !readers_.empty();
        if (inputs_.has_several() || (maps > 1 && lists_findings)) {
            if (lists_findings) inputs_.add_text("", false);
            for (const std::string& line :
                 count_table(checked_, std::span(accepted_).first(has_baseline ? accepted_.size() : 0),
                             failed_inputs(files), style_))
                inputs_.add_text(line, false);
        }
        inputs_.note(fmt::format("Checked {}{}: {}{}", counted(maps, "map"),
                                 inputs_.has_several() ? " in " + counted(files.size(), "file") : "",
                                 totals_text(checked_), has_baseline ? " outside the baseline" : ""));
    }

    [[nodiscard]] std::vector<std::string> failed_inputs(const std::set<std::string>& checked) const {
        std::vector<std::string> failed = inputs_.failed();
        std::erase_if(failed, [&](const std::string& input) { return checked.contains(input); });
        return failed;
    }

    InputLoop& inputs_;
    const CheckCommand& first_;
    FindingStyle style_;
    std::optional<BaselineWriter> writer_;
    std::map<std::string, BaselineReader> readers_;  // by path: inputs of different projects may each have their own
    std::vector<CheckedMap> checked_;
    std::vector<std::size_t> accepted_;  // for each of those
    std::vector<std::string> fix_summaries_;
};

void run_check(InputLoop& inputs, const CheckCommand& first) {
    if (first.fix && first.output.empty())
        throw bad_option("output", "must be given for the repairs; it may be the input itself");
    if (!first.fix && !first.output.empty())
        throw bad_option("output", "is only for the repairs of fix; a page of findings is a report");
    inputs.attempt([&] {
        CheckRun all(inputs, first);
        inputs.run([&](Run& run, const Command& command) { all.check(run, std::get<CheckCommand>(command)); });
        all.finish();
    });
    if (first.annotations) annotate_failures(inputs);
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
    list.mark_common({"target", "views"});
}

Verb check_verb() {
    return make_verb_for_several<CheckCommand, declare_check, run_check>(
        {.name = "check",
         .summary = "Find the errors and renderer tricks in maps",
         .doing = "Checking",
         .examples = "cleave check castle.wad --iwad doom2.wad --report castle.html\n"
                     "cleave check castle.wad --fix -o mended.wad\n"
                     "cleave check castle.wad castle.pk3 --write-baseline known.txt\n"
                     "cleave check castle.wad --target vanilla --ignore sky-step --fatal stuck-thing"});
}

}  // namespace cleave::detail::inline commands
