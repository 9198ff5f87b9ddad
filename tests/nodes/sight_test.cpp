#include "nodes/reject/sight.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

struct Reject {
    std::size_t sectors;
    ByteBuffer bytes;

    explicit Reject(const Level& level, const SightOptions& options = {}, unsigned threads = 1)
        : sectors(level.sectors.size()) {
        ThreadPool pool(threads);
        bytes = sight_reject(level, options, pool);
        EXPECT_EQ(bytes.size(), (sectors * sectors + 7) / 8);
    }

    [[nodiscard]] bool hides(SectorId looker, SectorId target) const {
        const std::size_t bit = number(looker) * sectors + number(target);
        return ((bytes.at(bit / 8) >> (bit % 8)) & 1) != 0;
    }

    [[nodiscard]] double hidden_share() const {
        double count = 0;
        for (const std::uint8_t byte : bytes) count += std::popcount(byte);
        return count / static_cast<double>(sectors * sectors);
    }
};

// A corridor of square sectors in the shape of a U, and a room on its own.
struct Bend : Sketch {
    SectorId square(double column, double row) {
        return room(box(column * 64, row * 64, column * 64 + 64, row * 64 + 64));
    }
    SectorId left_tip = square(0, 1), left = square(0, 0), middle = square(1, 0), right = square(2, 0),
             right_tip = square(2, 1), far_tip = square(2, 2), apart = square(9, 9);
};

TEST(Sight, GoesStraightAndStopsAtWalls) {
    const Bend bend;
    const Reject reject(bend.level);
    EXPECT_FALSE(reject.hides(bend.left, bend.right_tip));
    EXPECT_TRUE(reject.hides(bend.left_tip, bend.far_tip));
    EXPECT_TRUE(reject.hides(bend.left, bend.apart));
    EXPECT_FALSE(reject.hides(bend.apart, bend.apart));
}

TEST(Sight, GrazesAWall) {
    const Bend bend;
    EXPECT_FALSE(Reject(bend.level).hides(bend.left_tip, bend.right_tip));
}

TEST(Sight, AllowsForTheFractionsThatTheEngineDropsAndLittleMore) {
    const auto hides_tips = [](double overhang) {
        const double top = 64 + overhang;
        Sketch sketch;
        sketch.room({{0, 0}, {0, top}, {64, top}, {64, 64}, {128, 64}, {128, top}, {192, top}, {192, 0}});
        const SectorId left = sketch.room(box(0, top, 64, 128)), right = sketch.room(box(128, top, 192, 128));
        return Reject(sketch.level).hides(left, right);
    };
    EXPECT_FALSE(hides_tips(1));
    EXPECT_TRUE(hides_tips(2));
    // Then it drops those of the corners too.
    EXPECT_FALSE(hides_tips(1.75));
    EXPECT_TRUE(hides_tips(3.25));
}

TEST(Sight, IgnoresHeights) {
    Bend bend;
    bend.level.sectors[bend.middle].ceiling = 0;
    EXPECT_FALSE(Reject(bend.level).hides(bend.left, bend.right));
}

TEST(Sight, StopsAtAPillar) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 1024, 1024));
    const SectorId west = sketch.island(hall, box(100, 500, 132, 532));
    const SectorId east = sketch.island(hall, box(900, 500, 932, 532));
    EXPECT_FALSE(Reject(sketch.level).hides(west, east));
    sketch.pillar(hall, box(480, 450, 544, 580));
    EXPECT_TRUE(Reject(sketch.level).hides(west, east));
}

TEST(Sight, StopsAtTag997OnlyOnAPlainDoomLine) {
    Bend bend;
    Line& line = bend.line_between({64, 0}, {64, 64});
    line.tag = 997;
    EXPECT_TRUE(Reject(bend.level).hides(bend.left, bend.right));
    EXPECT_FALSE(Reject(bend.level, {.honour_marks = false}).hides(bend.left, bend.right));
    line.special = 97;
    EXPECT_FALSE(Reject(bend.level).hides(bend.left, bend.right));
    line.special = 0;
    bend.level.format = MapFormat::udmf;
    EXPECT_FALSE(Reject(bend.level).hides(bend.left, bend.right));
}

TEST(Sight, PassesALineWithTwoSidesAndNoFlag) {
    Bend bend;
    bend.line_between({64, 0}, {64, 64}).flags = 0;
    EXPECT_FALSE(Reject(bend.level).hides(bend.left, bend.right));
}

TEST(Sight, PassesAOneWayWindow) {
    Bend bend;
    Line& window = bend.line_between({64, 0}, {64, 64});
    window.flags = 0;
    window.back.reset();
    EXPECT_FALSE(Reject(bend.level).hides(bend.left_tip, bend.right));
}

TEST(Sight, ShowsASectorWithADoubtfulWallToAll) {
    const auto hidden_after = [](auto damage) {
        Bend bend;
        damage(bend.line_between({0, 128}, {64, 128}));
        return Reject(bend.level).hides(bend.apart, bend.left_tip);
    };
    EXPECT_TRUE(hidden_after([](Line&) {}));
    EXPECT_FALSE(hidden_after([](Line& line) { line.front.reset(); }));
    EXPECT_FALSE(hidden_after([](Line& line) { line.tag = 998; }));
}

TEST(Sight, ShowsASelfReferencingSectorToAll) {
    Bend bend;
    const SectorId pool = bend.sector();
    const std::vector<Vec2> rim = box(16, 16, 48, 48);
    for (std::size_t at = 0; at < rim.size(); ++at) bend.line(rim[at], rim[(at + 1) % rim.size()], pool, pool);
    EXPECT_FALSE(Reject(bend.level).hides(bend.apart, pool));
}

