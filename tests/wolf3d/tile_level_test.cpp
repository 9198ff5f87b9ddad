#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "art/lumps/write_art.hpp"
#include "game/definitions.hpp"
#include "level/things.hpp"
#include "nodes/build_tree.hpp"
#include "project/project.hpp"
#include "support/program.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"
#include "viewer/sim/playthrough.hpp"
#include "wolf3d/convert/placement.hpp"
#include "wolf3d/convert/tile_level.hpp"
#include "wolf3d/convert/tile_things.hpp"
#include "wolf3d/convert/tile_wad.hpp"

namespace cleave::detail::test {
namespace {

constexpr int sample_wall_pages = 106;

// Walks straight on, trying whatever is in the way.
LevelExit exit_ahead_in(const TileMap& map) {
    const Level level = tile_level(map, sample_wall_pages).level;
    ThreadPool pool(1);
    const Tree tree = build_tree(level, {}, pool);
    Playthrough play(level, tree, Art());
    for (int tic = 0; tic < 1500; ++tic) {
        const LevelExit taken = play.tick({.forward = 1, .use = tic % 70 == 69}).exit;
        if (taken != LevelExit::none) return taken;
    }
    return LevelExit::none;
}

TEST(TileLevel, DoorsOpenKeysFitPushWallsGiveWayAndTheExitWorks) {
    for (const TileGame game : {TileGame::wolf, TileGame::spear, TileGame::noah}) {
        const auto walk = [&](const std::vector<std::string>& rows) {
            return exit_ahead_in(sketch_tiles(rows, game, {1, 1}));
        };
        EXPECT_EQ(walk({"O|,kG;>..jS.E.X"}), LevelExit::normal);
        EXPECT_EQ(walk({"X..<.||.Q"}), LevelExit::normal);
        EXPECT_EQ(walk({".|.#", "O|.X", ".|.#"}), LevelExit::normal);
        EXPECT_EQ(walk({"O-.X"}), LevelExit::normal) << "a door with the wrong code";
        EXPECT_EQ(walk({"OjG.X"}), LevelExit::none);
        EXPECT_EQ(walk({"OkS.X"}), LevelExit::none);
        EXPECT_EQ(walk({"O.o.X"}), LevelExit::none);
        EXPECT_EQ(walk({"P", "-", ".", "X"}), game == TileGame::noah ? LevelExit::normal : LevelExit::none);
    }
}

TEST(TileLevel, PushWallsThatTouchGiveWayFromEitherEnd) {
    EXPECT_EQ(exit_ahead_in(sketch_tiles({"X..<<.Q"})), LevelExit::normal);
    EXPECT_EQ(exit_ahead_in(sketch_tiles({"O.>>..X"})), LevelExit::normal);
}

TEST(TileLevel, HasSecretExitsAndExitsOnTheFloor) {
    TileMap wolf = sketch_tiles({"O..X"});
    wolf.planes[0][2] = 107;
    EXPECT_EQ(exit_ahead_in(wolf), LevelExit::secret);
    TileMap noah = sketch_tiles({"O..."}, TileGame::noah);
    noah.planes[1][2] = 100;
    EXPECT_EQ(exit_ahead_in(noah), LevelExit::normal);
    noah.planes[1][2] = 101;
    EXPECT_EQ(exit_ahead_in(noah), LevelExit::secret);
}

TEST(TileLevel, MergesWallsAndGivesEachFaceItsPage) {
    const Level level = tile_level(sketch_tiles({"O..|,,"}, TileGame::wolf, {1, 1}), sample_wall_pages).level;
    const auto side_from = [&](int east, int south, bool is_door) {
        const auto line = std::ranges::find_if(level.lines, [&](const Line& one) {
            return level.vertices[one.from] == tile_point(64, east, south) && one.back.has_value() == is_door;
        });
        const Side& side =
            level.sides[level.lines.rows.at(static_cast<std::size_t>(line - level.lines.begin())).front.value()];
        return std::pair(level.textures[is_door ? side.upper : side.middle], side.offset_x);
    };
    using Shown = std::pair<std::string, int>;
    EXPECT_EQ(level.lines.size(), 14U);
    EXPECT_EQ(side_from(64, 64, false), Shown("TWALL000", 0));
    EXPECT_EQ(side_from(64, 128, false), Shown("TWALL001", 0));
    EXPECT_EQ(side_from(290, 64, false), Shown("TJAMB100", 34));
    EXPECT_EQ(side_from(286, 128, false), Shown("TJAMB100", 34));
    EXPECT_EQ(side_from(286, 64, true), Shown("TDOOR099", 0));
    EXPECT_EQ(side_from(290, 128, true), Shown("RDOOR099", 0));
}

// The signed areas under each sector's sides add up to its area only if it is closed and every side faces inwards.
TEST(TileLevel, AnyJumbleOfCellsIsClosedAndHasNoBareFace) {
    std::mt19937 random(9);
    for (int round = 0; round < 100; ++round) {
        std::vector<std::string> rows(6, std::string(6, ' '));
        double open_area = 0;
        for (std::string& row : rows) {
            for (char& cell : row) {
                cell = std::string_view("#%..,a|-G>")[random() % 10];
                if (cell != '#' && cell != '%') open_area += tile_units * tile_units;
            }
        }
        const Level level = tile_level(sketch_tiles(rows), sample_wall_pages).level;
        std::map<std::pair<SectorId, VertexId>, int> arrivals;
        double area = 0;
        for (const Line& line : level.lines) {
            for (const Facing facing : both_facings) {
                const std::optional<SectorId> sector = level.sector(line, facing);
                if (!sector) continue;
                const int sign = facing == Facing::front ? 1 : -1;
                arrivals[{*sector, line.to}] += sign;
                arrivals[{*sector, line.from}] -= sign;
                const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
                area += sign * to_units(to.x - from.x) * to_units(from.y);
                const Side& side = level.sides[*line.side(facing)];
                const std::optional<SectorId> other = level.sector(line, opposite(facing));
                const Sector &here = level.sectors[*sector], &there = level.sectors[other.value_or(*sector)];
                EXPECT_EQ(side.middle != TextureId::none, !other);
                EXPECT_EQ(side.upper != TextureId::none, there.ceiling < here.ceiling);
                EXPECT_EQ(side.lower != TextureId::none, there.floor > here.floor);
                EXPECT_FALSE(other && here.ceiling == 0 && there.ceiling == 0) << "doors that touch never open";
            }
        }
        EXPECT_EQ(area, open_area);
        EXPECT_TRUE(std::ranges::all_of(arrivals, [](const auto& count) { return count.second == 0; }));
    }
}

TEST(TileThings, KeepTheirNatureFacingAndSkill) {
    for (const TileGame game : {TileGame::wolf, TileGame::spear, TileGame::noah}) {
        std::size_t static_objects = 0;
        for (const auto& [type_number, object] : tile_thing_meanings(game)) {
            const ThingType* type = game_definitions(Game::doom2).things.find(type_number);
            ASSERT_NE(type, nullptr);
            if (object.kind != ObjectKind::static_object) continue;
            ++static_objects;
            EXPECT_EQ(type->has(thing_traits::solid), object.blocks) << type_number;
        }
        EXPECT_EQ(static_objects, (std::array{48U, 52U, 37U}[number(game)]));
    }
    TileMap map = sketch_tiles({"NaQ"});
    map.planes[1][1] = 108 + 72 + 1;
    const std::vector<Thing> things = tile_things(map);
    ASSERT_EQ(things.size(), 2U);
    EXPECT_EQ(things[0], (Thing{.at = cell_centre(map, {2, 0}), .angle = 180, .type = 1, .flags = every_skill}));
    EXPECT_EQ(things[1].angle, 90);
    EXPECT_EQ(things[1].flags, mask(ThingFlag::skill4, ThingFlag::skill5, ThingFlag::ambush));
}

TEST(TileThings, KeepAKeyThatLiesInADoorway) {
    constexpr std::uint16_t gold_key = 43;
    TileMap map = sketch_tiles({"#####", "#.|.#", "#####"});
    map.planes[1][map.index({2, 1})] = map.planes[1][map.index({2, 0})] = gold_key;
    EXPECT_EQ(tile_things(map),
              (std::vector<Thing>{{.at = cell_centre(map, {2, 1}), .angle = 270, .type = 6, .flags = every_skill}}));
}

TEST(TileInput, ChoosesBySlotOrNameAndShowsTheVswap) {
    const Project project(tile_sample("wolf"), {.palette = tile_sample("palette.pal"), .maps = {"0,map03-3"}});
    const Input& input = project.input();
    ASSERT_EQ(input.maps.size(), 3U);
    EXPECT_EQ(input.maps[1].name(), "MAP03");
    EXPECT_EQ(project.tile_map(input.maps[1])->name, "Corners");
    const Art art(LoadOrder::of({input.archive}));
    const Texture& wall = *art.wall("TWALL000");
    EXPECT_EQ(wall.palette(), project.tile_art().palette);
    const Picture& page = *project.tile_art().vswap.wall(0);
    for (std::size_t texel = 0; texel < wall.picture().indices.size(); ++texel) {
        ASSERT_EQ(wall.palette()[wall.picture().indices[texel]], wall.palette()[page.indices[texel % 4096]]);
    }
    const std::string refusal = error_from([] { open_input(tile_sample("wolf"), {"4"}); });
    EXPECT_NE(refusal.find("has no slot 4, which would be MAP05"), std::string::npos) << refusal;
}

TEST(TileInput, ConvertsBesideTheIwadsTextures) {
    const Scratch scratch;
    const Picture brick{2, 2, {1, 2, 3, 4}, {}};
    Wad iwad{.is_iwad = true, .lumps = texture_lumps_with({}, std::vector<SinglePatchTexture>{{"BRICK", 2, 2}}, {})};
    iwad.lumps.insert(iwad.lumps.end(), {make_lump("BRICK", patch_bytes(brick)), make_lump("MAP01"),
                                         make_lump("PLAYPAL", ByteBuffer(768))});
    write_wad(iwad, scratch.path("game.wad"));
    const Outcome outcome = run_cleave({"convert", tile_sample("noah"), "--iwad", scratch.path("game.wad"), "--map",
                                        "2-3", "--renumber", "-o", scratch.path("out.wad")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    // The original engine reads only the last list of textures.
    Wad out = read_wad(scratch.path("out.wad"));
    EXPECT_EQ(find_maps(out).back().name(), "MAP02");
    out.lumps.push_back(make_lump("BRICK", patch_bytes(brick)));
    const Art art(load_order_of({out}));
    EXPECT_EQ(art.wall("BRICK")->picture(), brick);
    EXPECT_EQ(art.wall("TWALL000")->height(), 128U);
}

TEST(TileInput, NeedsNoIwadAndIsNeverRewritten) {
    const Scratch scratch;
    for (const auto& [command, output] : {std::pair("mesh", "a.glb"), {"render", "a.png"}, {"map", "a.svg"}}) {
        const Outcome outcome =
            run_cleave({command, tile_sample("noah-rlew"), "--map", "1", "-o", scratch.path(output)});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err.find("warning"), std::string::npos) << outcome.err;
        EXPECT_EQ(outcome.err.find("Took the art"), std::string::npos) << outcome.err;
    }
    EXPECT_EQ(run_cleave({"nodes", tile_sample("wolf"), "-o", scratch.path("a.wad")}).status, 2);
    EXPECT_EQ(scratch.names().size(), 3U);
}

TEST(TilePainter, MixesAColourThatThePaletteLacks) {
    TileArt art;
    art.palette[1] = {100, 50, 150};
    art.vswap.walls = {Picture{64, 64, ByteBuffer(4096, 1), {}}};
    const Palette target{{{80, 80, 80}, {100, 0, 100}, {100, 100, 200}}};
    const Picture wall = TilePainter(art, target).wall({});
    EXPECT_EQ(std::ranges::count(wall.indices, 1), 2048);
    EXPECT_EQ(std::ranges::count(wall.indices, 2), 2048);
}

TEST(TileThings, IncludeTheDroppedClipAndTheLastMutants) {
    const auto type_of_object = [](TileGame game, std::uint16_t value) {
        TileMap map = sketch_tiles({"."}, game);
        map.planes[1][0] = value;
        const std::vector<Thing> things = tile_things(map);
        return things.empty() ? 0 : things[0].type;
    };
    EXPECT_EQ(type_of_object(TileGame::wolf, 71), 2007);
    EXPECT_EQ(object_meaning(TileGame::wolf, 71).sprite, object_meaning(TileGame::wolf, 49).sprite);
    EXPECT_TRUE(object_meaning(TileGame::spear, 71).blocks);
    EXPECT_EQ(type_of_object(TileGame::wolf, 256), 65);
    EXPECT_EQ(type_of_object(TileGame::spear, 259), 65);
}

TEST(TileWad, LeadsToSpearsSecretLevelsAndBack) {
    std::vector<TileMap> maps;
    for (const int slot : {3, 4, 17, 18, 20}) {
        maps.push_back(sketch_tiles({"O..X"}, TileGame::spear, {1, 1}));
        maps.back().slot = slot;
    }
    std::vector<const TileMap*> chosen;
    chosen.reserve(maps.size());
    for (const TileMap& map : maps) chosen.push_back(&map);
    ThreadPool pool(1);
    const Wad wad = tile_wad(chosen, plain_tile_art(), {}, pool).wad;
    const MapInfos infos = read_definitions(Game::doom2, load_order_of({wad}))->map_infos;
    EXPECT_EQ(infos.of("MAP04").next, "MAP05");
    EXPECT_EQ(infos.of("MAP04").secret_next, "MAP19");
    EXPECT_EQ(infos.of("MAP19").next, "MAP05");
    EXPECT_EQ(infos.of("MAP18").next, "MAP21");
}

}  // namespace
}  // namespace cleave::detail::test
