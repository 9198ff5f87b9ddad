#include <gtest/gtest.h>

#include "check/hall.hpp"
#include "formats/read_level.hpp"
#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/rebuild_map.hpp"
#include "nodes/reject/reject_bits.hpp"
#include "nodes/reject/sight.hpp"
#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

// The kinds of a code's findings in the level with fresh nodes, but for one lump.
Kinds kinds_with_lump(const Level& level, LumpName name, ByteBuffer bytes, Code code, Target target) {
    const Wad unbuilt = wad_of(level);
    ThreadPool pool(1);
    Wad wad{.lumps = rebuild_map(find_maps(unbuilt).front(), {}, pool).lumps};
    replace_lump(wad, name, std::move(bytes));
    const MapLumps map = find_maps(wad).front();
    Kinds kinds;
    for (const Finding& each : check_level(read_level(map), Art(), &map, {.target = target})) {
        if (each.code == code) kinds.push_back(each.kind);
    }
    return kinds;
}

Kinds with_reject(const Level& level, ByteBuffer table, Target target = Target::any) {
    return kinds_with_lump(level, "REJECT", std::move(table), "stale-reject", target);
}

Kinds with_blockmap(const Level& level, ByteBuffer lump, Target target = Target::any) {
    return kinds_with_lump(level, "BLOCKMAP", std::move(lump), "stale-blockmap", target);
}

ByteBuffer reject_hiding(const Level& level, SectorId viewer, SectorId target) {
    ByteBuffer table(reject_size(level.sectors.size()));
    const std::size_t bit = number(viewer) * level.sectors.size() + number(target);
    table[bit / 8] = static_cast<std::uint8_t>(1U << (bit % 8));
    return table;
}

// The hall, a passage, and a room with an imp.
struct ImpBeyondPassage : Hall {
    SectorId passage = room(box(512, 0, 640, 512));
    SectorId beyond = room(box(640, 0, 900, 512));

    ImpBeyondPassage() { put({800, 256}, imp); }
};

TEST(StaleReject, HidesSectorsInPlainSight) {
    ImpBeyondPassage map;
    const ByteBuffer table = reject_hiding(map.level, map.beyond, map.hall);
    EXPECT_EQ(with_reject(map.level, table), Kinds{warning});
    map.level.sectors[map.passage].ceiling = 0;
    EXPECT_EQ(with_reject(map.level, table), Kinds{});
}

TEST(StaleReject, HidesNeighboursOrASectorFromItself) {
    ImpBeyondPassage map;
    EXPECT_EQ(with_reject(map.level, reject_hiding(map.level, map.hall, map.passage)), Kinds{warning});
    EXPECT_EQ(with_reject(map.level, reject_hiding(map.level, map.beyond, map.beyond)), Kinds{warning});
}

TEST(StaleReject, IsNoneWhereNoPlayerComes) {
    Hall map;
    const SectorId closet = map.room(box(1000, 0, 1100, 100)), next = map.room(box(1100, 0, 1200, 100));
    map.put({1050, 50}, imp);
    EXPECT_EQ(with_reject(map.level, reject_hiding(map.level, closet, next)), Kinds{});
}

TEST(StaleReject, IsOfTheWrongSizeAndHidesSomething) {
    const ImpBeyondPassage map;
    EXPECT_EQ(with_reject(map.level, {0x40}), Kinds{warning});
    EXPECT_EQ(with_reject(map.level, {0x40}, Target::zdoom), Kinds{});
    EXPECT_EQ(with_reject(map.level, {0}), Kinds{});
    EXPECT_EQ(with_reject(map.level, {0, 0, 0, 0, 0, 0, 0, 0x10}), Kinds{warning});
}

TEST(StoredTables, ThatABuilderMadeAreNoFinding) {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        Level level = random_level({.jitter = 0.2, .diagonals = 0.3}, seed);
        for (const Line& line : level.lines) {
            const Vertex corner = level.vertices[line.from];
            level.things.add(
                {.at = {corner.x + 3 * fixed_one, corner.y + 2 * fixed_one}, .type = imp, .flags = every_skill});
        }
        ThreadPool pool(1);
        EXPECT_EQ(with_reject(level, sight_reject(level, {}, pool)), Kinds{});
        EXPECT_EQ(with_blockmap(level, write_blockmap(build_blockmap(level)).bytes), Kinds{});
    }
}

