#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "commands/describe_map.hpp"
#include "commands/run/map_loop.hpp"
#include "commands/run/table.hpp"
#include "commands/verbs/verbs.hpp"
#include "formats/read_level.hpp"
#include "project/companions.hpp"

namespace cleave::detail::inline commands {
namespace {

struct ItemCount {
    const char* name;
    std::uint32_t MapSummary::*field;
};

constexpr auto item_counts = std::to_array<ItemCount>({{"things", &MapSummary::things},
                                                       {"lines", &MapSummary::lines},
                                                       {"sides", &MapSummary::sides},
                                                       {"vertices", &MapSummary::vertices},
                                                       {"sectors", &MapSummary::sectors}});

const char* format_word(MapFormat format) {
    return format == MapFormat::doom ? "doom" : format == MapFormat::hexen ? "hexen" : "udmf";
}

void declare_info(OptionList& list, InfoCommand& /*command*/, OpenOptions& open) {
    declare_input(list, open);
}

JsonLine summary_json(const MapSummary& map, const std::optional<Diagnostic>& failure) {
    JsonLine line;
    line.text("map", map.name).text("format", format_word(map.format));
    if (!map.title.empty()) line.text("title", map.title);
    if (!map.sky.empty()) line.text("sky", map.sky);
    if (failure) {
        line.text("failure", to_string(*failure));
    } else {
        line.text("game", game_info(map.game).word);
        for (const ItemCount& count : item_counts) line.integer(count.name, map.*count.field);
    }
    if (const std::optional<Area>& box = map.bounds) {
        line.object("bounds", JsonLine()
                                  .real("left", box->from.x)
                                  .real("bottom", box->from.y)
                                  .real("right", box->to.x)
                                  .real("top", box->to.y));
    }
    std::vector<JsonLine> trees;
    for (const StoredNodes& tree : map.nodes) {
        JsonLine& entry = trees.emplace_back().text("format", tree.format);
        if (tree.damage) {
            entry.text("damage", to_string(*tree.damage));
        } else if (!failure) {
            entry.integer("segs", tree.segs).integer("subsectors", tree.subsectors).integer("nodes", tree.nodes);
        }
    }
    return line.objects("nodes", trees);
}

std::string nodes_cell(const MapSummary& map, bool is_read) {
    std::string cell;
    for (const StoredNodes& tree : map.nodes) {
        cell += (cell.empty() ? "" : ", ") + tree.format;
        if (tree.damage) {
            cell += " (damaged)";
        } else if (is_read) {
            cell += fmt::format(" ({}, {})", counted(tree.segs, "seg"), counted(tree.subsectors, "subsector"));
        }
    }
    return cell.empty() ? "none" : cell;
}

std::vector<std::string> summary_table(const std::vector<MapSummary>& maps, const MapLoop& loop) {
    std::vector<Column> columns = {{"map"}, {"format"}, {"game"}};
    for (const ItemCount& count : item_counts) columns.push_back({count.name, true});
    columns.insert(columns.end(), {{"x", true}, {"y", true}, {"nodes"}});
    const bool has_titles = std::ranges::any_of(maps, [](const MapSummary& map) { return !map.title.empty(); });
    if (has_titles) columns.push_back({"title"});

    std::vector<Row> rows;
    for (const MapSummary& map : maps) {
        const bool is_read = !loop.failure(rows.size());
        Row& row = rows.emplace_back(
            Row{map.name, format_word(map.format), std::string(is_read ? game_info(map.game).word : "-")});
        for (const ItemCount& count : item_counts) row.push_back(is_read ? std::to_string(map.*count.field) : "-");
        row.push_back(map.bounds ? fmt::format("{}..{}", map.bounds->from.x, map.bounds->to.x) : "-");
        row.push_back(map.bounds ? fmt::format("{}..{}", map.bounds->from.y, map.bounds->to.y) : "-");
        row.push_back(nodes_cell(map, is_read));
        if (has_titles) row.push_back(map.title.empty() ? "-" : map.title);
    }
    return table_lines(columns, std::move(rows));
}

void run_info(Run& run, const InfoCommand& /*command*/) {
    if (run.project.tiles() != nullptr) return list_tile_maps(run);
    const Input input = run.input();
    Diagnostics companions;
    const MapInfos infos(own_files(run.project, companions));
    run.add(companions);
    std::vector<MapSummary> maps(input.maps.size());
    MapLoop loop(input.maps);
    loop.run(run.pool, [&](std::size_t index) {
        const MapLumps& map = input.maps[index];
        maps[index] = describe_lumps(map, infos);
        describe_level(maps[index], read_level(map, run.pool), &map);
    });
    for (const std::string& line : summary_table(maps, loop)) run.add_text(line);
    for (std::size_t index = 0; index < maps.size(); ++index) {
        run.add_json(summary_json(maps[index], loop.failure(index)));
        for (const StoredNodes& tree : maps[index].nodes) {
            if (tree.damage) run.add(*tree.damage);
        }
    }
    run.add(loop.failures());
}

}  // namespace

Verb info_verb() {
    return make_verb<InfoCommand, declare_info, run_info>(
        {.name = "info",
         .summary = "List the maps with their format, game, counts, bounds and stored nodes",
         .doing = "Reading",
         .examples = "cleave info castle.wad\ncleave info freedoom2.wad --map MAP01-MAP05 --json"});
}

}  // namespace cleave::detail::inline commands
