#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "commands/run/table.hpp"
#include "commands/verbs/verbs.hpp"
#include "wolf3d/meanings.hpp"
#include "wolf3d/tile_contents.hpp"

namespace cleave::detail::inline commands {
namespace {

constexpr std::array<const char*, 6> tile_count_names{"doors", "locked_doors", "push_walls",
                                                      "areas", "objects",      "enemies"};

std::array<std::size_t, tile_count_names.size()> tile_counts(const TileContents& contents) {
    return {contents.doors.size(), contents.locked_doors.size(),   contents.push_walls.size(),
            contents.areas,        contents.static_objects.size(), contents.enemies.size()};
}

std::string_view start_facing(const TileMap& map, TileCell start) {
    return compass_name(object_at(map, start).facing.value_or(Compass::north));
}

JsonLine tile_map_json(const TileMap& map, const TileContents& contents) {
    JsonLine line;
    line.text("map", tile_map_label(map.slot))
        .text("format", "tiles")
        .integer("slot", map.slot)
        .text("title", map.name);
    line.text("dialect", tile_game_name(map.game)).integer("width", map.width).integer("height", map.height);
    const auto counts = tile_counts(contents);
    for (std::size_t at = 0; at < counts.size(); ++at) line.count(tile_count_names[at], counts[at]);
    if (const std::optional<TileCell> start = contents.start()) {
        line.object("player_start",
                    JsonLine().integer("x", start->x).integer("y", start->y).text("facing", start_facing(map, *start)));
    }
    return line;
}

Row tile_map_row(const TileMap& map, const TileContents& contents) {
    Row row{tile_map_label(map.slot), std::to_string(map.slot), std::string(tile_game_name(map.game)),
            fmt::format("{}x{}", map.width, map.height)};
    for (const std::size_t count : tile_counts(contents)) row.push_back(std::to_string(count));
    const std::optional<TileCell> start = contents.start();
    row.push_back(start ? fmt::format("({}, {}) {}", start->x, start->y, start_facing(map, *start)) : "none");
    row.push_back(map.name.empty() ? "-" : map.name);
    return row;
}

std::vector<std::string> tile_table(std::vector<Row> rows) {
    std::vector<Column> columns{{"map"}, {"slot", true}, {"dialect"}, {"size"}};
    for (const char* name : tile_count_names) columns.push_back({name, true});
    columns.insert(columns.end(), {{"start"}, {"title"}});
    return table_lines(columns, std::move(rows));
}

}  // namespace

// In the levels' own terms, even those that would make no Level.
void list_tile_maps(Run& run) {
    run.warn_if_given({"palette"}, "to a list of levels");
    const TileSet& set = *run.project.tiles();
    std::vector<Row> rows;
    for (const TileMap& map : set.maps) {
        const TileContents contents = tile_contents(map);
        run.add_json(tile_map_json(map, contents));
        rows.push_back(tile_map_row(map, contents));
    }
    if (!rows.empty()) {
        for (const std::string& line : tile_table(std::move(rows))) run.add_text(line);
    }
    for (const BadTileMap& bad : set.bad_maps) run.add(bad.failure);
}

}  // namespace cleave::detail::inline commands
