#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "commands.hpp"
#include "commands/rebuild_wad.hpp"
#include "common_options.hpp"
#include "heap.hpp"
#include "json_line.hpp"
#include "platform/paths.hpp"
#include "progress_line.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

enum class GlLumps : std::uint8_t { keep, none, v2, v5 };

struct NodesOptions {
    CommonOptions common;
    std::string output;
    std::optional<NodeFormat> format;
    GlLumps gl = GlLumps::keep;
    RejectMode reject = RejectMode::usual;
    bool smallest = false, only_stale = false;
    bool ignore_tags = false, ignore_polyobjects = false, no_blockmap = false;
};

void declare(Flags& flags, NodesOptions& options) {
    declare_common(flags, options.common);
    flags.text("-o,--output", "FILE", options.output, "Where to write (default: over INPUT)");
    std::vector<std::pair<std::string, std::optional<NodeFormat>>> formats = {{"auto", std::nullopt}};
    for (const NodeFormatInfo& format : node_formats) {
        if (format.is_extended || has_integer_vertices(format.format)) formats.emplace_back(format.name, format.format);
    }
    flags.choice("--format", options.format, formats,
                 "The node format; auto takes the most widely loaded one that holds the map");
    flags.choice("--gl", options.gl,
                 {{"keep", GlLumps::keep}, {"none", GlLumps::none}, {"v2", GlLumps::v2}, {"v5", GlLumps::v5}},
                 "glBSP's GL_ lumps; keep builds them anew for a map that has them");
    flags.choice("--reject", options.reject,
                 {{"auto", RejectMode::usual},
                  {"keep", RejectMode::keep},
                  {"zero", RejectMode::zero},
                  {"empty", RejectMode::empty},
                  {"sight", RejectMode::sight}},
                 "The REJECT table: the old one unless the map has changed, the old one if it fits, zeros, none, or "
                 "one from lines of sight");
    flags.toggle("--only-stale", options.only_stale, "Build only the maps whose nodes are absent or stale");
    flags.choice("--effort", options.smallest, {{"normal", false}, {"small", true}},
                 "With small, search far longer for a tree with fewer segs");
    flags.toggle("--no-blockmap", options.no_blockmap, "Leave BLOCKMAP empty, for a port that makes its own");
    flags.toggle("--ignore-tags", options.ignore_tags, "Ignore the line tags from 900 and the specials 1080 to 1086");
    flags.toggle("--ignore-polyobjects", options.ignore_polyobjects, "Let partitions cross polyobjects' start cells");
}

RebuildOptions rebuild_options(const NodesOptions& options) {
    RebuildOptions rebuild{.keep_gl_lumps = options.gl == GlLumps::keep,
                           .blockmap = !options.no_blockmap,
                           .reject = options.reject,
                           .smallest = options.smallest,
                           .honour_marks = !options.ignore_tags,
                           .protect_polyobjects = !options.ignore_polyobjects,
                           .only_stale = options.only_stale};
    if (options.gl == GlLumps::v2) rebuild.gl_formats = {NodeFormat::gl2};
    if (options.gl == GlLumps::v5) rebuild.gl_formats = {NodeFormat::gl5};
    return options.format ? with_format(rebuild, *options.format) : rebuild;
}

void print_json(const MapOutcome& outcome) {
    JsonLine line;
    line.text("map", outcome.name).flag("built", outcome.built.has_value());
    if (outcome.built) {
        const TreeSummary& tree = outcome.built->trees.front();
        line.text("format", format_info(tree.format).name).integer("segs", tree.segs);
        line.integer("subsectors", tree.subsectors).integer("nodes", tree.nodes);
        if (outcome.kept) line.text("kept", outcome.kept == KeptFor::demo ? "demo" : "sound");
    } else {
        line.text("failure", outcome.failure);
    }
    line.print();
}

void warn_of_idle_flags(const NodesOptions& options, const Input& input) {
    const auto has = [&](MapFormat format) { return std::ranges::count(input.maps, format, &MapLumps::format) > 0; };
    if (!has(MapFormat::doom)) warn_of_idle(options.common, {"--ignore-tags"}, "to maps that are not in Doom format");
    if (has(MapFormat::doom) || has(MapFormat::hexen)) return;
    warn_of_idle(options.common, {"--gl", "--no-blockmap"}, "to UDMF maps");
    if (options.format && !format_info(*options.format).is_gl && !format_info(*options.format).compressed)
        warn_of_idle(options.common, {"--format"}, "to UDMF maps unless it names GL nodes");
}

void print_summary(const std::vector<MapOutcome>& outcomes, const std::string& output, bool is_in_place) {
    std::size_t built = 0, kept = 0;
    TreeSummary total;
    for (const MapOutcome& outcome : outcomes) {
        if (outcome.kept) ++kept;
        if (!outcome.built || outcome.kept) continue;
        ++built;
        total.segs += outcome.built->trees.front().segs;
        total.subsectors += outcome.built->trees.front().subsectors;
    }
    if (built + kept == 0) return;
    const std::size_t failed = outcomes.size() - built - kept;
    std::string line = built == 0 && is_in_place
                           ? fmt::format("Left {} as it was: no map built", output)
                           : fmt::format("Wrote {}: {}, {}, {}", output, counted(built, "map"),
                                         counted(total.segs, "seg"), counted(total.subsectors, "subsector"));
    if (kept > 0) line += fmt::format("; {} kept with {} own nodes", counted(kept, "map"), kept == 1 ? "its" : "their");
    if (failed > 0) line += fmt::format("; {} copied unbuilt", counted(failed, "map"));
    print_note(line);
}

int run(const NodesOptions& options) {
    const CommonOptions& common = options.common;
    if (std::error_code unknown; options.output.empty() && std::filesystem::is_other(common.input, unknown)) {
        throw Error({.file = common.input},
                    "is no ordinary file, so it cannot be rebuilt in place; name an output with -o");
    }

    use_few_large_pages();
    const ProgressLine progress("Building nodes", common);
    ThreadPool pool(common.threads);
    const AnyInput input = open_input(common);
    warn_of_idle_flags(options, input);
    Destination output = destination_for(options.output.empty() ? common.input : options.output, input);
    output.is_named = !options.output.empty();
    const std::vector<MapOutcome> outcomes = rebuild_input(input, rebuild_options(options), output, pool);

    std::size_t failed = 0;
    for (const MapOutcome& outcome : outcomes) {
        if (!outcome.built) {
            print_error(outcome.failure);
            ++failed;
        } else if (!common.quiet) {
            std::ranges::for_each(outcome.built->warnings, print_warning);
        }
    }
    for (const MapOutcome& outcome : outcomes) {
        if (common.json) print_json(outcome);
    }
    if (std::ranges::all_of(outcomes, [](const MapOutcome& outcome) { return outcome.kept.has_value(); }))
        warn_of_idle(common, {"--format", "--gl", "--reject", "--effort", "--no-blockmap"},
                     "to maps that keep their nodes");
    report_output(output, common);
    if (!common.quiet) print_summary(outcomes, output.path, is_same_file(common.input, output.path));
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

}  // namespace cleave::detail::cli
