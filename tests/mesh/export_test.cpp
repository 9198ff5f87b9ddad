// Things, the options that arrange a scene, and the formats of several files.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <set>

#include "art/resize.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/export/gltf.hpp"
#include "mesh/export/model_files.hpp"
#include "mesh/export/obj.hpp"
#include "mesh/transforms.hpp"
#include "support/art_wad.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Names = std::set<std::string>;
constexpr int imp = 3001, lamp = 2028, hanging_leg = 53, spectre = 58;

// Sprites are 16 by 32, with offsets of 0: all of each would be under the floor.
Art art_with_sprites() {
    Wad wad = art_wad({{"WALL"}, {"GRATE", 64, 64, true}, {"SKY1", 256}}, {"FLOOR", "CEILING"});
    wad.lumps.push_back(make_lump("S_START"));
    for (const char* name : {"TROOA1D1", "TROOA7A3", "COLUA0", "GOR5A0", "SARGA0"}) {
        wad.lumps.push_back(patch_lump(name, plain_picture(16, 32, 5)));
    }
    wad.lumps.push_back(make_lump("S_END"));
    return Art(load_order_of({wad}));
}

// A room, with a yard to its east.
class Export : public testing::Test {
protected:
    Export() {
        sketch.room(box(0, 0, 128, 128), {.floor = 8, .ceiling = 200, .light = 128});
        sketch.room(box(128, 0, 256, 128), {.floor = 8, .ceiling = 200, .ceiling_flat = "F_SKY1"});
    }

    Thing& place(int type, Vec2 at = {32, 64}) {
        Thing& thing = sketch.level.things[sketch.thing(at, type)];
        thing.flags = every_skill;
        thing.angle = 90;
        return thing;
    }
    void build(MeshOptions options) {
        options.map_units = true;
        scene = build_scene(sketch.level, art, options);
    }

    [[nodiscard]] const SceneNode& node(const std::string& name) const {
        return scene.nodes.at(
            static_cast<std::size_t>(std::ranges::find(scene.nodes, name, &SceneNode::name) - scene.nodes.begin()));
    }
    [[nodiscard]] const Primitive& sprite(const std::string& name, std::size_t view = 0) const {
        return scene.primitives_of(node(name)).at(view);
    }
    [[nodiscard]] Names node_names() const {
        Names names;
        for (const SceneNode& each : scene.nodes) names.insert(each.name);
        return names;
    }
    [[nodiscard]] Names materials_of(const std::string& name) const {
        Names names;
        for (const Primitive& primitive : scene.primitives_of(node(name)))
            names.insert(scene.materials[primitive.material].name);
        return names;
    }
    [[nodiscard]] std::size_t triangles() const {
        std::size_t count = 0;
        for (const SceneNode& each : scene.nodes) {
            for (const Primitive& primitive : scene.primitives_of(each)) count += primitive.indices.size() / 3;
        }
        return count;
    }

    Sketch sketch;
    const Art art = art_with_sprites();
    Scene scene;
    const Scratch out;
};

TEST_F(Export, StandsASpriteOnItsFloorAndHangsOneFromItsCeiling) {
    place(imp).height = 16;
    place(hanging_leg, {0, 64});  // on the wall
    build({.things = ThingStyle::sprites});
    EXPECT_EQ(node("imp_0").translation, (Vector3{32, 24, -64}));
    EXPECT_EQ(sprite("imp_0").vertices.at(0).position, (Vector3{0, 0, 0}));
    EXPECT_EQ(sprite("imp_0").vertices.at(2).position, (Vector3{-16, 32, 0}));
    EXPECT_EQ(scene.nodes.back().translation, (Vector3{0, 200 - 52, -64}));
    EXPECT_EQ(scene.primitives_of(scene.nodes.back()).at(0).vertices.at(0).position[1], -32);
}

TEST_F(Export, StandsAThingOnASlope) {
    sketch.level.format = MapFormat::hexen;
    sketch.level.specials = SpecialStyle::hexen;
    sketch.level.sectors[SectorId{0}].floor = 40;
    sketch.level.sectors[SectorId{1}].floor = 40 - 32;
    Line& border = sketch.line_between({128, 0}, {128, 128});
    border.special = 181;
    border.args[0] = sketch.level.sector(border, Facing::front) == SectorId{0} ? 1 : 2;
    place(imp, {64, 64});
    build({.things = ThingStyle::markers});
    EXPECT_EQ(node("imp_0").translation[1], 24);
}

TEST_F(Export, CrossesASpritesFrontViewWithItsSideView) {
    place(imp);
    build({.things = ThingStyle::sprites});
    EXPECT_EQ(materials_of("imp_0"), (Names{"TROOA1D1_sprite", "TROOA7A3_sprite"}));
    EXPECT_TRUE(scene.materials[sprite("imp_0").material].is_double_sided);
    EXPECT_EQ(sprite("imp_0", 1).vertices.at(2), (MeshVertex{{0, 32, 16}, {0, 0}, linear_colour({128})})) << "mirrored";
    build({.things = ThingStyle::sprites, .flat_sprites = true});
    EXPECT_EQ(materials_of("imp_0"), Names{"TROOA1D1_sprite"});
}

