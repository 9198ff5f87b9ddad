#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "art_options.hpp"
#include "base/suggest.hpp"
#include "check/check_level.hpp"
#include "check/html_report.hpp"
#include "check/tile_checks.hpp"
#include "check_fix.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "finding_report.hpp"
#include "formats/read_level.hpp"
#include "platform/paths.hpp"
#include "progress_line.hpp"
#include "report.hpp"
#include "wolf3d/convert/tile_level.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::cli {
namespace {

struct CheckFlags {
    CommonOptions common;
    ArtOptions art;
    CheckOptions check;
    std::vector<std::string> ignored, fatal;
    std::string report;
    bool views = false;
    FixOptions fix;
};

struct Outcome {
    CheckedMap checked;
    std::string failure;
};

void declare(Flags& flags, CheckFlags& options) {
    declare_common(flags, options.common);
    flags.choice("--target", options.check.target,
                 {{"vanilla", Target::vanilla},
                  {"limit-removing", Target::limit_removing},
                  {"boom", Target::boom},
                  {"zdoom", Target::zdoom}},
                 "Also check what this engine can load and knows");
    flags.toggle("--pedantic", options.check.pedantic, "Also report matters of taste, such as unused textures");
    flags.toggle("--views", options.views,
                 "Also search every view for halls of mirrors and, with --target vanilla, overflows");
    flags.repeated_text("--ignore", "CODES", options.ignored, "Leave out these codes, or every `warning` or `trick`");
    flags.repeated_text("--fatal", "CODES", options.fatal,
                        "Count these codes, or every `warning` or `trick`, as errors");
    flags.text("--report", "OUT.html", options.report, "Write a page with the findings marked on a plan");
    declare_fix(flags, options.fix);
    declare_art(flags, options.art);
}

// The codes and kinds that a flag's comma-separated values name.
class Selection {
public:
    explicit Selection(const std::vector<std::string>& lists) {
        for (const std::string& list : lists) {
            for (std::size_t start = 0; start <= list.size();) {
                const std::size_t end = std::min(list.find(',', start), list.size());
                const std::string& word = words_.emplace_back(list.substr(start, end - start));
                if (!is_code(word) && word != "warning" && word != "trick") refuse(word);
                start = end + 1;
            }
        }
    }

    [[nodiscard]] bool has(std::string_view word) const { return std::ranges::find(words_, word) != words_.end(); }
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

private:
    [[noreturn]] static void refuse(const std::string& word) {
        std::vector<std::string> known = {"warning", "trick"};
        known.insert(known.end(), finding_codes.begin(), finding_codes.end());
        throw Error(
            fmt::format("\"{}\" is no code; a finding shows its code in brackets{}", word, did_you_mean(word, known)));
    }

