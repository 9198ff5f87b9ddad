#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "nodes/build_tree.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"
#include "viewer/scene/render_queue.hpp"

namespace cleave::detail {
namespace {

using test::box;
using test::Sketch;

using Triple = std::array<double, 3>;

// The volume that three vectors span.
double volume(const Triple& a, const Triple& b, const Triple& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

// How many times `ray` goes from the origin to the front of a triangle; infinite if it misses.
double ray_length(const Triple& ray, const std::array<Triple, 3>& to) {
    const Triple shares = {volume(ray, to[2], to[1]), volume(ray, to[0], to[2]), volume(ray, to[1], to[0])};
    const double whole = shares[0] + shares[1] + shares[2], cone = volume(to[0], to[2], to[1]);
    return std::ranges::min(shares) >= 0 && whole > 0 && cone > 0 ? cone / whole : HUGE_VAL;
}

// Carries out each queue's uploads, as the OpenGL pass does.
class MockGpu {
public:
    explicit MockGpu(GpuLevel level) : builder_(std::move(level)), vertices_(gpu_level().vertex_count) {}

    const RenderQueue& build(const View& eye, ScreenSize size, const WorldState& world_state,
                             const DrawStyle& style = {}, const std::vector<bool>& taken = {}) {
        const RenderQueue& queue = builder_.build(eye, size, world_state, style, taken);
        auto next = queue.new_vertices.begin();
        for (const RenderQueue::VertexUpload upload : queue.uploads) {
            for (std::uint32_t at = 0; at < upload.count; ++at) vertices_.at(upload.first + at) = *next++;
        }
        return queue;
    }
    [[nodiscard]] const GpuLevel& gpu_level() const { return builder_.gpu_level(); }
    [[nodiscard]] const std::vector<GpuVertex>& vertices() const { return vertices_; }

private:
    RenderQueueBuilder builder_;
    std::vector<GpuVertex> vertices_;
};

struct RayHit {
    std::string texture;
    double distance = HUGE_VAL;
};

// The nearest face in the middle of the frame.
RayHit ray_hit(const MockGpu& gpu, const RenderQueue& queue, const View& eye) {
    const Vec2 ahead = direction(radians(eye.degrees)), tilt = direction(radians(eye.pitch));
    const Triple ray{ahead.x * tilt.x, ahead.y * tilt.x, tilt.y / eye.stretch};
    const auto corner = [&](std::size_t at) {
        const GpuVertex& vertex = gpu.vertices()[queue.indices[at]];
        return Triple{vertex.x - eye.x, vertex.y - eye.y, vertex.z - eye.z};
    };
    RayHit nearest;
    for (std::size_t at = 0; at < queue.indices.size(); at += 3) {
        const GpuVertex& first = gpu.vertices()[queue.indices[at]];
        const double distance =
            ray_length(ray, {corner(at), corner(at + 1), corner(at + 2)}) * std::hypot(ray[0], ray[1], ray[2]);
        if (first.across != 0 || distance >= nearest.distance) continue;
        const auto slot = std::ranges::find(gpu.gpu_level().slots, first.first_texel, &TextureSlot::first_texel);
        nearest = {slot->texture->name(), distance};
    }
    return nearest;
}

constexpr ScreenSize small_screen{320, 200};

MockGpu gpu_with(const Level& level) {
    ThreadPool pool(1);
    GpuLevel gpu_level = build_gpu_level(level, Art());
    bin_by_subsector(gpu_level, build_tree(level, {}, pool));
    return MockGpu(std::move(gpu_level));
}

// Of the vertices that are drawn.
float furthest_east(const MockGpu& gpu, const RenderQueue& queue) {
    float east = -HUGE_VALF;
    for (const std::uint32_t index : queue.indices) east = std::max(east, gpu.vertices()[index].x);
    return east;
}

struct HallsWithDoor : testing::Test {
    Sketch sketch;
    SectorId hall = sketch.room(box(0, 0, 256, 128));
    SectorId door = sketch.room(box(256, 0, 288, 128), {.ceiling = 0});
    SectorId beyond = sketch.room(box(288, 0, 1024, 128));
    View eye{.x = 64, .y = 64, .z = 41};

    HallsWithDoor() { sketch.level.sectors[door].tag = 1; }
};

TEST_F(HallsWithDoor, AShutDoorHidesWhatIsBehindItFromInsideOnly) {
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    EXPECT_LE(furthest_east(gpu, gpu.build(eye, small_screen, world_state)), 288);
    EXPECT_EQ(furthest_east(gpu, gpu.build({.x = 64, .y = 64, .z = 500}, small_screen, world_state)), 1024);
    world_state.heights[door].ceiling = 64;
    EXPECT_EQ(furthest_east(gpu, gpu.build(eye, small_screen, world_state)), 1024);
}

TEST_F(HallsWithDoor, ADoorTakesItsTextureToAnyHeight) {
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    for (const float height : {10.0F, 100.5F}) {
        world_state.heights[door].ceiling = height;
        const RenderQueue& queue = gpu.build(eye, small_screen, world_state);
        const auto is_foot_of_door = [&](std::uint32_t index) {
            const GpuVertex& vertex = gpu.vertices()[index];
            return vertex.x == 256 && vertex.y == 128 && vertex.z == height && vertex.is_plane == 0 &&
                   std::abs(std::remainder(vertex.v, 1)) < 0.001;
        };
        EXPECT_TRUE(std::ranges::any_of(queue.indices, is_foot_of_door));
        EXPECT_EQ(ray_hit(gpu, queue, eye).distance, height < eye.z ? 192 : 960);
    }
}

TEST_F(HallsWithDoor, OnlyWhatChangesIsUploadedAgain) {
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    world_state.heights[door].ceiling = 64;
    const std::size_t all = gpu.build(eye, small_screen, world_state).new_vertices.size();
    const RenderQueue& again = gpu.build(eye, small_screen, world_state);
    EXPECT_TRUE(again.new_vertices.empty());
    EXPECT_FALSE(again.has_new_indices);
    EXPECT_EQ(again.draw_calls.size(), 1U);

    world_state.appearance[beyond].light = 255;
    const RenderQueue& lit = gpu.build(eye, small_screen, world_state);
    EXPECT_GT(lit.new_vertices.size(), 0U);
    EXPECT_LT(lit.new_vertices.size(), all);
    for (const GpuVertex& vertex : lit.new_vertices) EXPECT_GE(vertex.x, 288);
}

TEST_F(HallsWithDoor, AWallScrollsAndIsSwitched) {
    const TextureId other = sketch.texture("OTHER");
    sketch.side_along({0, 0}, {0, 128}).middle = other;
    const Line& line = sketch.line_between({256, 0}, {256, 128});
    const SideId side =
        line.side(sketch.level.sector(line, Facing::front) == hall ? Facing::front : Facing::back).value_or(SideId{});
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    world_state.wall_scrolls.push_back({side, {.rate = {1, 0}}});
    gpu.build(eye, small_screen, world_state);
    const std::vector<GpuVertex> before = gpu.vertices();
    world_state.tic = 16;
    const RenderQueue& queue = gpu.build(eye, small_screen, world_state);
    ASSERT_EQ(queue.new_vertices.size(), 4U);
    EXPECT_FLOAT_EQ((queue.new_vertices[0].u - before[queue.uploads[0].first].u) * queue.new_vertices[0].width, 16);

    world_state.switched[side] = {.upper = other};
    EXPECT_EQ(ray_hit(gpu, gpu.build(eye, small_screen, world_state), eye).texture, "OTHER");
}

TEST_F(HallsWithDoor, AMirroredWallScrollsAsItsOffsetMovesIt) {
    const Line& line = sketch.line_between({256, 0}, {256, 128});
    const SideId side =
        line.side(sketch.level.sector(line, Facing::front) == hall ? Facing::front : Facing::back).value_or(SideId{});
    sketch.level.side_properties.list.add(number(side), {"scalex_top", "-2"});
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    world_state.wall_scrolls.push_back({side, {.rate = {1, 0}}});
    gpu.build(eye, small_screen, world_state);
    const std::vector<GpuVertex> before = gpu.vertices();
    world_state.tic = 16;
    const RenderQueue& queue = gpu.build(eye, small_screen, world_state);
    ASSERT_EQ(queue.new_vertices.size(), 4U);
    const float moved = (queue.new_vertices[0].u - before[queue.uploads[0].first].u) * queue.new_vertices[0].width;
    EXPECT_NEAR(std::remainder(moved, queue.new_vertices[0].width), -16, 1e-3);
}

TEST_F(HallsWithDoor, ATorchBurnsAndAMonsterStandsStill) {
    Wad wad = test::art_wad({{"WALL"}}, {"FLOOR", "CEILING"});
    wad.lumps.push_back({"S_START", {}});
    for (const char* name : {"TREDA0", "TREDB0", "TREDC0", "TREDD0", "TROOA0", "TROOB0"})
        wad.lumps.push_back(test::patch_lump(LumpName(name), test::plain_picture(8, 8, 1)));
    wad.lumps.push_back({"S_END", {}});
    for (const int type : {46, 3001}) sketch.level.things[sketch.thing({200, 64}, type)].flags = every_skill;
    const GpuLevel gpu_level = build_gpu_level(sketch.level, Art(test::load_order_of({wad})));
    ASSERT_EQ(gpu_level.billboards.size(), 2);
    EXPECT_EQ(gpu_level.billboards[0].sprite_frames.size(), 4);
    EXPECT_EQ(gpu_level.billboards[1].sprite_frames.size(), 1);
}

TEST(GpuLevel, APolyobjectIsSeenWhereItHasGone) {
    Sketch sketch;
    sketch.level.specials = SpecialStyle::hexen;
    sketch.level.format = MapFormat::hexen;
    sketch.room(box(0, 0, 512, 512));
    sketch.pillar(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128));
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing({20, 400}, 9301);
    MockGpu gpu = gpu_with(sketch.level);
    WorldState world_state = initial_world_state(sketch.level);
    const auto clear_way = [&] {
        const View from{.x = 100, .y = 100, .z = 41};
        return ray_hit(gpu, gpu.build(from, small_screen, world_state), from).distance;
    };
    EXPECT_NEAR(clear_way(), 412, 0.01);
    world_state.polyobjects.at(0).at = {300, 80};
    EXPECT_NEAR(clear_way(), 200, 0.01);
    world_state.polyobjects.at(0).degrees = 90;
    EXPECT_NEAR(clear_way(), 136, 0.01);
}

TEST(GpuLevel, WhatIsTranslucentIsDrawnLastAndFromFarToNear) {
    Sketch sketch;
    for (int left = 0; left < 512; left += 128) sketch.room(box(left, 0, left + 128, 128));
    for (const double x : {128, 256, 384}) {
        sketch.line_between({x, 0}, {x, 128}).special = 260;
        sketch.side_along({x, 0}, {x, 128}).middle = sketch.side_along({x, 128}, {x, 0}).middle =
            sketch.texture("GLASS");
    }
    MockGpu gpu = gpu_with(sketch.level);
    for (const double degrees : {0, 180}) {
        const View eye{.x = degrees == 0 ? 8.0 : 504.0, .y = 64, .z = 41, .degrees = degrees};
        const RenderQueue& queue = gpu.build(eye, small_screen, initial_world_state(sketch.level));
        ASSERT_EQ(queue.draw_calls.back().pass, RenderPass::blended);
        const auto glass = std::span(queue.indices).subspan(queue.draw_calls.back().first_index);
        const auto distance = [&](std::uint32_t index) { return std::abs(gpu.vertices()[index].x - eye.x); };
        EXPECT_TRUE(std::ranges::is_sorted(glass, std::greater(), distance));
        EXPECT_EQ(distance(glass.front()), 376);
    }
}

// The level is closed, so every ray must meet a face that was drawn.
TEST(GpuLevel, CullingLeavesNoHoleAmongPillars) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 1024, 1024));
    for (int x = 64; x < 1000; x += 128) {
        for (int y = 64; y < 1000; y += 128) sketch.pillar(hall, box(x, y, x + 48, y + 32));
    }
    MockGpu gpu = gpu_with(sketch.level);
    const WorldState world_state = initial_world_state(sketch.level);
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int trial = 0; trial < 300; ++trial) {
        const View eye{.x = between(8, 1016),
                       .y = 128 * (trial % 8) + between(8, 56),
                       .z = 41,
                       .degrees = between(-360, 360),
                       .fov = between(30, 150),
                       .pitch = trial % 2 * between(-89, 89)};
        EXPECT_LT(ray_hit(gpu, gpu.build(eye, small_screen, world_state), eye).distance, HUGE_VAL) << trial;
    }
}

}  // namespace
}  // namespace cleave::detail
