#include <fmt/core.h>

#include <filesystem>

#include "commands.hpp"
#include "common_options.hpp"
#include "formats/rebuild_wad.hpp"
#include "heap.hpp"
#include "json_line.hpp"
#include "progress_line.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace cleave::cli {
namespace {

struct NodesOptions {
    CommonOptions common;
    std::string output;
    std::optional<NodeFormat> format, gl_format;
    RejectMode reject = RejectMode::usual;
    bool smallest = false;
    bool ignore_tags = false, ignore_polyobjects = false, no_blockmap = false;
};

void declare(Flags& flags, NodesOptions& options) {
    declare_common(flags, options.common);
    flags.text("-o,--output", "FILE", options.output, "Where to write (default: over INPUT)");
    std::vector<std::pair<std::string, std::optional<NodeFormat>>> formats = {{"auto", std::nullopt}};
    for (const NodeFormatFacts& format : node_formats) {
        if (format.stream || has_whole_vertices(format.format)) formats.emplace_back(format.name, format.format);
    }
    flags.choice("--format", options.format, formats,
                 "The node format; auto takes the most widely loaded one that holds the map");
    flags.choice("--gl", options.gl_format, {{"v2", NodeFormat::gl2}, {"v5", NodeFormat::gl5}},
                 "Also write glBSP's GL_ lumps");
    flags.choice("--reject", options.reject,
                 {{"keep", RejectMode::keep},
                  {"zero", RejectMode::zero},
                  {"empty", RejectMode::empty},
                  {"sight", RejectMode::sight}},
                 "The REJECT table: the old one if it fits, zeros, none, or one from lines of sight (default: keep; "
                 "for UDMF, none)");
    flags.choice("--effort", options.smallest, {{"normal", false}, {"small", true}},
                 "With small, search far longer for a tree with fewer segs");
    flags.toggle("--no-blockmap", options.no_blockmap, "Leave BLOCKMAP empty, for a port that makes its own");
    flags.toggle("--ignore-tags", options.ignore_tags, "Ignore the line tags from 900 and the specials 1080 to 1086");
    flags.toggle("--ignore-polyobjects", options.ignore_polyobjects, "Let partitions cross polyobjects' start cells");
}

RebuildOptions rebuild_options(const NodesOptions& options) {
    RebuildOptions rebuild{.blockmap = !options.no_blockmap,
                           .reject = options.reject,
                           .smallest = options.smallest,
                           .honour_marks = !options.ignore_tags,
                           .protect_polyobjects = !options.ignore_polyobjects};
    if (options.gl_format) rebuild.gl_formats = {*options.gl_format};
    return options.format ? with_format(rebuild, *options.format) : rebuild;
}

void print_json(const MapOutcome& outcome) {
    JsonLine line;
    line.text("map", outcome.name).flag("built", outcome.built.has_value());
    if (outcome.built) {
        const TreeSummary& tree = outcome.built->trees.front();
        line.text("format", facts(tree.format).name).integer("segs", tree.segs);
        line.integer("subsectors", tree.leaves).integer("nodes", tree.nodes);
    } else {
        line.text("failure", outcome.failure);
    }
    line.print();
}

int run(const NodesOptions& options) {
    const CommonOptions& common = options.common;
    if (std::error_code unknown; options.output.empty() && std::filesystem::is_other(common.input, unknown)) {
        throw Error({.file = common.input},
                    "is no ordinary file, so it cannot be rebuilt in place; name an output with -o");
    }
    if (!stderr_is_terminal()) avoid_alarming_editors();
    use_few_large_pages();
    const ProgressLine progress("Building nodes", common);
    Workers workers(common.threads);
    const AnyInput input = open_input(common);
    const std::string& output = options.output.empty() ? common.input : options.output;
    const std::vector<MapOutcome> outcomes = rebuild_input(input, rebuild_options(options), output, workers);

    std::size_t built = 0;
    TreeSummary total;
    for (const MapOutcome& outcome : outcomes) {
        if (!outcome.built) {
            print_error(outcome.failure);
            continue;
        }
        ++built;
        total.segs += outcome.built->trees.front().segs;
        total.leaves += outcome.built->trees.front().leaves;
        for (const std::string& warning : outcome.built->warnings) {
            if (!common.quiet) print_warning(warning);
        }
    }
    for (const MapOutcome& outcome : outcomes) {
        if (common.json) print_json(outcome);
    }
    const std::size_t failed = outcomes.size() - built;
    if (built > 0 && !common.quiet) {
        print_note(fmt::format("Wrote {}: {}, {}, {}{}", output, counted(built, "map"), counted(total.segs, "seg"),
                               counted(total.leaves, "subsector"),
                               failed > 0 ? fmt::format("; {} copied unbuilt", counted(failed, "map")) : ""));
    }
    return failed > 0 || !input.failures.empty() ? exit_bad_input : exit_done;
}

}  // namespace

Command nodes_command() {
    return make_command<NodesOptions>({.name = "nodes",
                                       .summary = "Build the BSP nodes, blockmap and REJECT of each map",
                                       .examples = "  cleave nodes castle.wad -o built.wad\n"
                                                   "  cleave nodes castle.wad --map MAP07 --format xgln"},
                                      declare, run);
}

}  // namespace cleave::cli
