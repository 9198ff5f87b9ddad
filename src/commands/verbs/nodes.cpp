#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/rebuild_wad.hpp"
#include "commands/run/rewrite_destination.hpp"
#include "commands/run/table.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_effort(OptionList& list, bool& smallest) {
    list.choice("effort", smallest, {{"normal", false}, {"small", true}},
                "With small, search far longer for a tree with fewer segs");
}

void declare_hints(OptionList& list, bool& tags, bool& polyobjects) {
    list.flag("ignore-tags", tags, "Ignore the line tags from 900 and the specials 1080 to 1086", false);
    list.flag("ignore-polyobjects", polyobjects, "Let partitions cross polyobjects' start cells", false);
}

void declare_nodes(OptionList& list, NodesCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("FILE|DIR/", command.output, "Where to write; a folder for several inputs (default: over INPUT)",
                false);
    declare_lumps(list, command.lumps);
    list.flag("only-stale", command.only_stale, "Build only the maps whose nodes are absent or stale");
}

void warn_of_idle_formats(Run& run, const LumpOptions& options, const Input& input) {
    const auto has = [&](MapFormat format) { return std::ranges::count(input.maps, format, &MapLumps::format) > 0; };
    if (!has(MapFormat::doom)) run.warn_if_given({"ignore-tags"}, "to maps that are not in Doom format");
    if (has(MapFormat::doom) || has(MapFormat::hexen)) return;
    run.warn_if_given({"gl", "no-blockmap"}, "to UDMF maps");
    if (const std::optional<NodeFormat> format = stored_format(options.format);
        format && !format_info(*format).is_gl && !format_info(*format).compressed)
        run.warn_if_given({"format"}, "to UDMF maps unless it names GL nodes");
}

JsonLine outcome_json(const MapOutcome& outcome) {
    JsonLine line;
    line.text("map", outcome.name).flag("built", outcome.built.has_value());
    if (outcome.failure) return line.text("failure", to_string(*outcome.failure));
    const TreeSummary& tree = outcome.built->trees.front();
    line.text("format", format_info(tree.format).name).integer("segs", tree.segs);
    line.integer("subsectors", tree.subsectors).integer("nodes", tree.nodes);
    if (outcome.kept) line.text("kept", outcome.kept == KeptFor::demo ? "demo" : "sound");
    if (outcome.limits.empty()) return line;
    JsonLine limits;
    for (const LimitUse& use : outcome.limits)
        limits.object(use.word,
                      JsonLine().count("before", use.before).count("after", use.after).count("limit", use.limit));
    return line.text("tree", outcome.keeps_stored_tree ? "stored" : "new").object("limits", limits);
}

// What each map takes of the original engine's limits, as "150 -> 130!".
void add_limits_table(Run& run, const std::vector<MapOutcome>& outcomes) {
    std::vector<Column> columns;
    std::vector<Row> rows;
    Row limits;
    for (const MapOutcome& outcome : outcomes) {
        if (outcome.limits.empty()) continue;
        columns = {{"map"}, {"tree"}};
        limits = {"limit", ""};
        Row& row = rows.emplace_back(Row{outcome.name, outcome.keeps_stored_tree ? "stored" : "new"});
        for (const LimitUse& use : outcome.limits) {
            columns.push_back({use.title, true});
            limits.push_back(fmt::format("{} ", use.limit));
            row.push_back(fmt::format("{} -> {}{}", use.before, use.after, use.after > use.limit ? '!' : ' '));
        }
    }
    if (rows.empty()) return;
    rows.push_back(limits);
    for (const std::string& line : table_lines(columns, std::move(rows))) run.add_text(line, false);
}

