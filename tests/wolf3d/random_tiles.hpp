#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "wolf3d/tile_map.hpp"

namespace cleave::detail::test {

// A Noah level that is all wall, to be carved.
struct CarvedTiles {
    static constexpr int wall = 1, floor = 108;
    TileMap map{.width = 64,
                .height = 64,
                .planes = {TilePlane(4096, wall), TilePlane(4096), TilePlane(4096)},
                .game = TileGame::noah,
                .origin = {.file = "MAPTEMP.N3D", .map = "MAP01"}};

    void set(TileCell cell, int tile) { map.planes[0][map.index(cell)] = static_cast<std::uint16_t>(tile); }
    void put(TileCell cell, int object) { map.planes[1][map.index(cell)] = static_cast<std::uint16_t>(object); }
    void fill(TileCell first, TileCell last, int tile) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) set({x, y}, tile);
        }
    }
};

// A level grown as the games' were drawn: rooms and corridors that lead out of one another, some through doors, with
// alcoves, pillars and push walls.
class RandomTiles : CarvedTiles {
public:
    explicit RandomTiles(unsigned seed) : random_(seed) {}

    TileMap grow() {
        fill({29, 29}, {34, 34}, floor);
        const int rooms = between(25, 60);
        for (int tries = 0, made = 0; tries < 20'000 && made < rooms; ++tries) made += add_room() ? 1 : 0;
        for (int tries = 0, left = between(15, 50); tries < 20'000 && left > 0; ++tries) left -= add_alcove() ? 1 : 0;
        for (int tries = 0, left = between(0, 4); tries < 20'000 && left > 0; ++tries) left -= add_push_wall() ? 1 : 0;
        return map;
    }

private:
    struct Opening {
        TileCell wall;
        Compass way;
        int code;  // of the floor behind it

        [[nodiscard]] TileCell at(int ahead, int aside) const {
            return wall.towards(way, ahead).towards(static_cast<Compass>((static_cast<int>(way) + 1) % 4), aside);
        }
    };

    int between(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    }

    Opening any_opening() {
        for (;;) {
            const TileCell cell{between(1, 62), between(1, 62)};
            const auto way = static_cast<Compass>(between(0, 3));
            if (map.tile(cell) >= floor && map.tile(cell.towards(way)) == wall)
                return {cell.towards(way), way, map.tile(cell)};
        }
    }

    [[nodiscard]] bool is_rock(const Opening& from, int ahead, int left, int right) const {
        for (int step = 0; step <= ahead; ++step) {
            for (int aside = -left; aside <= right; ++aside) {
                if (map.tile(from.at(step, aside)) != wall) return false;
            }
        }
        return true;
    }

    bool add_room() {
        const Opening from = any_opening();
        const bool corridor = between(0, 2) == 0;
        const int length = corridor ? between(5, 14) : between(3, 11);
        const int left = corridor ? between(0, 1) : between(1, 5);
        const int right = corridor ? between(0, 1) : between(1, 5);
        if (!is_rock(from, length + 1, left + 1, right + 1)) return false;

        const bool door = between(0, 1) == 0;
        const int code = door ? floor + doors_++ % 37 : from.code;
        set(from.wall, !door ? code : (from.way == Compass::east || from.way == Compass::west ? 90 : 91));
        const bool pillars = between(0, 3) == 0;
        for (int step = 1; step <= length; ++step) {
            for (int aside = -left; aside <= right; ++aside) {
                const bool pillar = pillars && step % 3 == 2 && step < length && left + right > 3 &&
                                    (aside == 1 - left || aside == right - 1);
                set(from.at(step, aside), pillar ? wall + 1 : code);
            }
        }
        return true;
    }

    bool add_alcove() {
        const Opening from = any_opening();
        const int width = between(1, 3);
        if (!is_rock(from, 1, 1, width)) return false;
        for (int aside = 0; aside < width; ++aside) set(from.at(0, aside), from.code);
        return true;
    }

    bool add_push_wall() {
        const Opening from = any_opening();
        if (!is_rock(from, 3, 1, 1)) return false;
        for (const int step : {1, 2}) set(from.at(step, 0), from.code);
        set(from.wall, wall + 2);
        put(from.wall, 98);
        put(from.at(1, 0), 99);
        return true;
    }

    std::mt19937 random_;
    int doors_ = 0;
};

}  // namespace cleave::detail::test
