#include "wolf3d/trace/trace.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "support/tile_sketch.hpp"
#include "wolf3d/random_tiles.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::test {
namespace {

// Half a tile of a seg: its direction, plane, place along the plane, and texture.
using SegStep = std::array<int, 4>;

void add_seg_steps(std::multiset<SegStep>& all, const TraceSeg& seg) {
    for (int along = seg.min; along < seg.max; ++along)
        all.insert({static_cast<int>(seg.direction), seg.plane, along, seg.texture});
}

// Reads a file's tree as the game would, knowing nothing of how it was built, and expects it to be sound.
class TraceFileJudge {
public:
    explicit TraceFileJudge(const ByteBuffer& file) : file_(file), first_record_(word(4166)) {
        walk({}, 0);
        EXPECT_EQ(next_, word(4164));
        EXPECT_EQ(first_record_ + 6 * next_, file.size());
    }

    std::multiset<SegStep> steps;
    int segs = 0, depth = 0;

private:
    [[nodiscard]] std::size_t word(std::size_t at) const { return file_.at(at) + 256U * file_.at(at + 1); }
    [[nodiscard]] int area_at(int x, int y) const {
        return file_.at(static_cast<std::size_t>(y) * 64 + static_cast<std::size_t>(x));
    }

    // `box` is what all the ancestors leave.
    void walk(TraceBox box, int nodes_above) {
        const std::size_t at = first_record_ + 6 * next_;
        if (file_.at(at + 1) >= 0x80) {
            depth = std::max(depth, nodes_above);
            read_leaf(box);
            return;
        }
        ++next_;
        const bool vertical = file_[at + 1] == 1;
        TraceBox high = box;
        TraceBox low = box;
        (vertical ? high.west : high.north) = std::max<int>(file_[at], vertical ? box.west : box.north);
        (vertical ? low.east : low.south) = std::min<int>(file_[at], vertical ? box.east : box.south);
        EXPECT_EQ(word(at + 2), next_);
        walk(high, nodes_above + 1);
        EXPECT_EQ(word(at + 4), next_);
        walk(low, nodes_above + 1);
    }

    // The strip that a seg looks into, an eighth of a tile deep, in eighths of a tile.
    static TraceBox strip(const TraceSeg& seg) {
        const int from = 4 * seg.plane - (seg.faces_high() ? 0 : 1);
        return seg.vertical() ? TraceBox{from, 4 * seg.min, from + 1, 4 * seg.max}
                              : TraceBox{4 * seg.min, from, 4 * seg.max, from + 1};
    }

    static bool lies_in(const TraceSeg& seg, TraceBox box) {
        const TraceBox inner = strip(seg);
        return inner.west >= 4 * box.west && inner.east <= 4 * box.east && inner.north >= 4 * box.north &&
               inner.south <= 4 * box.south;
    }

    static TraceBox before(const TraceSeg& seg) {
        TraceBox box;
        if (seg.faces_high()) {
            (seg.vertical() ? box.west : box.north) = seg.plane;
        } else {
            (seg.vertical() ? box.east : box.south) = seg.plane;
        }
        return box;
    }

    [[nodiscard]] int right_area(const TraceSeg& seg) const {
        const TraceBox probe = strip(seg);
        const int x = (probe.west + probe.east) / 2;
        const int y = (probe.north + probe.south) / 2;
        const int held = area_at(x / 8, y / 8);
        if (held < 63) return held;
        if (held < 218 || held > 225) return 62;
        return held % 2 == 1 ? area_at(x / 8, y / 8 + (y % 8 < 4 ? -1 : 1))
                             : area_at(x / 8 + (x % 8 < 4 ? -1 : 1), y / 8);
    }

    void read_leaf(TraceBox box) {
        std::vector<TraceSeg> leaf;
        for (bool last = false; !last;) {
            const std::size_t at = first_record_ + 6 * next_++;
            const int kind = file_.at(at + 1);
            EXPECT_EQ(kind & ~0x43, 0x80);
            last = (kind & 0x40) != 0;
            leaf.push_back({static_cast<Compass>(kind & 3), file_[at], file_[at + 2], file_[at + 3], file_[at + 4],
                            file_[at + 5]});
        }
        for (const TraceSeg& seg : leaf) {
            ++segs;
            EXPECT_LT(seg.min, seg.max);
            EXPECT_TRUE(lies_in(seg, box)) << "behind an ancestor, before record " << next_;
            EXPECT_TRUE(std::ranges::all_of(leaf, [&](const TraceSeg& other) { return lies_in(other, before(seg)); }))
                << "not convex, before record " << next_;
            EXPECT_EQ(seg.area, right_area(seg));
            add_seg_steps(steps, seg);
        }
    }

