#include <gtest/gtest.h>

#include <algorithm>

#include "support/art_wad.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Names = std::vector<std::string>;

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

class MeshCommand : public testing::Test {
protected:
    MeshCommand() { write_wad(art_wad({{"WALL"}, {"SKY1"}}, {"FLOOR", "CEILING"}), iwad); }

    Outcome mesh(const Wad& wad, const std::string& output, const Names& more = {}) {
        write_wad(wad, input);
        Names arguments = {"mesh", input, "--iwad", iwad, "-o", out.path(output)};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run_cleave(arguments);
    }

    const Scratch in, out;
    const std::string input = in.path("castle.wad"), iwad = in.path("game.wad");
    const Wad two_maps = wad_of({square_room("MAP01"), square_room("MAP02")});
};

TEST_F(MeshCommand, WritesOneModelAndSaysSo) {
    const Outcome outcome = mesh(two_maps, "Room.GLB", {"--map", "map02", "--things", "none", "--tricks", "off"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.err.starts_with("Wrote " + out.path("Room.GLB") + ": 12 triangles")) << outcome.err;
    EXPECT_TRUE(file_text(out.path("Room.GLB")).starts_with("glTF"));
}

TEST_F(MeshCommand, GivesALaterMapTheArtThatItGetsAlone) {
    // Either texture fits in one allowance, and both do not.
    Wad game = art_wad({{"WALL"}, {"SKY1"}}, {"FLOOR", "CEILING"});
    game.lumps.push_back(make_lump("TEXTURES", bytes_of("Texture ONE,4096,2048{} Texture TWO,4096,2048{}")));
    write_wad(game, iwad);
    std::vector levels = {square_room("MAP01"), square_room("MAP02")};
    for (Level& level : levels)
        level.sides.rows.front().middle = level.textures.add(level.name() == "MAP01" ? "ONE" : "TWO");
    ASSERT_EQ(mesh(wad_of(levels), "alone.glb", {"--map", "MAP02", "--things", "none"}).status, 0);
    for (const std::string threads : {"1", "2"}) {
        const Outcome outcome = mesh(wad_of(levels), threads + "/", {"--threads", threads, "--things", "none"});
        EXPECT_FALSE(holds(outcome.err, "placeholders")) << outcome.err;
        EXPECT_TRUE(file_text(out.path(threads + "/MAP02.glb")) == file_text(out.path("alone.glb")));
    }
}

TEST_F(MeshCommand, MakesAFolderWithTheSameBytesOnAnyThreadCount) {
    const Outcome outcome = mesh(two_maps, "a/b/", {"--threads", "1", "--json", "--quiet"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(holds(outcome.out, R"({"map":"MAP02","file":")" + out.path("a/b/MAP02.glb") + R"(","triangles":12,)"));
    ASSERT_EQ(mesh(two_maps, "a", {"--threads", "4"}).status, 0);
    EXPECT_EQ(file_text(out.path("a/MAP02.glb")), file_text(out.path("a/b/MAP02.glb")));
}

TEST_F(MeshCommand, TakesTheFormatFromTheExtensionOrForAFolderFromAFlag) {
    EXPECT_EQ(mesh(two_maps, "", {"--map", "MAP01", "--format", "obj"}).status, 0);
    EXPECT_EQ(mesh(two_maps, "b.GLTF", {"--map", "MAP02", "--no-texture", "wall, ceil*"}).status, 0);
    EXPECT_EQ(out.names(), (Names{".MAP01.cleave", ".b.cleave", "MAP01.mtl", "MAP01.obj", "MAP01_textures", "b.GLTF",
                                  "b.bin", "b_textures"}));
    const std::string json = file_text(out.path("b.GLTF"));
    EXPECT_TRUE(holds(json, "FLOOR") && !holds(json, "WALL") && !holds(json, "CEILING")) << json;
}

TEST_F(MeshCommand, RefusesWhatItCannotDoBeforeWritingAnything) {
    const std::vector<std::pair<Outcome, std::string>> refusals = {
        {mesh(two_maps, "both.glb"), "MAP01, MAP02"},
        {mesh(two_maps, "model.fbx", {"--map", "MAP01"}), "must end in .glb"},
        {mesh(two_maps, "models/", {"--file", in.path("absent.wad")}), "absent.wad"},
        {mesh(two_maps, "model.glb", {"--map", "MAP01", "--format", "obj"}), "does not end in .obj"},
        {mesh({}, "models/"), "holds no maps"}};
    for (const auto& [outcome, reason] : refusals) {
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(holds(outcome.err, reason)) << outcome.err;
    }
    EXPECT_EQ(out.names(), Names{});
}

TEST_F(MeshCommand, WarnsOfEachFlagThatIsForAnotherFormat) {
    const Names flags = {"--map", "MAP01", "--width", "100mm", "--lit", "--things", "none"};
    const std::string of_scene = mesh(two_maps, "a.glb", flags).err, of_solid = mesh(two_maps, "a.stl", flags).err;
    EXPECT_TRUE(holds(of_scene, "--width does nothing to a .glb") && !holds(of_scene, "--lit")) << of_scene;
    EXPECT_TRUE(holds(of_solid, "--lit does nothing") && holds(of_solid, "--things does nothing")) << of_solid;
    EXPECT_TRUE(holds(of_solid, "a.stl: 100.0 x") && !holds(of_solid, "--width")) << of_solid;
}

TEST_F(MeshCommand, GoesOnPastABadMap) {
    Wad wad = two_maps;
    wad.lumps.erase(std::ranges::find(wad.lumps, LumpName("VERTEXES"), &Lump::name));
    const Outcome outcome = mesh(wad, "");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(holds(outcome.err, "castle.wad: MAP01")) << outcome.err;
    EXPECT_EQ(out.names(), Names{"MAP02.glb"});
}

TEST_F(MeshCommand, GivesEveryMapNameAFileOfItsOwnInsideTheFolder) {
    std::vector<Level> levels;
    for (const char* name : {"../UP", "A/B", "A%2FB", "CON", "-RF", "TWICE", "TWICE"})
        levels.push_back(square_room(name));
    const Outcome outcome = mesh(wad_of(levels), "");
    EXPECT_TRUE(holds(outcome.err, "TWICE: skipped")) << outcome.err;
    EXPECT_EQ(out.names(),
              (Names{"%2DRF.glb", "%2E%2E%2FUP.glb", "%43ON.glb", "A%252FB.glb", "A%2FB.glb", "TWICE.glb"}));
}

TEST_F(MeshCommand, WarnsOnceOfAllMissingArtUntilAFileSuppliesIt) {
    write_wad(art_wad({{"SKY1"}}, {"FLOOR"}), iwad);
    const Outcome outcome = mesh(two_maps, "");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(holds(outcome.err, ": CEILING, WALL.")) << outcome.err;
    EXPECT_EQ(outcome.err.find("warning"), outcome.err.rfind("warning"));

    write_wad(art_wad({{"WALL"}}, {"CEILING"}), in.path("more.wad"));
    EXPECT_FALSE(holds(mesh(two_maps, "", {"--file", in.path("more.wad")}).err, "warning"));
}

}  // namespace
}  // namespace cleave::detail::test