    std::vector<std::string> words_;
};

// A code outranks a kind, so `--ignore warning --fatal stuck-thing` does what it says.
void apply(const Selection& ignored, const Selection& fatal, Findings& findings) {
    std::erase_if(findings, [&](const Finding& finding) {
        return ignored.has(finding.code.name()) ||
               (ignored.has(name_of(finding.kind)) && !fatal.has(finding.code.name()));
    });
    for (Finding& finding : findings) {
        if (fatal.has(finding.code.name()) || fatal.has(name_of(finding.kind))) finding.kind = FindingKind::error;
    }
    std::ranges::stable_sort(findings, {}, &Finding::kind);
}

// Returns whether there was one to write. It comes before the findings, since `| head` ends the program among those.
bool write_report(const Destination& report, std::span<const CheckedMap> checked) {
    if (report.path.empty() || checked.empty()) return false;
    write_output(report, as_bytes(html_report(checked)));
    return true;
}

int exit_status_of(std::span<const CheckedMap> checked) {
    return count_findings(checked, FindingKind::error) > 0 ? exit_found_errors : exit_done;
}

int check_tile_set(const CheckFlags& options, const Selection& ignored, const Selection& fatal) {
    const CommonOptions& common = options.common;
    if (options.fix.is_wanted || options.check.target || options.views) {
        throw Error({.file = common.input},
                    "--fix, --target and --views are not for tile maps; `cleave convert` makes a WAD of them");
    }
    warn_of_idle(common, {"--pedantic", "--iwad", "--file", "--palette"}, "in a check of tile maps");
    const FileReader reader;
    const TileSet set = open_chosen_tiles(common.input, common.maps, common.tiles.dialect, reader);
    const Destination report(options.report, Output(reader));
    for (const BadTileMap& bad : set.bad_maps) print_error(located(bad.origin, bad.problem));
    std::vector<CheckedMap> checked(set.maps.size());
    ThreadPool(common.threads).for_each(checked.size(), [&](std::size_t index) {
        const ProgressScope share(1, checked.size());
        const TileMap& map = set.maps[index];
        checked[index] = {options.report.empty() ? Level{.origin = map.origin} : tile_level(map, 0).level,
                          check_tile_map(map)};
        apply(ignored, fatal, checked[index].findings);
    });

    const bool reports = write_report(report, checked);
    for (const CheckedMap& map : checked) print_findings(map, common);
    if (!common.quiet && !checked.empty()) {
        print_totals(checked);
        if (reports) print_note("Wrote " + options.report);
    }
    return set.bad_maps.empty() ? exit_status_of(checked) : exit_bad_input;
}

int run(const CheckFlags& options) {
    const CommonOptions& common = options.common;
    const Selection ignored(options.ignored);
    const Selection fatal(options.fatal);
    verify(options.fix);
    const ProgressLine progress("Checking", common);
    // A Doom game does not suit a tile set, as open_input will say.
    if (is_tile_set(common.input) && !common.game) return check_tile_set(options, ignored, fatal);
    ThreadPool pool(common.threads);
    AnyInput input = open_input(common);
    const InputArt arts(options.art, input);
    const Destination report = destination_for(options.report, input);
    if (!report.path.empty()) {
        require_safe(report, FileKind::page);
        if (options.fix.is_wanted && is_same_file(options.fix.output, report.path))
            throw Error({.file = report.path}, "is named for both -o and --report");
    }
    Fixes fixes;
    const double part_fixing = options.fix.is_wanted ? 0.5 : 0;
    if (options.fix.is_wanted) {
        const ProgressScope share(part_fixing);
        fixes = fix_input(input, arts, {.spared = ignored.words()}, options.fix.output, common, pool);
    }

    std::vector<Outcome> outcomes(input.maps.size());
    arts.for_each_map(input.maps, pool, [&](std::size_t index, const Art& art) {
        const ProgressScope share((1 - part_fixing) / static_cast<double>(outcomes.size()));
        CheckOptions check = options.check;
        check.guessed_art = arts.of(input.maps[index].name()).guessed_game;
        if (options.views) check.view_pool = &pool;
        CheckedMap& map = outcomes[index].checked;
        try {
            Level level = read_level(input.maps[index], pool);
            map.findings = check_level(level, art, &input.maps[index], check);
            apply(ignored, fatal, map.findings);
            map.level = options.report.empty() ? Level{.origin = level.origin} : std::move(level);
        } catch (const Error& error) {
            outcomes[index].failure = error.what();
        }
    });

    std::vector<CheckedMap> checked;
    for (Outcome& outcome : outcomes) {
        if (outcome.failure.empty()) {
            checked.push_back(std::move(outcome.checked));
        } else {
            print_error(outcome.failure);
        }
    }
    const bool reports = write_report(report, checked);
    for (const CheckedMap& map : checked) print_findings(map, common);
    if (!common.quiet && !checked.empty()) {
        report_iwad(arts.all());
        print_totals(checked);
        if (options.fix.is_wanted) print_totals(fixes, options.fix.output);
        if (reports) print_note("Wrote " + options.report);
    }
    if (checked.size() < outcomes.size() || !input.failures.empty() || fixes.has_failed) return exit_bad_input;
    return exit_status_of(checked);
}

}  // namespace

Command check_command() {
    return make_command<CheckFlags>(
        {.name = "check",
         .summary = "Find the errors and renderer tricks in maps",
         .examples = "  cleave check castle.wad --iwad doom2.wad --report castle.html\n"
                     "  cleave check castle.wad --fix -o mended.wad\n"
                     "  cleave check castle.wad --target vanilla --ignore sky-step --fatal stuck-thing"},
        declare, run);
}

}  // namespace cleave::detail::cli