ByteBuffer blockmap_of(const Level& level) {
    return write_blockmap(build_blockmap(level)).bytes;
}

TEST(StaleBlockmap, IsAnErrorForAWallThatAPlayerOrMonsterCanReach) {
    Hall map;
    const SectorId closet = map.room(box(1000, 0, 1300, 300));
    const ByteBuffer old = blockmap_of(map.level);
    map.pillar(closet, box(1100, 100, 1140, 140));
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{warning});
    map.put({1200, 200}, imp);
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{error});
    map.level.things.rows.back().type = deathmatch_start;
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{error});
}

TEST(StaleBlockmap, GoesByWhatTheLineDoes) {
    Hall map;
    const ByteBuffer old = blockmap_of(map.level);
    const SectorId island = map.island(map.hall, box(200, 200, 300, 300), {.light = 255});
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{});
    map.level.sectors[island].floor = 24;
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{warning});
    map.level.sectors[island].floor = 25;
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{error});
    for (Line& line : map.level.lines.rows) line.tag = 999;
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{}) << "the mapper asked for that";
}

TEST(StaleBlockmap, MayLackTheWallsOfASectorThatIsShutForGood) {
    Hall map;
    const ByteBuffer old = blockmap_of(map.level);
    const SectorId shut = map.room(box(512, 0, 600, 512), {.ceiling = 0});
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{});
    map.level.sectors[shut].tag = 7;
    map.wall_switch(103);
    EXPECT_EQ(with_blockmap(map.level, old), Kinds{error});
}

TEST(StaleBlockmap, FindsAWallThatMovedOrThatLiesBetweenBlocks) {
    const auto with_pillar = [](double left) {
        Hall map;
        map.pillar(map.hall, box(left, 128, left + 128, 256));
        return map.level;
    };
    EXPECT_EQ(with_blockmap(with_pillar(128), blockmap_of(Hall().level)), Kinds{error});
    EXPECT_EQ(with_blockmap(with_pillar(128), blockmap_of(with_pillar(128))), Kinds{});
    EXPECT_EQ(with_blockmap(with_pillar(127), blockmap_of(with_pillar(128))), Kinds{}) << "within rounding";
    EXPECT_EQ(with_blockmap(with_pillar(100), blockmap_of(with_pillar(128))), Kinds{error});
}

ByteBuffer one_block(std::initializer_list<std::uint16_t> list) {
    ByteBuffer bytes;
    for (const int word : {0, 0, 1, 1, 5}) append(bytes, static_cast<std::uint16_t>(word));
    for (const std::uint16_t word : list) append(bytes, word);
    return bytes;
}

TEST(StaleBlockmap, IsReadAsTheTargetReadsIt) {
    Sketch sketch;
    sketch.room(box(0, 0, 100, 100));
    sketch.thing({50, 50});
    const ByteBuffer no_zero = one_block({1, 0, 2, 3, end_of_block_list});
    EXPECT_EQ(with_blockmap(sketch.level, no_zero, Target::vanilla), Kinds{});
    EXPECT_EQ(with_blockmap(sketch.level, no_zero, Target::boom), Kinds{error});
    EXPECT_EQ(with_blockmap(sketch.level, no_zero, Target::zdoom), Kinds{});
    EXPECT_EQ(with_blockmap(sketch.level, one_block({0, 0, 1, 2, end_of_block_list}), Target::zdoom), Kinds{error});
    EXPECT_EQ(with_blockmap(sketch.level, one_block({0, 0, 1, 2, 3, 9, end_of_block_list})), Kinds{warning});
    EXPECT_EQ(with_blockmap(sketch.level, {}), Kinds{});
    EXPECT_EQ(with_blockmap(sketch.level, one_block({})), Kinds{error});
    EXPECT_EQ(with_blockmap(sketch.level, one_block({}), Target::zdoom), Kinds{});
}

}  // namespace
}  // namespace cleave::detail::test
