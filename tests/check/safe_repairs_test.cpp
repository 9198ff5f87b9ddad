#include <gtest/gtest.h>

#include "check/hall.hpp"
#include "commands/fix_map.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/tree_faults.hpp"
#include "nodes/rebuild_map.hpp"

namespace cleave::detail::test {
namespace {

using RepairCodes = std::vector<std::string_view>;

class SafeRepairs : public testing::Test {
public:
    Hall map;
    Wad before, after;
    ThreadPool pool{1};

    RepairCodes fix_stored() {
        FixedMap fixed = fix_map(find_maps(before).front(), Art(load_order_of({map.wad})), map.options, pool);
        after = {.lumps = fixed.lumps.value_or(before.lumps)};
        RepairCodes codes;
        for (const Repair& repair : fixed.repairs) codes.push_back(repair.code);
        return codes;
    }
    RepairCodes fix_with_nodes() {
        const Wad bare = wad_of(map.level);
        before = {.lumps = rebuild_map(find_maps(bare).front(), {.smallest = true}, pool).lumps};
        return fix_stored();
    }
    [[nodiscard]] bool keeps(LumpName lump) const { return lump_bytes(before, lump) == lump_bytes(after, lump); }
    void cross_two_triggers() {
        map.line({64, 64}, {128, 128}, map.hall, map.hall);
        map.line({64, 128}, {128, 64}, map.hall, map.hall);
    }
};

TEST_F(SafeRepairs, TextureOnlyAProvenHallOfMirrors) {
    map.step().lower = TextureId::none;
    map.room(box(1000, 0, 1100, 100));
    map.side_along({1000, 0}, {1000, 100}).middle = TextureId::none;
    EXPECT_EQ(fix_with_nodes(), RepairCodes{});
    map.west_wall().middle = TextureId::none;
    EXPECT_EQ(fix_with_nodes(), RepairCodes{"missing-texture"});
    EXPECT_TRUE(keeps("NODES") && keeps("SEGS") && keeps("BLOCKMAP"));
}

TEST_F(SafeRepairs, KeepSoundNodesRatherThanMendAWarning) {
    cross_two_triggers();
    EXPECT_EQ(fix_with_nodes(), RepairCodes{});
    map.options.fatal = {"crossing-lines"};
    EXPECT_EQ(fix_with_nodes(), RepairCodes{"crossing-lines"});
}

TEST_F(SafeRepairs, MendWarningsWhereNodesMustBeBuiltAnyway) {
    cross_two_triggers();
    before = wad_of(map.level);
    EXPECT_EQ(fix_stored(), RepairCodes{"crossing-lines"});
    map.line_between({0, 0}, {0, 512}).to = map.level.vertices.add(point(0, 509));
    EXPECT_EQ(fix_with_nodes(), (RepairCodes{"unjoined-vertex", "crossing-lines"}));
}

TEST_F(SafeRepairs, KeepTheTreeThroughTwinVerticesAndLinesWithNoLength) {
    map.line({8, 8}, {8, 8}, map.hall);
    map.island(map.hall, box(200, 200, 300, 300), {.floor = 8});
    map.line_between({0, 0}, {0, 512}).to = map.level.vertices.add(point(0, 512));
    EXPECT_EQ(fix_with_nodes(), (RepairCodes{"unjoined-vertex", "zero-length-line"}));
    EXPECT_TRUE(keeps("NODES") && keeps("SSECTORS") && keeps("VERTEXES") && keeps("REJECT"));
    const MapLumps lumps = find_maps(after).front();
    const Level level = read_level(lumps);
    EXPECT_EQ(level.lines.size(), 8U);
    EXPECT_TRUE(sound_stored_tree(lumps, level, find_regions(level)));
}

TEST_F(SafeRepairs, RenewAStaleBlockmapAndKeepTheNodes) {
    fix_with_nodes();
    const ByteBuffer old = lump_bytes(before, "BLOCKMAP");
    map.pillar(map.hall, box(200, 200, 300, 300));
    fix_with_nodes();
    const ByteBuffer fresh = lump_bytes(before, "BLOCKMAP");
    replace_lump(before, "BLOCKMAP", old);
    EXPECT_EQ(fix_stored(), RepairCodes{"stale-blockmap"});
    EXPECT_TRUE(keeps("NODES"));
    EXPECT_EQ(lump_bytes(after, "BLOCKMAP"), fresh);
}

}  // namespace
}  // namespace cleave::detail::test
