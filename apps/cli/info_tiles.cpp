#include "info_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "json_line.hpp"
#include "report.hpp"
#include "table.hpp"
#include "wolf3d/meanings.hpp"
#include "wolf3d/read/read_tiles.hpp"
#include "wolf3d/tile_contents.hpp"

namespace cleave::detail::cli {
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
    line.text("dialect", dialect_name(map.dialect)).integer("width", map.width).integer("height", map.height);
    const auto counts = tile_counts(contents);
    for (std::size_t at = 0; at < counts.size(); ++at)
        line.integer(tile_count_names[at], static_cast<std::int64_t>(counts[at]));
    if (const std::optional<TileCell> start = contents.start()) {
        line.object("player_start",
                    JsonLine().integer("x", start->x).integer("y", start->y).text("facing", start_facing(map, *start)));
    }
    return line;
}

Row tile_map_row(const TileMap& map, const TileContents& contents) {
    Row row{tile_map_label(map.slot), std::to_string(map.slot), std::string(dialect_name(map.dialect)),
            fmt::format("{}x{}", map.width, map.height)};
    for (const std::size_t count : tile_counts(contents)) row.push_back(std::to_string(count));
    const std::optional<TileCell> start = contents.start();
    row.push_back(start ? fmt::format("({}, {}) {}", start->x, start->y, start_facing(map, *start)) : "none");
    row.push_back(map.name.empty() ? "-" : map.name);
    return row;
}

void print_tile_table(std::vector<Row> rows) {
    std::vector<Column> columns{{"map"}, {"slot", true}, {"dialect"}, {"size"}};
    for (const char* name : tile_count_names) columns.push_back({name, true});
    columns.insert(columns.end(), {{"start"}, {"title"}});
    print_table(columns, std::move(rows));
}

}  // namespace

int list_tile_maps(const CommonOptions& options) {
    warn_of_idle(options, {"--palette"}, "to a list of levels");
    const TileSet set = open_chosen_tiles(options.input, options.maps, options.tiles.dialect);
    std::vector<Row> rows;
    for (const TileMap& map : set.maps) {
        if (options.json) {
            tile_map_json(map, tile_contents(map)).print();
        } else {
            rows.push_back(tile_map_row(map, tile_contents(map)));
        }
    }
    if (!rows.empty()) print_tile_table(std::move(rows));
    for (const BadTileMap& bad : set.bad_maps) print_error(located(bad.origin, bad.problem));
    return set.bad_maps.empty() ? exit_done : exit_bad_input;
}

}  // namespace cleave::detail::cli