void note_built(Run& run, const std::vector<MapOutcome>& outcomes, const Destination& output) {
    std::size_t built = 0, kept = 0;
    TreeSummary total;
    for (const MapOutcome& outcome : outcomes) {
        if (outcome.kept) ++kept;
        if (!outcome.built || outcome.kept) continue;
        ++built;
        total.segs += outcome.built->trees.front().segs;
        total.subsectors += outcome.built->trees.front().subsectors;
    }
    if (kept == outcomes.size())
        run.warn_if_given({"format", "gl", "reject", "effort", "target", "no-blockmap"},
                          "to maps that keep their nodes");
    if (built + kept == 0) return;
    const std::size_t failed = outcomes.size() - built - kept;
    std::string line = built == 0 && output.is_input(run.project.path())
                           ? fmt::format("Left {} as it was: no map built", output.path)
                           : fmt::format("Wrote {}: {}, {}, {}", output.path, counted(built, "map"),
                                         counted(total.segs, "seg"), counted(total.subsectors, "subsector"));
    if (kept > 0) line += fmt::format("; {} kept with {} own nodes", counted(kept, "map"), kept == 1 ? "its" : "their");
    if (failed > 0) line += fmt::format("; {} copied unbuilt", counted(failed, "map"));
    run.note(line);
}

void build_input(Run& run, const NodesCommand& command, const Destination& output) {
    // The engine's limits, and where a player can go, depend on the game.
    Input input = command.lumps.target == Target::vanilla ? run.input() : run.unsettled_input();
    warn_of_idle_formats(run, command.lumps, input);
    RebuildOptions options = rebuild_options(command.lumps);
    options.only_stale = command.only_stale;
    const std::vector<MapOutcome> outcomes = rebuild_input(std::move(input), options, output, run.pool);
    run.add(diagnostics_of(outcomes));
    for (const MapOutcome& outcome : outcomes) run.add_json(outcome_json(outcome).text("file", run.project.path()));
    add_limits_table(run, outcomes);
    note_built(run, outcomes, output);
}

void run_nodes(InputLoop& inputs, const NodesCommand& first) {
    require_place_for_each(inputs, first.output);
    inputs.run([&](Run& run, const Command& command) {
        build_input(run, std::get<NodesCommand>(command), rewrite_destination(inputs, run.project, first.output));
    });
}

}  // namespace

void declare_reject(OptionList& list, Reject& reject) {
    list.choice("reject", reject,
                {{"auto", Reject::automatic},
                 {"keep", Reject::keep},
                 {"zero", Reject::zero},
                 {"empty", Reject::empty},
                 {"sight", Reject::sight}},
                "The REJECT table: the old one unless the map has changed, the old one if it fits, zeros, none, or one "
                "from lines of sight");
}

void declare_tree(OptionList& list, NodeOptions& options) {
    list.flag("minisegs", options.minisegs, "GL nodes: each subsector is a closed clockwise loop");
    declare_effort(list, options.smallest);
    declare_hints(list, options.tags, options.polyobjects);
    list.mark_common({"minisegs"});
}

void declare_lumps(OptionList& list, LumpOptions& options) {
    std::vector<std::pair<std::string_view, v1::NodeFormat>> formats = {{"auto", v1::NodeFormat::automatic}};
    while (formats.back().second != v1::NodeFormat::zgl3) {
        const auto next = static_cast<v1::NodeFormat>(formats.size());
        formats.emplace_back(format_info(*stored_format(next)).name, next);
    }
    list.choice("format", options.format, formats,
                "The node format; auto takes the most widely loaded one that holds the map");
    list.choice("gl", options.gl,
                {{"keep", GlLumps::keep}, {"none", GlLumps::none}, {"v2", GlLumps::v2}, {"v5", GlLumps::v5}},
                "glBSP's GL_ lumps; keep builds them anew for a map that has them");
    declare_reject(list, options.reject);
    declare_effort(list, options.smallest);
    list.choice("target", options.target, {{"any", Target::any}, {"vanilla", Target::vanilla}},
                "With vanilla, search at length for the tree and the blockmap that fit the original engine best");
    list.flag("no-blockmap", options.blockmap, "Leave BLOCKMAP empty, for a port that makes its own", false);
    declare_hints(list, options.tags, options.polyobjects);
    list.mark_common({"format", "target", "reject"});
}

Verb nodes_verb() {
    return make_verb_for_several<NodesCommand, declare_nodes, run_nodes>(
        {.name = "nodes",
         .summary = "Build the BSP nodes, blockmap and REJECT of each map",
         .doing = "Building nodes",
         .examples = "cleave nodes castle.wad -o built.wad\n"
                     "cleave nodes castle.wad --map MAP07 --format xgln\n"
                     "cleave nodes castle.wad --target vanilla\n"
                     "cleave nodes castle.wad castle.pk3 -o built/"});
}

}  // namespace cleave::detail::inline commands
