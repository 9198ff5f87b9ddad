#include <gtest/gtest.h>

#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

class Info : public testing::Test {
protected:
    Outcome list(const Wad& wad, std::vector<std::string> flags = {}) {
        write_wad(wad, path);
        flags.insert(flags.begin(), {"info", path});
        return run_cleave(flags);
    }

    // The first map gets a vanilla tree of one seg, which runs from vertex 0 to `to`.
    static Wad with_tree(Wad wad, std::uint8_t to = 1) {
        replace_lump(wad, "SEGS", {0, 0, to, 0, 0, 0, 0, 0, 0, 0, 0, 0});
        replace_lump(wad, "SSECTORS", {1, 0, 0, 0});
        return wad;
    }

    Scratch scratch;
    std::string path = scratch.path("castle.wad");
};

TEST_F(Info, PrintsAnAlignedTableThatNoNameCanUpset) {
    const Outcome outcome = list(with_tree(wad_of({square_room("E1M1"), square_room("A\x1B[H")})));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out,
              "map      format  game  things  lines  sides  vertices  sectors       x       y  nodes\n"
              "E1M1     doom    doom       1      4      4         4        1  0..256  0..256  vanilla (1 seg, 1 "
              "subsector)\n"
              "A\\x1B[H  doom    doom       1      4      4         4        1  0..256  0..256  none\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Info, PrintsAJsonLineForEachMapAskedFor) {
    const Outcome outcome =
        list(with_tree(wad_of({square_room("E1M1"), square_room("E1M2")})), {"--json", "--map=e1m1"});
    EXPECT_EQ(outcome.out,
              R"({"map":"E1M1","format":"doom","game":"doom","things":1,"lines":4,"sides":4,"vertices":4,"sectors":1,)"
              R"("bounds":{"left":0.0,"bottom":0.0,"right":256.0,"top":256.0},)"
              R"("nodes":[{"format":"vanilla","segs":1,"subsectors":1,"nodes":0}]})"
              "\n");
}

TEST_F(Info, SaysThatNodesAreDamagedAndSucceeds) {
    const Outcome outcome = list(with_tree(wad_of(square_room()), 9));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.out.ends_with("vanilla (damaged)\n")) << outcome.out;
    EXPECT_EQ(outcome.err, "cleave: warning: " + path + ": MAP01: SEGS: seg 0 names vertex 9 of 4\n");
}

TEST_F(Info, ListsTheOtherMapsWhenOneCannotBeRead) {
    Wad wad = wad_of({square_room("MAP01"), square_room("MAP02")});
    replace_lump(wad, "VERTEXES", {});
    const Outcome outcome = list(wad);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.out.ends_with("0..256  none\n")) << outcome.out;
    EXPECT_EQ(outcome.err, "cleave: error: " + path + ": MAP01: VERTEXES: is empty, but the map has lines\n");
}

}  // namespace
}  // namespace cleave::detail::test
