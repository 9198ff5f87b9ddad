#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "archive/output/output_folder.hpp"
#include "base/text.hpp"
#include "commands/run/map_loop.hpp"
#include "commands/trace_map.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {
namespace {

// What is kept of a trace for the report.
struct TraceSummary {
    JsonLine json;
    Diagnostics warnings;
    std::string file, page;
    int segs = 0, cuts = 0, depth = 0;
};

void declare_trace(OptionList& list, TraceCommand& command, OpenOptions& open) {
    list.output("DIR|OUT.zip", command.output, "The folder for map00.bin, map01.bin and so on, or a ZIP of them");
    list.list("map", "NAMES", open.maps,
              "Only these levels: slots from 0, as 3 or 0-9,12, or names, where MAP01 is slot 0");
    declare_tracing(list, command.trace);
    list.choice(
        "game", open.tile_game,
        {{"auto", std::nullopt}, {"wolf", TileGame::wolf}, {"spear", TileGame::spear}, {"noah", TileGame::noah}},
        "The game that the levels are for; auto detects it from the files' names");
}

JsonLine slot_json(int slot) {
    return JsonLine().integer("slot", slot).text("map", tile_map_label(slot));
}

TraceSummary summary_of(const TileMap& map, const TracedMap& traced) {
    const Trace& trace = traced.trace;
    const TraceTree& tree = trace.tree;
    JsonLine line = slot_json(map.slot);
    line.text("name", map.name)
        .count("traced", trace.segs.size())
        .integer("segs", tree.segs)
        .integer("cuts", tree.cuts);
    line.integer("depth", tree.depth).integer("nodes", tree.nodes).count("areas", trace.sounds.size());
    line.count("doors", trace.doors.size()).count("push_walls", trace.pushes.size()).count("bytes", trace.file.size());
    line.text("file", traced.file);
    if (!traced.page.empty()) line.text("page", traced.page);
    return {line, trace.warnings, traced.file, traced.page, tree.segs, tree.cuts, tree.depth};
}

// `written` is not empty.
void note_traced(Run& run, const OutputFolder& output, const std::vector<TraceSummary>& written, std::size_t failed) {
    std::size_t segs = 0, cuts = 0;
    int depth = 0;
    for (const TraceSummary& one : written) {
        segs += static_cast<std::size_t>(one.segs);
        cuts += static_cast<std::size_t>(one.cuts);
        depth = std::max(depth, one.depth);
    }
    const std::string last = std::filesystem::path(written.back().file).filename().string();
    const std::string files = written.front().file + (written.size() > 1 ? fmt::format(" to {}", last) : "");
    run.note(fmt::format("Wrote {}: {}, {} after {}, depth {}{}", output.where(files), counted(written.size(), "level"),
                         counted(segs, "seg"), counted(cuts, "cut"), depth,
                         failed > 0 ? fmt::format("; {} not written", counted(failed, "level")) : ""));
    if (!written.front().page.empty())
        run.note(fmt::format("Wrote the steps: open {} in a browser", output.where(written.front().page)));
}

void run_trace(Run& run, const TraceCommand& command) {
    const TileSet& set = tile_set_of(run.project);
    const OutputFolder output(run.destination(command.output));
    const Destination& folder = output.files();
    require_folder_name(folder);
    make_folder(folder);
    std::vector<TraceSummary> summaries(set.maps.size());
    MapLoop loop(set.maps);
    loop.run(run.pool, [&](std::size_t index) {
        summaries[index] = summary_of(set.maps[index], trace_map(set.maps[index], command.trace, folder));
    });
    output.finish(run.pool);

    std::map<int, JsonLine> by_slot;
    const auto report_failure = [&](int slot, const Diagnostic& failure) {
        run.add(failure);
        by_slot[slot] = slot_json(slot).text("failure", to_string(failure));
    };
    for (const BadTileMap& bad : set.bad_maps) report_failure(bad.slot, bad.failure);
    std::vector<TraceSummary> written;
    for (std::size_t index = 0; index < summaries.size(); ++index) {
        if (const std::optional<Diagnostic>& failure = loop.failure(index)) {
            report_failure(set.maps[index].slot, *failure);
            continue;
        }
        run.add(summaries[index].warnings);
        by_slot[set.maps[index].slot] = written.emplace_back(std::move(summaries[index])).json;
    }
    for (const auto& [slot, line] : by_slot) run.add_json(line);
    if (!written.empty()) note_traced(run, output, written, by_slot.size() - written.size());
}

}  // namespace

void declare_tracing(OptionList& list, TraceOptions& options) {
    list.flag("compat", options.compat, "Write MAPTRACE's exact bytes, and do not search for a better tree");
    list.mark_common({"compat"});
    list.flag("draw", options.draw, "Draw each step as SVG in DIR/mapNN, with an index.html that explains them");
    list.refuse_in_settings();
    list.flag("png", options.png, "As --draw, with the pictures as PNG");
    list.refuse_in_settings();
}

Verb trace_verb() {
    return make_verb<TraceCommand, declare_trace, run_trace>(
        {.name = "trace",
         .summary = "Trace Wolfenstein 3D and Noah's Ark levels into segs and BSP trees",
         .doing = "Tracing",
         .input = "MAPHEAD, GAMEMAPS or MAPTEMP, or their folder",
         .examples = "cleave trace MAPHEAD.N3D -o traced\n"
                     "cleave trace GAMEMAPS.WL6 --map 0-9 --compat -o traced"});
}

}  // namespace cleave::detail::inline commands
