#include "wolf3d/trace/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "archive/output/file_set.hpp"
#include "archive/output/write_archive.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "json_line.hpp"
#include "progress_line.hpp"
#include "project/any_input.hpp"
#include "report.hpp"
#include "wolf3d/read/read_tiles.hpp"
#include "wolf3d/trace/trace_figures.hpp"

namespace cleave::detail::cli {
namespace {

struct TraceOptions {
    CommonOptions common;
    std::optional<Dialect> dialect;
    std::string output;
    bool compat = false;
    bool draw = false, png = false;
};

// What became of one slot.
struct TracedSlot {
    int slot = 0;
    std::string failure;
    std::vector<std::string> warnings;
    std::string file, page;
    int segs = 0, cuts = 0, depth = 0;
    JsonLine json;
};

void declare(Flags& flags, TraceOptions& options) {
    flags.required_text("INPUT", "FILE", options.common.input, "MAPHEAD, GAMEMAPS or MAPTEMP, or their folder");
    flags.required_text("-o,--output", "DIR", options.output, "The folder for map00.bin, map01.bin and so on");
    flags.repeated_text("--map", "NAMES", options.common.maps,
                        "Only these levels: slots from 0, as 3 or 0-9,12, or names, where MAP01 is slot 0");
    flags.toggle("--compat", options.compat, "Write MAPTRACE's very bytes, and do not search for a better tree");
    flags.toggle("--draw", options.draw, "Draw each step as SVG in DIR/mapNN, with an index.html that explains them");
    flags.toggle("--png", options.png, "As --draw, with the pictures as PNG");
    flags.choice("--game", options.dialect,
                 {{"auto", std::nullopt}, {"wolf", Dialect::wolf}, {"spear", Dialect::spear}, {"noah", Dialect::noah}},
                 "The game that the levels are for; auto tells it from the files' names");
    declare_running(flags, options.common);
}

std::string slot_stem(const TileMap& map) {
    return fmt::format("map{:02}", map.slot);
}

// Commits the batch, and returns the page's path.
std::string write_steps(FileBatch& batch, const Trace& trace, const TileMap& map, const TraceOptions& options) {
    const std::string title = fmt::format("{}{}{}", tile_map_label(map.slot), map.name.empty() ? "" : " ", map.name);
    const std::string extension = options.png ? ".png" : ".svg";
    FileSet set(batch, slot_stem(map) + "/index.html");
    draw_trace_steps(trace, title, [&](const std::string& name, const Illustration& picture) {
        if (options.png) {
            set.add(name + extension, png_of(picture));
        } else {
            set.add(name + extension, as_bytes(svg_of(picture)));
        }
    });
    std::string page = set.add("index.html", as_bytes(trace_lesson(trace, title)));
    set.commit([&](const std::string& name) {
        return is_numbered_name(name, split_picture_prefix, ".svg") ||
               is_numbered_name(name, split_picture_prefix, ".png");
    });
    return page;
}

void write_traced(const TileMap& map, const TraceOptions& options, const Destination& folder, TracedSlot& result) {
    const Trace trace = trace_level(map, options.compat ? TraceRule::compat : TraceRule::search, map.origin);
    const bool draws = options.draw || options.png;
    FileBatch batch(folder);
    result.file = batch.add(slot_stem(map) + ".bin", trace.file);
    if (draws) {
        result.page = write_steps(batch, trace, map, options);
    } else {
        batch.commit();
    }

    const TraceTree& tree = trace.tree;
    result.warnings = trace.warnings;
    result.segs = tree.segs;
    result.cuts = tree.cuts;
    result.depth = tree.depth;
    result.json.text("name", map.name)
        .integer("traced", std::ssize(trace.segs))
        .integer("segs", tree.segs)
        .integer("cuts", tree.cuts)
        .integer("depth", tree.depth)
        .integer("nodes", tree.nodes)
        .integer("areas", std::ssize(trace.sounds))
        .integer("doors", std::ssize(trace.doors))
        .integer("push_walls", std::ssize(trace.pushes))
        .integer("bytes", std::ssize(trace.file))
        .text("file", result.file);
    if (draws) result.json.text("page", result.page);
}

TracedSlot trace_slot(const TileSet& set, int slot, const TraceOptions& options, const Destination& folder) {
    TracedSlot result{.slot = slot};
    result.json.integer("slot", slot).text("map", tile_map_label(slot));
    try {
        const auto bad = std::ranges::find(set.bad_maps, slot, &BadTileMap::slot);
        if (bad != set.bad_maps.end()) throw Error(bad->origin, bad->problem);
        write_traced(*std::ranges::find(set.maps, slot, &TileMap::slot), options, folder, result);
    } catch (const Error& failure) {
        result.failure = failure.what();
        result.json.text("failure", result.failure);
    }
    return result;
}

// `written` is not empty.
void print_traced(const std::vector<TracedSlot>& written, std::size_t failed) {
    std::size_t segs = 0;
    std::size_t cuts = 0;
    int depth = 0;
    for (const TracedSlot& result : written) {
        segs += static_cast<std::size_t>(result.segs);
        cuts += static_cast<std::size_t>(result.cuts);
        depth = std::max(depth, result.depth);
    }
    const std::string last = std::filesystem::path(written.back().file).filename().string();
    print_note(fmt::format("Wrote {}{}: {}, {} after {}, depth {}{}", written.front().file,
                           written.size() > 1 ? fmt::format(" to {}", last) : "", counted(written.size(), "level"),
                           counted(segs, "seg"), counted(cuts, "cut"), depth,
                           failed > 0 ? fmt::format("; {} not written", counted(failed, "level")) : ""));
    if (!written.front().page.empty())
        print_note(fmt::format("Wrote the steps: open {} in a browser", written.front().page));
}

int run(const TraceOptions& options) {
    const CommonOptions& common = options.common;
    const ProgressLine progress("Tracing", common);
    const FileReader reader;
    const TileSet set = open_tile_set(common.input, options.dialect, reader);
    const Destination folder(options.output, Output(reader));
    const std::vector<int> slots = chosen_slots(set, common.maps);
    require_folder_name(options.output);
    make_folder(options.output);
    std::vector<TracedSlot> results(slots.size());
    ThreadPool(common.threads).for_each(slots.size(), [&](std::size_t index) {
        const ProgressScope share(1, slots.size());
        results[index] = trace_slot(set, slots[index], options, folder);
    });

    for (const TracedSlot& result : results) {
        if (!result.failure.empty()) print_error(result.failure);
        if (!common.quiet) std::ranges::for_each(result.warnings, print_warning);
        if (common.json) result.json.print();
    }
    report_output(folder, common);
    const std::size_t failed = std::erase_if(results, [](const TracedSlot& one) { return !one.failure.empty(); });
    if (!results.empty() && !common.quiet) print_traced(results, failed);
    return failed > 0 ? exit_bad_input : exit_done;
}

}  // namespace

Command trace_command() {
    return make_command<TraceOptions>({.name = "trace",
                                       .summary = "Trace Wolfenstein 3D and Noah's Ark levels into segs and BSP trees",
                                       .examples = "  cleave trace MAPHEAD.N3D -o traced\n"
                                                   "  cleave trace GAMEMAPS.WL6 --map 0-9 --compat -o traced"},
                                      declare, run);
}

}  // namespace cleave::detail::cli
