#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "formats/read_level.hpp"
#include "game/maps/map_info.hpp"
#include "info_tiles.hpp"
#include "json_line.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "progress_line.hpp"
#include "report.hpp"
#include "table.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::cli {
namespace {

struct StoredTree {
    std::string format;
    std::string damage;  // if there is any, nothing is counted
    std::uint32_t segs = 0, subsectors = 0, nodes = 0;
};

constexpr std::array<const char*, 5> count_names = {"things", "lines", "sides", "vertices", "sectors"};

struct MapSummary {
    std::string name, format, game = "-";
    std::string failure;  // why the map cannot be read; if so, nothing is counted
    std::array<std::uint32_t, count_names.size()> counts{};
    std::optional<Bounds> bounds;
    std::vector<StoredTree> trees;
    MapInfo info;
};

const char* name_of(MapFormat format) {
    return format == MapFormat::doom ? "doom" : format == MapFormat::hexen ? "hexen" : "udmf";
}

void count_tree(StoredTree& summary, const MapLumps& map, const Level& level, NodeFormat format) {
    try {
        const Tree tree = read_nodes(map, level, format);
        summary.segs = tree.segs.size();
        summary.subsectors = tree.subsectors.size();
        summary.nodes = tree.nodes.size();
    } catch (const Error& damage) {
        summary.damage = damage.what();
    }
}

MapSummary summarise(const MapLumps& map, ThreadPool& pool) {
    MapSummary summary{.name = map.name(), .format = name_of(map.format)};
    std::optional<Level> level;
    try {
        level = read_level(map, pool);
        summary.game = game_info(level->game).word;
        summary.counts = {level->things.size(), level->lines.size(), level->sides.size(), level->vertices.size(),
                          level->sectors.size()};
        summary.bounds = bounds(*level);
    } catch (const Error& failure) {
        summary.failure = failure.what();
    }
    for (const NodeFormat format : stored_node_formats(map)) {
        summary.trees.push_back({.format = std::string(format_info(format).name)});
        if (level) count_tree(summary.trees.back(), map, *level, format);
    }
    return summary;
}

void print_json(const MapSummary& map) {
    JsonLine line;
    line.text("map", map.name).text("format", map.format);
    if (!map.info.title.empty()) line.text("title", map.info.title);
    if (!map.info.sky.empty()) line.text("sky", map.info.sky);
    if (map.failure.empty()) {
        line.text("game", map.game);
        for (std::size_t at = 0; at < count_names.size(); ++at) line.integer(count_names[at], map.counts[at]);
    } else {
        line.text("failure", map.failure);
    }
    if (map.bounds) {
        line.object("bounds", JsonLine()
                                  .real("left", to_units(map.bounds->low.x))
                                  .real("bottom", to_units(map.bounds->low.y))
                                  .real("right", to_units(map.bounds->high.x))
                                  .real("top", to_units(map.bounds->high.y)));
    }
    std::vector<JsonLine> trees;
    for (const StoredTree& tree : map.trees) {
        JsonLine& entry = trees.emplace_back().text("format", tree.format);
        if (!tree.damage.empty()) {
            entry.text("damage", tree.damage);
        } else if (map.failure.empty()) {
            entry.integer("segs", tree.segs).integer("subsectors", tree.subsectors).integer("nodes", tree.nodes);
        }
    }
    line.objects("nodes", trees).print();
}

std::string nodes_cell(const MapSummary& map) {
    std::string cell;
    for (const StoredTree& tree : map.trees) {
        cell += (cell.empty() ? "" : ", ") + tree.format;
        if (!tree.damage.empty()) {
            cell += " (damaged)";
        } else if (map.failure.empty()) {
            cell += fmt::format(" ({}, {})", counted(tree.segs, "seg"), counted(tree.subsectors, "subsector"));
        }
    }
    return cell.empty() ? "none" : cell;
}

void print_maps(const std::vector<MapSummary>& maps) {
    std::vector<Column> columns = {{"map"}, {"format"}, {"game"}};
    for (const char* name : count_names) columns.push_back({name, true});
    columns.insert(columns.end(), {{"x", true}, {"y", true}, {"nodes"}});
    const bool has_titles = std::ranges::any_of(maps, [](const MapSummary& map) { return !map.info.title.empty(); });
    if (has_titles) columns.push_back({"title"});

    const auto span = [](Fixed low, Fixed high) { return fmt::format("{}..{}", to_units(low), to_units(high)); };
    std::vector<Row> rows;
    for (const MapSummary& map : maps) {
        Row& row = rows.emplace_back(Row{map.name, map.format, map.game});
        for (const std::uint32_t count : map.counts) row.push_back(map.failure.empty() ? std::to_string(count) : "-");
        row.push_back(map.bounds ? span(map.bounds->low.x, map.bounds->high.x) : "-");
        row.push_back(map.bounds ? span(map.bounds->low.y, map.bounds->high.y) : "-");
        row.push_back(nodes_cell(map));
        if (has_titles) row.push_back(map.info.title.empty() ? "-" : map.info.title);
    }
    print_table(columns, std::move(rows));
}

int run(const CommonOptions& options) {
    // A Doom game does not suit a tile set, as open_input will say.
    if (is_tile_set(options.input) && !options.game) return list_tile_maps(options);
    const ProgressLine progress("Reading", options);
    const AnyInput input = open_input(options);
    std::vector<MapSummary> maps;
    ThreadPool pool(options.threads);
    for (const MapLumps& map : input.maps) {
        const ProgressScope share(1, input.maps.size());
        maps.push_back(summarise(map, pool));
    }
    const MapInfos infos(LoadOrder::of({input.archive}));
    for (MapSummary& map : maps) map.info = infos.of(map.name);
    if (!options.json) print_maps(maps);

    int status = input.failures.empty() ? exit_done : exit_bad_input;
    for (const MapSummary& map : maps) {
        if (options.json) print_json(map);
        for (const StoredTree& tree : map.trees) {
            if (!tree.damage.empty() && !options.quiet) print_warning(tree.damage);
        }
        if (!map.failure.empty()) {
            print_error(map.failure);
            status = exit_bad_input;
        }
    }
    return status;
}

}  // namespace

Command info_command() {
    return make_command<CommonOptions>(
        {.name = "info",
         .summary = "List the maps with their format, game, counts, bounds and stored nodes",
         .examples = "  cleave info castle.wad\n  cleave info freedoom2.wad --map MAP01-MAP05 --json"},
        declare_common, run);
}

}  // namespace cleave::detail::cli
