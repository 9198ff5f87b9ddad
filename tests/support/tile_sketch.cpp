#include "support/tile_sketch.hpp"

#include <cstdint>
#include <map>
#include <string_view>

namespace cleave::detail {
namespace {

struct SketchedTile {
    int tile = 0, object = 0;
};

SketchedTile sketched_tile(char letter, TileGame game) {
    const auto either = [&](int wolf, int noah) { return game == TileGame::noah ? noah : wolf; };
    const int floor = either(108, 109);
    const std::map<char, SketchedTile> legend{{' ', {1}},
                                              {'#', {1}},
                                              {'%', {2}},
                                              {'.', {floor}},
                                              {',', {floor + 1}},
                                              {';', {floor + 2}},
                                              {'|', {90}},
                                              {'-', {91}},
                                              {'G', {92}},
                                              {'g', {93}},
                                              {'S', {94}},
                                              {'s', {95}},
                                              {'E', {either(100, 96)}},
                                              {'e', {either(101, 97)}},
                                              {'N', {floor, 19}},
                                              {'O', {floor, 20}},
                                              {'P', {floor, 21}},
                                              {'Q', {floor, 22}},
                                              {'^', {2, 98}},
                                              {'>', {2, 98}},
                                              {'v', {2, 98}},
                                              {'<', {2, 98}},
                                              {'k', {floor, either(43, 39)}},
                                              {'j', {floor, either(44, 40)}},
                                              {'X', {either(21, 15), either(0, 100)}},
                                              {'o', {floor, 24}},
                                              {'$', {floor, either(52, 48)}},
                                              {'m', {floor, 108}},
                                              {'a', {either(106, floor), either(108, 126)}}};
    return legend.at(letter);
}

}  // namespace

std::string tile_sample(const std::string& name) {
    return std::string(CLEAVE_TILE_SAMPLES) + "/" + name;
}

TileMap sketch_tiles(const std::vector<std::string>& rows, TileGame game, TileCell corner) {
    constexpr std::size_t size = game_tile_map_size;
    TileMap map{.name = "Sketch",
                .width = game_tile_map_size,
                .height = game_tile_map_size,
                .planes = {TilePlane(size * size, 1), TilePlane(size * size), TilePlane(size * size)},
                .game = game,
                .origin = {.file = "sketch", .map = tile_map_label(0)}};
    std::vector<TileCell> slots;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const TileCell cell{corner.x + static_cast<int>(x), corner.y + static_cast<int>(y)};
            const SketchedTile drawn = sketched_tile(rows[y][x], game);
            map.planes[0].at(map.index(cell)) = static_cast<std::uint16_t>(drawn.tile);
            map.planes[1].at(map.index(cell)) = static_cast<std::uint16_t>(drawn.object);
            const std::size_t way = std::string_view("^>v<").find(rows[y][x]);
            if (way != std::string_view::npos) slots.push_back(cell.towards(compass_points[way]));
        }
    }
    for (const TileCell slot : slots) {
        if (game == TileGame::noah && map.contains(slot)) map.planes[1][map.index(slot)] = 99;
    }
    return map;
}

}  // namespace cleave::detail
