#include "limits/play_states.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "limits/needed_moves.hpp"
#include "limits/view_search.hpp"
#include "nodes/engine_tree.hpp"
#include "render/open_sectors.hpp"
#include "render/traversal/bsp_traversal.hpp"
#include "render/view_counter.hpp"
#include "support/corridor.hpp"
#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

namespace moving_line {
constexpr int door = 1, door_that_stays = 31, remote_door = 63, lift = 62, stairs = 7, lower = 23, raise_512 = 140;
}  // namespace moving_line

// Those of the eye from all the places between two x, in any state.
std::vector<double> eye_heights(const Level& level, double west, double east) {
    const Regions regions = find_regions(level);
    std::vector<double> heights;
    for (const PlayState& state : find_play_states(level, regions)) {
        for (const View& view : standing_views(state, regions, 64, 32)) {
            if (view.x > west && view.x < east) heights.push_back(view.z);
        }
    }
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
}

using EyeHeights = std::vector<double>;

TEST(PlayStates, HaveThePlayerInAnOpenDoorwayAndAtBothEndsOfALift) {
    Corridor map;
    map.add(64, {.ceiling = 0});
    map.line_at(256, moving_line::door);
    map.add(64);
    map.add(64, {.floor = 128, .ceiling = 512}, 1);
    map.line_at(384, moving_line::lift, 1);
    EXPECT_EQ(eye_heights(map.level, 256, 320), EyeHeights{41});
    EXPECT_EQ(eye_heights(map.level, 384, 448), (EyeHeights{41, 169}));
}

TEST(PlayStates, HaveThePlayerOnBuiltStairs) {
    Corridor map;
    map.add(64, {.ceiling = 512}, 1);
    map.add(64);
    map.first_switch(moving_line::stairs, 1);
    EXPECT_EQ(eye_heights(map.level, 320, 384), (EyeHeights{41, 57}));
}

TEST(PlayStates, HaveNobodyOnTopOfAWallThatOnlyLowers) {
    Corridor map;
    map.add(64, {.floor = 128, .ceiling = 512}, 1);
    map.first_switch(moving_line::lower, 1);
    EXPECT_EQ(eye_heights(map.level, 256, 320), EyeHeights{41});
}

TEST(PlayStates, HaveThePlayerRideARisingFloorOnlyIfItsSwitchIsNear) {
    for (const double gap : {64, 2048}) {
        Corridor map;
        map.add(gap);
        map.add(64, {.ceiling = 1024}, 1);
        map.first_switch(moving_line::raise_512, 1);
        EXPECT_EQ(eye_heights(map.level, 256 + gap, 320 + gap).back(), gap == 64 ? 553 : 41);
    }
}

TEST(PlayStates, LeaveShutADoorWhoseSwitchIsOutOfReach) {
    Corridor map;
    map.add_door(0, 1);
    map.add(256);
    map.line_at(map.east, moving_line::remote_door, 1);
    EXPECT_EQ(find_play_states(map.level, find_regions(map.level)).size(), 1U);
}

// Two flights of steps, neither of which overflows alone, with two doors between them.
struct TwoFlights : Corridor {
    std::array<SectorId, 2> doors{};

    TwoFlights(int special, double between_doors, int tag = 0) {
        add_flight(0);
        doors[0] = add_door(special, tag);
        line_at(east - 16, special, tag);
        add(between_doors);
        doors[1] = add_door(special, tag);
        add_flight(100);
        add_door(moving_line::door);
        add(64);
    }
    void add_flight(int light) {
        for (int step = 1; step <= 40; ++step) add(8, {.ceiling = 512, .light = light + step});
    }

    // Each has the count that it says, with just its sectors moved.
    [[nodiscard]] std::vector<ViewOverflow> overflows() const {
        ThreadPool pool(1);
        const Tree tree = engine_tree(level, pool);
        const Art art;
        const Regions regions = find_regions(level);
        const ViewScene scene{level, tree, art, regions};
        const ViewSampling sampling =
            sample_views(scene, {.crop = Area{{0, 0}, {256, 256}}, .grid = 256, .directions = 2}, pool);
        std::vector<ViewOverflow> found = find_view_overflows(scene, sampling, &FrameCounts::visplanes, 10);
        for (const ViewOverflow& overflow : found) {
            Level moved = level;
            set_heights(moved, overflow.view.open);
            const RenderLevel drawn = make_render_level(moved, tree, art);
            EXPECT_EQ(ViewCounter(drawn).count(standing_view(drawn, overflow.view.at, overflow.view.degrees)).visplanes,
                      overflow.view.count);
        }
        return found;
    }
};

