#include "mesh/export/glb.hpp"

#include <gtest/gtest.h>

#include "support/art_wad.hpp"

namespace cleave::detail::test {
namespace {

struct Chunks {
    std::string json, binary;

    [[nodiscard]] std::size_t count(std::string_view text) const {
        std::size_t found = 0;
        for (std::size_t at = json.find(text); at != std::string::npos; at = json.find(text, at + 1)) ++found;
        return found;
    }
};

Chunks chunks_of(const Scene& scene) {
    const ByteBuffer file = glb_bytes(scene);
    ByteReader reader(file, {});
    EXPECT_EQ(as_text(reader.take(4)), "glTF");
    EXPECT_EQ(reader.read<std::uint32_t>(), 2U);
    EXPECT_EQ(reader.read<std::uint32_t>(), file.size());
    Chunks chunks;
    while (reader.remaining() > 0) {
        const auto size = reader.read<std::uint32_t>();
        EXPECT_EQ(size % 4, 0U);
        std::string& chunk = as_text(reader.take(4)) == "JSON" ? chunks.json : chunks.binary;
        chunk = as_text(reader.take(size));
    }
    return chunks;
}

Primitive triangle(MaterialId material) {
    return {material, {{.position = {0.1F, 0, -2}}, {.position = {1, 5, 0}}, {.position = {3, 1, 0}}}, {0, 1, 2}};
}

TEST(Glb, HasNoEmptyListAndNoBufferForAnEmptyScene) {
    Scene scene{.nodes = {{.name = "level", .primitives = {{}}}}};
    scene.materials.add({.name = "UNUSED"});
    for (const Chunks& chunks : {chunks_of(scene), chunks_of({})}) {
        for (const char* absent : {"[]", "mesh", "material", "buffer"}) EXPECT_EQ(chunks.count(absent), 0U) << absent;
        EXPECT_EQ(chunks.binary, "");
    }
}

TEST(Glb, EmbedsAPictureOnceForItsSolidAndItsMaskedMaterial) {
    const TexturePtr grate = make_art({{"GRATE", 64, 64, true}}).wall("GRATE");
    Scene scene;
    scene.nodes = {{"one", {triangle(scene.materials.add({"GRATE", grate}))}},
                   {"two", {triangle(scene.materials.add({"GRATE", grate, AlphaMode::masked}))}},
                   {"three", {triangle(scene.materials.add({sky_material_name}))}}};
    const Chunks chunks = chunks_of(scene);
    EXPECT_EQ(chunks.count("image/png"), 1U);
    EXPECT_NE(chunks.binary.find(as_text(grate->png())), std::string::npos);
    EXPECT_EQ(chunks.count("baseColorTexture"), 2U);
    EXPECT_EQ(chunks.count(R"("alphaMode":"MASK")"), 1U);
    EXPECT_EQ(chunks.count(R"("KHR_materials_unlit":{})"), 3U);
    EXPECT_EQ(chunks.count(R"("magFilter":9728)"), 1U);
    EXPECT_EQ(chunks.count(R"("nodes":[0,1,2])"), 1U);
    EXPECT_EQ(chunks.count(R"("min":[0.1,0,-2],"max":[3,5,0])"), 3U);
}

TEST(Glb, WidensItsIndicesBeforeTheyReachTheReservedValue) {
    Scene scene;
    scene.nodes = {{"level", {triangle(scene.materials.add({}))}}};
    scene.nodes[0].primitives[0].vertices.resize(65535);
    EXPECT_EQ(chunks_of(scene).count(R"("componentType":5123,"count":3,)"), 1U);
    scene.nodes[0].primitives[0].vertices.resize(65536);
    EXPECT_EQ(chunks_of(scene).count(R"("componentType":5125,"count":3,)"), 1U);
}

TEST(Glb, WritesATreeOfNodesThatShareAMeshAndMove) {
    Scene scene;
    const MaterialId glass = scene.materials.add({.alpha = AlphaMode::blended, .opacity = 0.5F, .is_lit = true});
    const SharedMeshId pane = scene.shared_meshes.add({"pane", {triangle(glass)}});
    const SceneNodeId door = scene.add({.name = "door", .shared_mesh = pane, .extras = {{"tag", 7.0}}});
    scene.add({.shared_mesh = pane, .parent = door, .translation = {1, 2, 3}, .camera = SceneCamera{}});
    scene.animations = {{"still"}, {"open", {{door, {0, 2}, {{0, 0, 0}, {0, 4, 0}}}}}};
    const Chunks chunks = chunks_of(scene);
    for (const char* once :
         {R"("nodes":[0])", R"("extras":{"tag":7},"children":[1])", R"("camera":0,"translation":[1,2,3])", "POSITION",
          "[1,1,1,0.5]", "BLEND", R"("min":[0],"max":[2])", R"({"node":0,"path":"translation"})"}) {
        EXPECT_EQ(chunks.count(once), 1U) << once;
    }
    EXPECT_EQ(chunks.count(R"("mesh":0)"), 2U);
    EXPECT_EQ(chunks.count("still") + chunks.count("unlit"), 0U);
}

TEST(Glb, KeepsAnyNameAsText) {
    EXPECT_EQ(chunks_of({.name = "\"}\\\n\xFF"}).count(R"("name":"\"}\\\\x0A\\xFF")"), 1U);
}

}  // namespace
}  // namespace cleave::detail::test