TEST_F(Export, SharesAMeshBetweenThingsThatLookAlike) {
    for (const int type : {imp, lamp}) {
        for (const double x : {32, 64, 192}) place(type, {x, 64});
    }
    place(spectre);
    build({.things = ThingStyle::sprites});
    EXPECT_EQ(node("imp_0").shared_mesh, node("imp_1").shared_mesh);
    EXPECT_EQ(scene.shared_meshes.size(), 4U) << "an imp in each light, a lamp that ignores light, and the spectre";
    EXPECT_EQ(scene.materials[sprite("spectre_6").material].alpha, AlphaMode::blended);
}

TEST_F(Export, MarksTheThingsOfTheChosenSkill) {
    Thing& hard = place(imp);
    hard.flags = mask(ThingFlag::skill4, ThingFlag::ambush);
    hard.angle = 180;
    place(31999).flags |= mask(ThingFlag::not_single);
    build({.things = ThingStyle::markers});
    EXPECT_EQ(node_names(), (Names{"MAP01", "things"}));
    build({.things = ThingStyle::markers, .skill = 4});
    EXPECT_EQ(node_names(), (Names{"MAP01", "things", "imp_0"}));
    EXPECT_EQ(node("imp_0").extras, (std::vector<Extra>{{"type", 3001.0},
                                                        {"angle", 180.0},
                                                        {"flags", std::string("skill4 ambush")},
                                                        {"category", std::string("monster")}}));
    EXPECT_NEAR(direction_in_scene(scene, node("imp_0"), {0, 0, -1})[0], -1, 1e-6) << "faces west";
    EXPECT_EQ(materials_of("imp_0"), Names{});
    build({.things = ThingStyle::sprites, .skill = std::nullopt});
    EXPECT_EQ(materials_of("type_31999_1"), Names{});
}

TEST_F(Export, PutsTheCameraAtTheEyeOfTheLastStart) {
    place(1);
    place(1, {96, 32});
    place(2);
    build({.camera = true});
    EXPECT_EQ(node("camera").translation, (Vector3{96, 8 + 41, -32}));
    EXPECT_NEAR(node("camera").camera.value_or(SceneCamera{}).vertical_fov, 1.1172, 1e-4);
}

TEST_F(Export, LeavesOutCeilingsSkyAndNamedTextures) {
    build({.ceilings = false});
    EXPECT_EQ(materials_of("MAP01"), (Names{"FLOOR", "WALL"}));
    build({.sky = false});
    EXPECT_EQ(materials_of("MAP01"), (Names{"CEILING", "FLOOR", "WALL"}));
    build({.omitted_textures = {"wall", "C*L*G", "FLO", "FLOOR*R"}});
    EXPECT_EQ(materials_of("MAP01"), (Names{"FLOOR", "sky"}));
}

TEST_F(Export, GroupsTheSameTrianglesByLevelSectorOrSurface) {
    build({});
    const std::size_t all = triangles();
    build({.objects = ObjectPer::sector});
    EXPECT_EQ(node_names(), (Names{"MAP01", "sector_0", "sector_1"}));
    EXPECT_EQ(materials_of("sector_0"), (Names{"CEILING", "FLOOR", "WALL"}));
    EXPECT_EQ(triangles(), all);
    build({.objects = ObjectPer::surface});
    EXPECT_EQ(node_names().size(), 1U + 4 + 6);
    EXPECT_EQ(materials_of("sector_1_ceiling"), Names{"sky"});
    EXPECT_EQ(triangles(), all);
}

TEST_F(Export, GivesASeeThroughWallCollisionOnlyIfItBlocks) {
    sketch.side_along({128, 0}, {128, 128}).middle = sketch.texture("GRATE");
    build({.collision = true});
    EXPECT_EQ(materials_of("level_passable"), Names{"GRATE_masked"});
    sketch.line_between({128, 0}, {128, 128}).flags |= mask(LineFlag::blocks);
    build({.collision = true});
    EXPECT_EQ(node_names(), (Names{"MAP01", "level-col"}));
}

TEST_F(Export, SurroundsTheLevelWithADomeThatFacesInward) {
    build({.sky_dome = true, .lit = true});
    EXPECT_FALSE(materials_of("MAP01").contains("sky"));
    const Primitive& dome = node("sky_dome").primitives.at(0);
    EXPECT_FALSE(scene.materials[dome.material].is_lit);
    for (std::size_t index = 0; index < dome.vertices.size(); ++index) {
        const Vector3 &at = dome.vertices[index].position, &normal = dome.normals.at(index);
        ASSERT_LT(at[0] * normal[0] + at[1] * normal[1] + at[2] * normal[2], -256);
    }
}