TEST(ViewOverflows, NameJustTheDoorsThatMustBeOpen) {
    const TwoFlights map(moving_line::door, 64);
    const std::vector<ViewOverflow> found = map.overflows();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(found[0].is_possible);
    EXPECT_EQ(found[0].view.open,
              (std::vector<OpenSector>{{number(map.doors[0]), 0, 508}, {number(map.doors[1]), 0, 508}}));
}

TEST(ViewOverflows, AreNotPossibleIfOneDoorShutsBeforeThePlayerComesToTheNext) {
    EXPECT_FALSE(TwoFlights(moving_line::door, 2048).overflows().at(0).is_possible);
    EXPECT_TRUE(TwoFlights(moving_line::door_that_stays, 2048).overflows().at(0).is_possible);
    EXPECT_TRUE(TwoFlights(moving_line::remote_door, 2048, 1).overflows().at(0).is_possible);
}

TEST(ViewSearch, FindsWhatCountingEveryViewFinds) {
    TwoFlights map(moving_line::door, 64);
    map.side_along({256, 256}, {264, 256}).middle = TextureId::none;
    ThreadPool pool(2);
    const Tree tree = engine_tree(map.level, pool);
    const Art art;
    const Regions regions = find_regions(map.level);
    const ViewScene scene{map.level, tree, art, regions};
    const ViewSampling all = sample_views(scene, {}, pool), some = search_views(scene, {.max_count = 10}, pool);
    const auto found = [&](const ViewSampling& sampling, std::uint32_t FrameCounts::*field) {
        std::vector<std::tuple<std::string, std::uint32_t, std::size_t>> views;
        for (const ViewOverflow& overflow : find_view_overflows(scene, sampling, field, 10))
            views.emplace_back(view_text(overflow.view), overflow.view.count, overflow.view.state);
        return views;
    };
    EXPECT_FALSE(found(all, &FrameCounts::visplanes).empty());
    EXPECT_FALSE(found(all, &FrameCounts::unclaimed).empty());
    for (const CounterInfo& count : frame_counters) EXPECT_EQ(found(some, count.field), found(all, count.field));
}

TEST(ViewCounter, CountsInEachStateWhatAPictureOfItNeeds) {
    const Level start = random_level(terrains().front(), 1);
    Level moved = start;
    for (Sector& sector : std::span(moved.sectors.rows).first(moved.sectors.size() / 2))
        sector.floor = sector.floor == 0 ? 24 : 0;
    moved.sectors.rows.back().ceiling = moved.sectors.rows.back().floor;
    ThreadPool pool(1);
    const Tree tree = engine_tree(start, pool);
    const std::array<const Level*, 2> levels = {&start, &moved};
    const std::vector<RenderLevel> states = make_render_states(levels, tree, Art());
    const std::array alone = {make_render_level(start, tree, Art()), make_render_level(moved, tree, Art())};
    ViewCounter counter(states.front());
    for (int index = 0; index < 200; ++index) {
        const Vec2 at = to_units(start.vertices.rows[static_cast<std::size_t>(index) % start.vertices.size()]);
        for (std::size_t state = 0; state < 2; ++state) {
            const View view = standing_view(alone.at(state), point(at.x + 19, at.y + 11), 45 * index);
            FrameCounts drawn = BspTraversal(alone.at(state), BspTraversal::Keep::everything).run(view, {}).counts;
            counter.set_state(states[state]);
            EXPECT_EQ(counter.count(view), drawn);
            drawn.visplanes = drawn.unclaimed = 0;
            EXPECT_EQ(counter.count(view, false), drawn);
        }
    }
}

TEST(OpenLevel, MovesTheSectorsThatAreNamedAsPlayDoesOrToTheirHeights) {
    const TwoFlights map(moving_line::door, 64);
    const auto ceilings = [&](const RenderOptions& options) {
        const Level level = open_level(map.level, Art(), options);
        return std::pair(level.sectors[map.doors[0]].ceiling, level.sectors[map.doors[1]].ceiling);
    };
    EXPECT_EQ(ceilings({.open = {{number(map.doors[0])}}}), std::pair(508.0, 0.0));
    EXPECT_EQ(ceilings({.open = {{.sector = number(map.doors[1]), .ceiling = 9}}, .open_all = true}),
              std::pair(508.0, 9.0));
    EXPECT_THROW(ceilings({.open = {{number(map.first)}}}), Error);
    EXPECT_THROW(ceilings({.open = {{9999, 0, 0}}}), Error);
}

}  // namespace
}  // namespace cleave::detail::test