TEST(Sight, FallsBackOnWhatIsJoinedWhenOutOfSteps) {
    const Bend bend;
    const Reject reject(bend.level, {.steps_per_triangle = 0});
    EXPECT_FALSE(reject.hides(bend.left_tip, bend.far_tip));
    EXPECT_TRUE(reject.hides(bend.left, bend.apart));
}

TEST(Sight, TakesALevelWithNoLines) {
    Sketch sketch;
    EXPECT_TRUE(Reject(sketch.level).bytes.empty());
    sketch.sector();
    EXPECT_EQ(Reject(sketch.level).bytes, ByteBuffer{0});
}

// A grid of rooms and solid blocks. Odd seeds jog its corners; every third seed damages a few lines.
Level random_level(std::uint32_t seed) {
    constexpr std::size_t size = 14;
    std::mt19937 random(seed);
    const double step = 16 << (seed % 7);
    const auto place = [&](std::size_t index) {
        const double jog = seed % 2 == 0 ? 0 : static_cast<double>(random() % 100) / 250;
        return (static_cast<double>(index) + jog) * step - 7000;
    };
    std::array<std::array<Vec2, size + 1>, size + 1> at;
    for (std::size_t x = 0; x <= size; ++x) {
        for (std::size_t y = 0; y <= size; ++y) at[x][y] = {place(x), place(y)};
    }
    Sketch sketch;
    for (std::size_t x = 0; x < size; ++x) {
        for (std::size_t y = 0; y < size; ++y) {
            if (random() % 10 >= 3) sketch.room({at[x][y], at[x][y + 1], at[x + 1][y + 1], at[x + 1][y]});
        }
    }
    Level& level = sketch.level;
    for (int round = 0; seed % 3 == 0 && round < 3; ++round) {
        const auto any_line = [&]() -> Line& { return level.lines.rows[random() % level.lines.size()]; };
        level.sides.rows[random() % level.sides.size()].sector = static_cast<SectorId>(random() % level.sectors.size());
        any_line().back.reset();
        any_line().flags ^= number(LineFlag::two_sided);
        Line& lost = any_line();
        lost.to = lost.from;
    }
    return level;
}

// The sectors named by the lines that a ray crosses between the walls behind and ahead of its origin.
std::vector<SectorId> sectors_on_ray(const Level& level, Vec2 origin, Vec2 direction) {
    double behind = -1e9;
    double ahead = 1e9;
    std::vector<std::pair<double, SectorId>> crossed;
    for (const Line& line : level.lines) {
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        const Vec2 offset{to_units(from.x) - origin.x, to_units(from.y) - origin.y};
        const Vec2 span{to_units(to.x - from.x), to_units(to.y - from.y)};
        const double turn = direction.x * span.y - direction.y * span.x;
        if (turn == 0) continue;
        const double along = (offset.x * direction.y - offset.y * direction.x) / turn;
        if (along < 0 || along > 1) continue;
        const double distance = (offset.x * span.y - offset.y * span.x) / turn;
        if (!line.back && !line.has(LineFlag::two_sided)) {
            (distance > 0 ? ahead : behind) = distance > 0 ? std::min(ahead, distance) : std::max(behind, distance);
            continue;
        }
        for (const Facing facing : both_facings) {
            if (const auto sector = level.sector(line, facing)) crossed.emplace_back(distance, *sector);
        }
    }
    std::vector<SectorId> sectors;
    for (const auto& [distance, sector] : crossed) {
        if (distance > behind && distance < ahead) sectors.push_back(sector);
    }
    return sectors;
}

TEST(Sight, NeverHidesSectorsThatOneRayPassesThrough) {
    std::size_t pairs = 0;
    for (std::uint32_t seed = 1; seed <= 42; ++seed) {
        const Level level = random_level(seed);
        const Reject reject(level, {.steps_per_triangle = seed % 5 == 0 ? 2U : 400U});
        std::mt19937 random(seed);
        // Rays that skim two corners are the ones that see farthest.
        const auto near_a_corner = [&] {
            const Vertex corner = level.vertices.rows[random() % level.vertices.size()];
            const auto nudge = [&] { return (static_cast<double>(random() % 1000) - 499.5) / 1000; };
            return Vec2{to_units(corner.x) + nudge(), to_units(corner.y) + nudge()};
        };
        for (int ray = 0; ray < 2000; ++ray) {
            const Vec2 from = near_a_corner();
            const Vec2 to = near_a_corner();
            const std::vector<SectorId> passed = sectors_on_ray(level, from, {to.x - from.x, to.y - from.y});
            for (const SectorId looker : passed) {
                ASSERT_TRUE(std::ranges::none_of(passed, [&](SectorId target) { return reject.hides(looker, target); }))
                    << "seed " << seed << ", ray " << ray;
            }
            pairs += passed.size() * passed.size();
        }
        if (seed % 3 != 0 && seed % 5 != 0) {
            EXPECT_GT(reject.hidden_share(), 0.4) << "seed " << seed;
        }
    }
    EXPECT_GT(pairs, 1'000'000U);
}

TEST(Sight, IsMutualAndTheSameOnAnyCpuAndNumberOfThreads) {
    const Level level = random_level(3);
    for (const std::uint32_t steps : {2U, 400U}) {
        const Reject reject(level, {.steps_per_triangle = steps});
        EXPECT_EQ(reject.bytes, Reject(level, {.steps_per_triangle = steps, .uses_avx2 = false}, 5).bytes);
        for (const SectorId one : level.sectors.ids()) {
            for (const SectorId other : level.sectors.ids()) {
                ASSERT_EQ(reject.hides(one, other), reject.hides(other, one));
            }
        }
    }
}

}  // namespace
}  // namespace cleave::detail::test