TEST_F(Export, GivesLitFacesTheirOwnNormals) {
    build({.lit = true, .full_bright = true});
    std::set<Vector3> normals;
    for (const Primitive& primitive : node("MAP01").primitives) {
        ASSERT_EQ(primitive.normals.size(), primitive.vertices.size());
        EXPECT_EQ(primitive.vertices.at(0).colour, MeshVertex{}.colour);
        if (scene.materials[primitive.material].name == "WALL")
            normals.insert(primitive.normals.begin(), primitive.normals.end());
    }
    EXPECT_EQ(normals, (std::set<Vector3>{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}));
}

TEST(PowerOfTwo, KeepsEveryTexelInItsPlaceOnTheWall) {
    for (const std::uint32_t width : {1U, 3U, 24U, 64U, 72U, 255U}) {
        Image image{width, 2};
        for (std::uint32_t texel = 0; texel < 2 * width; ++texel)
            image.pixels.push_back({static_cast<std::uint8_t>(texel % width)});
        const TexturePtr made = with_power_of_two_sides(std::make_shared<Texture>("ODD", image), {.aspect = 4});
        EXPECT_EQ(made->width(), std::bit_ceil(width));
        EXPECT_EQ(made->height(), std::max(2U, made->width() / 4));
        EXPECT_DOUBLE_EQ(made->map_width(), width);
        std::set<int> seen;
        for (std::uint32_t column = 0; column < made->width(); ++column) {
            EXPECT_EQ(made->colour(column).red, std::floor((column + 0.5) * width / made->width()));
            seen.insert(made->colour(column).red);
        }
        EXPECT_EQ(seen.size(), width);
    }
}

TEST(PowerOfTwo, ShrinksByAveragingWhatIsNoHole) {
    const Image image{2, 2, {{10}, {20}, {60}, {255, 255, 255, 0}}};
    EXPECT_EQ(with_power_of_two_sides(std::make_shared<Texture>("BIG", image), {.side = 1})->colour(0),
              (Rgba{30, 0, 0, 191}));
}

TEST(PlainNames, AreSafeAndDifferInMoreThanLetterCase) {
    PlainNames names;
    EXPECT_EQ(names.take("Step1"), "Step1");
    EXPECT_EQ(names.take("STEP1_2"), "STEP1_2");
    EXPECT_EQ(names.take("STEP1"), "STEP1_3");
    EXPECT_EQ(names.take("../a b\n"), "_2E_2E_2Fa_20b_0A");
    EXPECT_EQ(names.take("con"), "_43on");
    EXPECT_EQ(names.take(""), "_");
}

TEST_F(Export, WritesGltfWithItsFilesBesideIt) {
    build({});
    write_gltf(scene, out.path("My map.gltf"));
    EXPECT_EQ(out.names(),
              (std::vector<std::string>{".My map.cleave", "My map.gltf", "My_20map.bin", "My_20map_textures"}));
    const std::string json = file_text(out.path("My map.gltf"));
    for (const char* uri : {R"("uri":"My_20map.bin")", R"("uri":"My_20map_textures/WALL.png")"})
        EXPECT_NE(json.find(uri), std::string::npos) << uri;
    EXPECT_EQ(file_text(out.path("My_20map_textures/WALL.png")), as_text(art.wall("WALL")->png()));
}

TEST_F(Export, WritesObjWithNodesInPlaceAndVGrowingUpward) {
    const Primitive triangle{scene.materials.add({"GRATE", art.wall("GRATE"), AlphaMode::masked}),
                             {{{0, 0, 0}, {0, 0.25F}}, {{1, 0, 0}, {NAN, 0}}, {{0, 1, 0}}},
                             {0, 1, 2}};
    const SceneNodeId parent = scene.add({.name = "empty", .translation = {0, 5, 0}});
    scene.add({.name = "a b", .primitives = {triangle}, .parent = parent, .rotation = {0, 1, 0, 0}});
    write_obj(scene, out.path("m.obj"));
    EXPECT_EQ(file_text(out.path("m.obj")),
              "mtllib m.mtl\no a_20b\nv 0 5 0 1 1 1\nvt 0 0.75\nv -1 5 0 1 1 1\nvt 0 1\nv 0 6 0 1 1 1\nvt 0 1\n"
              "usemtl GRATE\nf 1/1 2/2 3/3\n");
    EXPECT_EQ(file_text(out.path("m.mtl")),
              "newmtl GRATE\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd m_textures/GRATE.png\nmap_d m_textures/GRATE.png\n\n");
}

TEST_F(Export, LeavesNothingBehindWhenAModelCannotBeWritten) {
    build({});
    std::filesystem::create_directory(out.path("taken.obj"));
    EXPECT_THROW(write_obj(scene, out.path("taken.obj")), Error);
    EXPECT_THROW(write_gltf(scene, out.path("absent/model.gltf")), Error);
    EXPECT_EQ(out.names(), std::vector<std::string>{"taken.obj"});
}

}  // namespace
}  // namespace cleave::detail::test
