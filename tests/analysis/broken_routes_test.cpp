// Breaks real maps at a step of their own routes. Many have a second way, so not every break stops a player.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "analysis/route/route.hpp"
#include "analysis/sectors/sector_index.hpp"
#include "formats/read_level.hpp"
#include "level/specials.hpp"
#include "project/input.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

constexpr int skill = 4;

// Each says whether the step is of its kind.
bool remove_key(Level& level, const RouteStep& step) {
    if (step.kind != StepKind::pickup || !step.thing) return false;
    const std::int32_t type = level.things[*step.thing].type;
    for (Thing& thing : level.things.rows) {
        if (thing.type == type) thing.flags = 0;
    }
    return true;
}

std::optional<LineSpecial> tagged_special(const Level& level, const RouteStep& step) {
    const std::optional<LineSpecial> special = step.line ? special_of(level, level.lines[*step.line]) : std::nullopt;
    return special && special->target == TargetKind::sectors && special->tag != 0 ? special : std::nullopt;
}

bool change_tag(Level& level, const RouteStep& step) {
    constexpr std::int32_t wrong_tag = 31000;
    const std::optional<LineSpecial> special = tagged_special(level, step);
    if (!special) return false;
    for (Sector& sector : level.sectors.rows) {
        if (sector.tag == special->tag) sector.tag = wrong_tag;
    }
    return true;
}

// All the floor round a key, a switch or the exit goes up out of reach, with its ceiling.
bool raise_step(Level& level, const RouteStep& step, const Regions& regions) {
    constexpr double rise = 96;
    std::optional<SectorId> sector;
    if (step.kind == StepKind::pickup) sector = regions.regions[regions.at(step.at)].physical;
    if (step.line && step.kind != StepKind::shoot) sector = level.sector(level.lines[*step.line], Facing::front);
    if (!sector) return false;
    const SectorIndex index(level);
    std::vector<SectorId> raised(index.neighbours(*sector).begin(), index.neighbours(*sector).end());
    raised.push_back(*sector);
    for (const SectorId id : raised) {
        level.sectors[id].floor += rise;
        level.sectors[id].ceiling += rise;
    }
    return true;
}

struct BreakScore {
    const char* name;
    double least_share;
    int made = 0, caught = 0;
};

// At the first step of its kind, from `first` on and round again.
void try_break(Level level, const Regions& regions, const Route& route, std::size_t kind, std::size_t first,
               BreakScore& score) {
    bool is_broken = false;
    for (std::size_t offset = 0; offset < route.steps.size() && !is_broken; ++offset) {
        const RouteStep& step = route.steps[(first + offset) % route.steps.size()];
        is_broken = kind == 0   ? remove_key(level, step)
                    : kind == 1 ? change_tag(level, step)
                                : raise_step(level, step, regions);
    }
    if (!is_broken) return;
    const Route broken = find_route(level, regions, skill);
    ++score.made;
    score.caught += broken.verdict == Verdict::unfinishable ? 1 : 0;
    EXPECT_EQ(broken.verdict == Verdict::unfinishable, broken.stop && !broken.stop->text.empty());
}

// One break of each kind in each map. CLEAVE_DAMAGE_ROUNDS asks for more, and prints the score.
TEST(DamagedMaps, MostRoutesBrokenAtAKeyATagOrAStepAreCaughtAndNoWholeOneIs) {
    const char* asked = std::getenv("CLEAVE_DAMAGE_ROUNDS");
    const long rounds = asked != nullptr ? std::strtol(asked, nullptr, 10) : 1;
    std::array scores = {BreakScore{"keys removed", 0.6}, BreakScore{"tags changed", 0.5},
                         BreakScore{"steps raised", 0.5}};
    std::mt19937 random(19);
    for (const char* iwad : {"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"}) {
        if (!std::filesystem::exists(iwad)) GTEST_SKIP() << iwad << " is absent: install the package freedoom";
        const Input input = open_input(iwad);
        for (const MapLumps& map : input.maps) {
            const Level whole = read_level(map);
            const Regions regions = find_regions(whole);
            const Route route = find_route(whole, regions, skill);
            ASSERT_EQ(route.verdict, Verdict::finishable) << whole.name();
            for (long round = 0; round < rounds * 3; ++round) {
                const auto kind = static_cast<std::size_t>(round % 3);
                try_break(whole, regions, route, kind, random() % route.steps.size(), scores.at(kind));
            }
        }
    }
    for (const BreakScore& score : scores) {
        if (asked != nullptr) fmt::print("{}: {} of {} caught\n", score.name, score.caught, score.made);
        EXPECT_GE(score.caught, score.least_share * score.made) << score.name << ", of " << score.made;
    }
}

}  // namespace
}  // namespace cleave::detail::test