    const ByteBuffer& file_;
    std::size_t first_record_, next_ = 0;
};

void expect_sound_file(const Trace& trace) {
    const TraceFileJudge judge(trace.file);
    std::multiset<SegStep> traced;
    for (const TraceSeg& seg : trace.segs) add_seg_steps(traced, seg);
    EXPECT_TRUE(judge.steps == traced);
    EXPECT_EQ(judge.depth, trace.tree.depth);
    EXPECT_EQ(judge.segs, trace.tree.segs);
    EXPECT_EQ(judge.segs - std::ssize(trace.segs), trace.tree.cuts);
}

void expect_sound_and_better(const std::vector<TileMap>& maps) {
    int compat_cuts = 0;
    int cuts = 0;
    for (const TileMap& map : maps) {
        const Trace compat = trace_level(map, TraceRule::compat, map.origin);
        const Trace searched = trace_level(map, TraceRule::search, map.origin);
        expect_sound_file(compat);
        expect_sound_file(searched);
        EXPECT_TRUE(std::equal(compat.file.begin(), compat.file.begin() + 4164, searched.file.begin()));
        EXPECT_LE(searched.tree.depth, compat.tree.depth);
        EXPECT_LE(searched.file.size(), compat.file.size());
        compat_cuts += compat.tree.cuts;
        cuts += searched.tree.cuts;
    }
    EXPECT_GT(compat_cuts, 0);
    EXPECT_LE(100 * cuts, 70 * compat_cuts);
}

std::string trace_refusal(const CarvedTiles& tiles) {
    try {
        trace_level(tiles.map, TraceRule::compat, tiles.map.origin);
    } catch (const Error& failure) {
        return failure.what();
    }
    return "nothing";
}

void expect_trace_refused(const CarvedTiles& tiles, const std::string& start) {
    const std::string whole = "MAPTEMP.N3D: MAP01: " + start;
    EXPECT_EQ(trace_refusal(tiles).substr(0, whole.size()), whole);
}

TEST(TraceTree, IsSoundAndHasThreeTenthsFewerCutsOnTheSamples) {
    for (const char* set : {"noah", "wolf"}) expect_sound_and_better(open_tile_set(tile_sample(set)).maps);
}

TEST(TraceTree, IsSoundAndHasThreeTenthsFewerCutsOnRandomLevels) {
    std::vector<TileMap> maps;
    for (unsigned seed = 0; seed < 6; ++seed) maps.push_back(RandomTiles(seed).grow());
    expect_sound_and_better(maps);
}

TEST(TraceTree, OfOneRoomIsALeaf) {
    CarvedTiles tiles;
    tiles.fill({1, 1}, {62, 62}, 108);
    const Trace trace = trace_level(tiles.map, TraceRule::search, {});
    expect_sound_file(trace);
    EXPECT_EQ(trace.tree.nodes, 0);
    EXPECT_EQ(trace.tree.segs, 4);
}

TEST(TraceLimits, NameTheCellOfABadPushWall) {
    CarvedTiles tiles;
    tiles.put({1, 5}, 98);
    expect_trace_refused(tiles, "cell (1, 5): the push wall has no floor");
    tiles.set({2, 5}, 108);
    expect_trace_refused(tiles, "cell (1, 5): the push wall has no slot");
    tiles.put({0, 5}, 99);
    expect_trace_refused(tiles, "cell (1, 5): the push wall would slide west, off the map");
}

TEST(TraceLimits, RefuseNoFloorAndFloorOnTheEdge) {
    CarvedTiles tiles;
    expect_trace_refused(tiles, "there is nothing to trace");
    tiles.set({63, 7}, 108);
    expect_trace_refused(tiles, "cell (63, 7): floor on the edge");
}

TEST(TraceLimits, Allow62Areas) {
    CarvedTiles tiles;
    for (int x = 1; x <= 62; ++x) tiles.set({x, 1}, 108 + x % 2);
    EXPECT_EQ(trace_refusal(tiles), "nothing");
    tiles.set({9, 3}, 108);
    expect_trace_refused(tiles, "cell (9, 3): one area too many");
}

TEST(TraceLimits, Allow128PushWalls) {
    CarvedTiles tiles;
    tiles.fill({1, 1}, {62, 62}, 108);
    for (int count = 0; count <= 128; ++count) {
        if (count == 128) {
            EXPECT_EQ(trace_refusal(tiles), "nothing");
        }
        const TileCell cell{1 + count % 60, 1 + 4 * (count / 60)};
        tiles.set(cell, 1);
        tiles.put(cell, 98);
        tiles.put(cell.towards(Compass::south), 99);
    }
    expect_trace_refused(tiles, "cell (9, 9): one push wall too many");
}

TEST(TraceLimits, WarnOfThe65thDoorAndRefuseThe128th) {
    CarvedTiles tiles;
    tiles.fill({1, 1}, {62, 62}, 108);
    tiles.fill({1, 2}, {62, 3}, 91);
    const Trace trace = trace_level(tiles.map, TraceRule::compat, {});
    ASSERT_EQ(trace.warnings.size(), 1);
    EXPECT_TRUE(trace.warnings[0].message.starts_with("cell (3, 3): one door too many")) << trace.warnings[0].message;
    tiles.fill({1, 4}, {4, 4}, 91);
    expect_trace_refused(tiles, "cell (4, 4): one door too many");
}

TEST(TraceLimits, RefuseTooManySegsTracedOrCut) {
    const auto pillars = [](int count) {
        CarvedTiles tiles;
        tiles.fill({1, 1}, {62, 62}, 108);
        for (int index = 0; index < count; ++index) tiles.set({2 + 2 * (index % 30), 2 + 2 * (index / 30)}, 1);
        return trace_refusal(tiles);
    };
    for (const auto& [count, problem] :
         {std::pair{900, "one seg too many: the walls make 3604"}, {511, " too many: "}}) {
        const std::string refusal = pillars(count);
        EXPECT_TRUE(refusal.starts_with("MAPTEMP.N3D: MAP01: cell (")) << refusal;
        EXPECT_NE(refusal.find(problem), std::string::npos) << refusal;
    }
}

TEST(TraceCommand, WritesMaptracesVeryBytesWithCompat) {
    for (const std::string set : {"noah", "noah-rlew", "wolf"}) {
        const Scratch scratch;
        ASSERT_EQ(run_cleave({"trace", tile_sample(set), "--compat", "-o", scratch.path("")}).status, 0);
        ASSERT_EQ(scratch.names().size(), 4);
        const std::string reference = set == "wolf" ? "maptrace-reference/wolf/" : "maptrace-reference/";
        for (const std::string& name : scratch.names())
            EXPECT_TRUE(file_text(scratch.path(name)) == file_text(tile_sample(reference + name))) << set << name;
    }
}

TEST(TraceCommand, ChoosesLevelsBySlotOrNameAndGivesTheSameBytesOnAnyThreads) {
    const Scratch one;
    const Scratch many;
    const Outcome outcome =
        run_cleave({"trace", tile_sample("noah"), "--map", "0-2", "--threads", "1", "--json", "-o", one.path("")});
    run_cleave({"trace", tile_sample("noah"), "--map", "map01-MAP03", "--threads", "3", "-o", many.path("")});
    ASSERT_EQ(one.names(), (std::vector<std::string>{"map00.bin", "map01.bin", "map02.bin"}));
    ASSERT_EQ(many.names(), one.names());
    for (const std::string& name : one.names()) EXPECT_TRUE(file_text(one.path(name)) == file_text(many.path(name)));
    EXPECT_TRUE(outcome.out.starts_with(
        R"({"slot":0,"map":"MAP01","name":"Two Rooms","traced":14,"segs":16,"cuts":2,"depth":2,)"))
        << outcome.out;
    EXPECT_NE(outcome.err.find("map00.bin to map02.bin: 3 levels"), std::string::npos) << outcome.err;
}

TEST(TraceCommand, GoesOnAfterABadLevel) {
    // Read as Noah's, a Wolf level's push wall has no slot.
    const Scratch scratch;
    const Outcome outcome = run_cleave({"trace", tile_sample("wolf"), "--game", "noah", "-o", scratch.path("")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("MAP02: cell ("), std::string::npos) << outcome.err;
    EXPECT_TRUE(std::filesystem::exists(scratch.path("map00.bin")));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("map01.bin")));
}

}  // namespace
}  // namespace cleave::detail::test
