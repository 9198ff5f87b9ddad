#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "game/measures.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/movers/moving_walls.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

constexpr int door = 63, closing_door = 42, lift = 62, perpetual_lift = 181, floor_up = 64, floor_down = 60;
constexpr int crusher = 184, stairs = 259, elevator = 230, ceiling_down = 43;
constexpr double texture_size = 64;  // with no art, of every texture

Scene scene_of(const Level& level, bool movers = true) {
    return build_scene(level, Art(), {.map_units = true, .movers = movers});
}

// As any reader of glTF plays it.
void play(Scene& scene, const Animation& animation, double second) {
    for (const Channel& channel : animation.channels) {
        const auto value = [&](const std::vector<Vector3>& values) {
            std::vector<Keyframe> course;
            for (std::size_t key = 0; key < values.size(); ++key)
                course.push_back({channel.seconds[key], values[key][1]});
            return static_cast<float>(height_at(course, second));
        };
        SceneNode& node = scene.nodes[number(channel.node)];
        node.translation[1] = value(channel.translations);
        if (!channel.scales.empty()) node.scale[1] = value(channel.scales);
    }
}

using Point = std::array<double, 3>;
Point minus(Point a, Point b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
Point cross(Point a, Point b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
double dot(Point a, Point b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct Hit {
    double distance = 0, column = 0, row = 0;
    std::string material;
    bool is_masked = false, is_folding = false;
    std::uint16_t shade = 0;
};

// The fronts of faces that a ray meets, up to the first that is opaque and any that would flicker through it.
std::vector<Hit> seen(const Scene& scene, Point eye, Point way) {
    std::vector<Hit> hits;
    for (const SceneNode& node : scene.nodes) {
        for (const Primitive& primitive : node.primitives) {
            for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
                const auto vertex = [&](std::size_t at) { return primitive.vertices[primitive.indices[first + at]]; };
                const auto place = [&](std::size_t at) {
                    const Vector3 made = vertex(at).position;
                    return Point{made[0], node.translation[1] + double{node.scale[1]} * made[1], made[2]};
                };
                const Point one = minus(place(1), place(0)), other = minus(place(2), place(0));
                const Point from = minus(eye, place(0));
                const double facing = -dot(way, cross(one, other));
                if (facing <= 0) continue;
                const double u = dot(from, cross(way, other)) / facing, v = dot(way, cross(from, one)) / facing;
                const double distance = dot(other, cross(from, one)) / facing;
                if (u < 0 || v < 0 || u + v > 1 || distance <= 0) continue;
                const auto texel = [&](std::size_t axis) {
                    return texture_size *
                           ((1 - u - v) * vertex(0).uv[axis] + u * vertex(1).uv[axis] + v * vertex(2).uv[axis]);
                };
                const Material& material = scene.materials[primitive.material];
                hits.push_back({distance, texel(0), texel(1), material.name, material.alpha == AlphaMode::masked,
                                node.scale[1] < 0.9999, vertex(0).colour[0]});
            }
        }
    }
    std::ranges::sort(hits, {}, &Hit::distance);
    const auto opaque = std::ranges::find(hits, false, &Hit::is_masked);
    const double reach = opaque == hits.end() ? HUGE_VAL : opaque->distance + 1e-3;
    std::erase_if(hits, [&](const Hit& hit) { return hit.distance > reach; });
    return hits;
}

// Four rooms by four, with every kind of pegging. One switch moves some of them.
class Grid {
public:
    Grid(unsigned seed, int special) : random_(seed) {
        for (int cell = 0; cell < 16; ++cell) {
            const Vec2 corner = corner_of(cell);
            const double floor = 12 * pick(6);
            const bool is_tagged = special == crusher || special == perpetual_lift ? cell == 5 : pick(4) == 0;
            const double room = is_tagged && special == door ? 0 : 90 + 10 * pick(8);
            const SectorId id = sketch_.room(box(corner.x, corner.y, corner.x + 64, corner.y + 64),
                                             {.floor = floor, .ceiling = floor + room, .light = 100 + cell});
            sketch_.level.sectors[id].tag = is_tagged ? 1 : 0;
        }
        for (Line& line : sketch_.level.lines.rows) {
            line.flags |= (pick(2) == 0 ? number(LineFlag::upper_unpegged) : 0) |
                          (pick(2) == 0 ? number(LineFlag::lower_unpegged) : 0);
        }
        for (Side& side : sketch_.level.sides.rows) {
            side.upper = sketch_.texture("UPPER");
            side.lower = sketch_.texture("LOWER");
            if (pick(3) == 0) side.middle = sketch_.texture("MIDDLE");
            side.offset_y = pick(41) - 20;
        }
        sketch_.level.lines.rows.front().special = special;
        sketch_.level.lines.rows.front().tag = 1;
    }

    [[nodiscard]] const Level& level() const { return sketch_.level; }

    [[nodiscard]] Level level_at(double tic) const {
        Level moved = level();
        for (const Mover& mover : find_movers(level())) {
            for (const Motion& motion : mover.motions) {
                Sector& sector = moved.sectors[motion.sector];
                (motion.plane == SectorPlane::floor ? sector.floor : sector.ceiling) =
                    height_at(timeline_of(motion), tic);
            }
        }
        return moved;
    }

    double share() { return (static_cast<double>(random_()) + 0.5) / 0x1p32; }

    void expect_same_views(const Scene& posed, const Level& moved, double folding_rows) {
        const Scene still = scene_of(moved, false);
        for (int ray = 0; ray < 80; ++ray) {
            const int cell = pick(16);
            const Sector& sector = moved.sectors.rows[static_cast<std::size_t>(cell)];
            if (sector.ceiling <= sector.floor) continue;
            const Point eye = {corner_of(cell).x + 64 * share(), std::lerp(sector.floor, sector.ceiling, share()),
                               -corner_of(cell).y - 64 * share()};
            const Point way = {share() - 0.5, (share() - 0.5) / 2, share() - 0.5};
            const std::vector<Hit> wanted = seen(still, eye, way), got = seen(posed, eye, way);
            ASSERT_EQ(got.size(), wanted.size());
            for (std::size_t at = 0; at < got.size(); ++at) {
                ASSERT_EQ(got[at].material, wanted[at].material);
                ASSERT_EQ(got[at].shade, wanted[at].shade);
                if (got[at].material == sky_material_name) continue;
                ASSERT_NEAR(got[at].distance, wanted[at].distance, 0.1);
                ASSERT_NEAR(got[at].column, wanted[at].column, 0.05);
                ASSERT_NEAR(got[at].row, wanted[at].row, got[at].is_folding ? folding_rows : 0.05) << got[at].material;
            }
        }
    }

    void open_to_the_sky() {
        for (Sector& sector : sketch_.level.sectors.rows) {
            if (pick(2) == 0) sector.ceiling_flat = sketch_.texture("F_SKY1");
        }
    }

private:
    static Vec2 corner_of(int cell) { return {64.0 * (cell % 4), 64.0 * (cell >> 2)}; }
    int pick(unsigned count) { return static_cast<int>(random_() % count); }

    std::mt19937 random_;
    Sketch sketch_;
};

void expect_true_throughout(Grid& grid) {
    Scene scene = scene_of(grid.level());
    ASSERT_NO_FATAL_FAILURE(grid.expect_same_views(scene, grid.level(), 0.05));
    if (scene.animations.empty()) return;
    ASSERT_EQ(scene.animations.size(), 1);
    const std::vector<Motion> motions = find_movers(grid.level()).at(0).motions;
    const std::vector<Keyframe> course = timeline_of(motions.back());
    for (std::size_t leg = 1; leg < course.size(); ++leg) {
        const double tic = std::lerp(course[leg - 1].tic, course[leg].tic, grid.share());
        play(scene, scene.animations[0], tic / tics_per_second);
        ASSERT_NO_FATAL_FAILURE(grid.expect_same_views(scene, grid.level_at(tic), slat_height)) << "tic " << tic;
    }
}

TEST(MovingParts, LookAtEveryMomentAsTheLevelWouldIfItStoodSo) {
    for (const int special :
         {door, closing_door, lift, perpetual_lift, floor_up, floor_down, crusher, stairs, elevator, ceiling_down}) {
        for (unsigned seed = 0; seed < 3; ++seed) {
            Grid grid(seed + 100 * static_cast<unsigned>(special), special);
            if (seed % 3 == 2) grid.open_to_the_sky();
            EXPECT_NO_FATAL_FAILURE(expect_true_throughout(grid)) << "special " << special << ", seed " << seed;
        }
    }
}

// Two rooms with sector 1 between them.
Sketch passage(int special, const Look& between) {
    Sketch sketch;
    sketch.room(box(0, 0, 64, 64));
    sketch.level.sectors[sketch.room(box(64, 0, 80, 64), between)].tag = 1;
    sketch.room(box(80, 0, 144, 64));
    Line& line = sketch.line_between({0, 0}, {0, 64});
    line.special = special;
    line.tag = 1;
    return sketch;
}

TEST(MovingParts, OpenADoorAtTheGamesSpeedAndShutItAgain) {
    const Scene scene = scene_of(passage(door, {.ceiling = 0}).level);
    ASSERT_EQ(scene.animations.size(), 1);
    EXPECT_EQ(scene.animations[0].name, "door_1");
    ASSERT_EQ(scene.animations[0].channels.size(), 1);
    const Channel& channel = scene.animations[0].channels[0];
    EXPECT_EQ(scene.nodes[number(channel.node)].name, "door_1");
    EXPECT_EQ(channel.seconds, (std::vector<float>{0, 62 / 35.0F, 212 / 35.0F, 274 / 35.0F}));
    EXPECT_EQ(channel.translations, (std::vector<Vector3>{{0, 0, 0}, {0, 124, 0}, {0, 124, 0}, {0, 0, 0}}));
}

TEST(MovingParts, NameALoopAsGodotWantsAndEndItWhereItBegan) {
    const Scene scene = scene_of(passage(crusher, {}).level);
    ASSERT_EQ(scene.animations.size(), 1);
    EXPECT_EQ(scene.animations[0].name, "crusher_1-loop");
    for (const Channel& channel : scene.animations[0].channels)
        EXPECT_EQ(channel.translations.front(), channel.translations.back());
}

TEST(MovingParts, HaveOneAnimationForLinesThatDoTheSame) {
    Sketch sketch = passage(lift, {.floor = 64});
    Line& line = sketch.line_between({144, 0}, {144, 64});
    line.special = 88;  // walked over
    line.tag = 1;
    EXPECT_EQ(scene_of(sketch.level).animations.size(), 1);
    line.special = floor_down;
    EXPECT_EQ(scene_of(sketch.level).animations.size(), 2);
}

TEST(MovingParts, ChangeNothingInALevelWhereNothingMoves) {
    const Level level = passage(0, {.floor = 64}).level;
    EXPECT_EQ(scene_of(level).nodes.at(0).primitives.size(), scene_of(level, false).nodes.at(0).primitives.size());
    EXPECT_EQ(scene_of(level).nodes.size(), scene_of(level, false).nodes.size());
    EXPECT_TRUE(scene_of(level).animations.empty());
}

Sector opened(int special, const Look& between) {
    const Level level = passage(special, between).level;
    return with_doors_open(level, find_movers(level)).sectors.rows[1];
}

TEST(DoorsOpen, ClearsWhateverBarsTheWayAndLeavesLiftsAndCrushers) {
    EXPECT_EQ(opened(door, {.ceiling = 0}).ceiling, 124);
    EXPECT_EQ(opened(floor_down, {.floor = 128}).floor, 0);
    EXPECT_EQ(opened(closing_door, {}).ceiling, 128);
    EXPECT_EQ(opened(lift, {.floor = 64}).floor, 64);
    EXPECT_EQ(opened(crusher, {}).ceiling, 128);
}

}  // namespace
}  // namespace cleave::detail::test
