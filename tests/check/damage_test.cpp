#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "check/check_level.hpp"
#include "check/damage.hpp"
#include "formats/read_level.hpp"
#include "level/lines.hpp"
#include "limits/standing_places.hpp"
#include "nodes/engine_tree.hpp"
#include "project/input.hpp"
#include "render/view_counter.hpp"
#include "repair/repair_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

constexpr const char* iwad = "/usr/share/games/doom/freedoom2.wad";

// A real map with its own faults repaired, and what is reported of it even so.
struct CleanMap {
    Repaired fixed;
    Findings findings;
    Tree tree;
};

double distance(FixedPoint point, const Damage& damage) {
    const double across = to_units(damage.to.x) - to_units(damage.from.x);
    const double up = to_units(damage.to.y) - to_units(damage.from.y);
    const double x = to_units(point.x) - to_units(damage.from.x);
    const double y = to_units(point.y) - to_units(damage.from.y);
    const double share = std::clamp((x * across + y * up) / std::max(across * across + up * up, 1.0), 0.0, 1.0);
    return std::hypot(x - share * across, y - share * up);
}

bool is_at(const Finding& finding, const Damage& damage) {
    constexpr double slack = 4;
    if (damage.is_everywhere) return true;
    if (damage.sector) return finding.sectors == std::vector{*damage.sector};
    return finding.at && distance(*finding.at, damage) <= slack;
}

// Numbers may have moved, so a finding is known by its code and place.
Findings new_findings(const Level& level, const Art& art, const CleanMap& clean) {
    Findings findings = check_level(level, art, nullptr, {});
    std::erase_if(findings, [&](const Finding& finding) {
        return std::ranges::any_of(clean.findings, [&](const Finding& old) {
            return old.at == finding.at && old.kind == finding.kind && old.code == finding.code;
        });
    });
    return findings;
}

std::string listed(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings) text += fmt::format("\n    [{}] {}", finding.code.name(), finding.message);
    return text;
}

// Whether the damage leaves more of some view undrawn. It looks round from a grid, and so shares no search with the
// checker.
bool shows(const Level& level, const Damage& damage, const CleanMap& clean, const Art& art) {
    constexpr int reach = 240, spacing = 80;
    constexpr std::uint32_t plain_to_see = 1000;
    ThreadPool pool(1);
    const Tree tree = engine_tree(level, pool);
    const RenderLevel damaged = make_render_level(level, tree, art, {.things = false});
    const RenderLevel sound = make_render_level(clean.fixed.level, clean.tree, art, {.things = false});
    ViewCounter after(damaged), before(sound);
    const Regions regions = find_regions(level);
    const Reach reached = find_reach(level, regions);
    const StandingPlaces places(level, regions, reached);
    for (int east = -reach; east <= reach; east += spacing) {
        for (int north = -reach; north <= reach; north += spacing) {
            const FixedPoint at = to_fixed(to_units(midpoint(damage.from, damage.to)) + Vec2{east + 0.5, north + 0.5});
            for (int degrees = 0; degrees < 360 && places.floor_at(at); degrees += 90) {
                const View view = standing_view(sound, at, degrees);
                const std::uint32_t undrawn = after.count(view).unclaimed;
                if (undrawn > plain_to_see && undrawn > before.count(view).unclaimed + plain_to_see) return true;
            }
        }
    }
    return false;
}

struct Score {
    int done = 0, found = 0, safe = 0, fixed = 0;
    std::string missed, unrepaired;
};

void try_damage(const DamageKind& kind, const CleanMap& clean, const Art& art, std::mt19937& random, Score& score) {
    Level level = clean.fixed.level;
    std::optional<Damage> damage;
    for (int tries = 0; !damage && tries < 1000; ++tries) damage = kind.apply({level, clean.fixed.regions, random});
    if (!damage) return;
    const std::string what = fmt::format("\n{} in {} at ({}, {})", kind.code, level.name(), to_units(damage->from.x),
                                         to_units(damage->from.y));
    ++score.done;
    const Findings findings = new_findings(level, art, clean);
    const auto found = std::ranges::find_if(
        findings, [&](const Finding& finding) { return finding.code.name() == kind.code && is_at(finding, *damage); });
    if (found == findings.end()) {
        score.missed += what + listed(findings);
        return;
    }
    const bool has_error = std::ranges::count(findings, FindingKind::error, &Finding::kind) > 0;
    if (!has_error && !damage->is_everywhere && !damage->sector && shows(level, *damage, clean, art)) {
        score.missed += what + " shows, and is no error" + listed(findings);
        return;
    }
    ++score.found;
    if (!damage->is_repairable) return;

    ++score.safe;
    const Repaired repaired = repair_level(std::move(level), art);
    Findings left = new_findings(repaired.level, art, clean);
    std::erase_if(left, [&](const Finding& finding) {
        return finding.kind != FindingKind::error && finding.code.name() != kind.code;
    });
    if (left.empty()) {
        ++score.fixed;
    } else {
        score.unrepaired += what + listed(left);
    }
}

// Each kind of fault is made once in each map. CLEAVE_DAMAGE_ROUNDS asks for more, and prints the score.
TEST(DamagedMaps, FaultsAreFoundInPlaceAsErrorsWhereTheyShowAndTheSafeOnesRepaired) {
    if (!std::filesystem::exists(iwad)) GTEST_SKIP() << iwad << " is absent: install the package freedoom";
    const char* asked = std::getenv("CLEAVE_DAMAGE_ROUNDS");
    const long rounds = asked != nullptr ? std::strtol(asked, nullptr, 10) : 1;
    const Input input = open_input(iwad);
    const Art art(LoadOrder::of({input.archive}));

    std::vector<Score> scores(input.maps.size());
    ThreadPool pool(0);
    pool.for_each(scores.size(), [&](std::size_t index) {
        CleanMap clean{repair_level(read_level(input.maps[index]), art), {}};
        clean.findings = check_level(clean.fixed.level, art, nullptr, {});
        clean.tree = engine_tree(clean.fixed.level, pool);
        std::mt19937 random(index);
        for (long round = 0; round < rounds; ++round) {
            for (const DamageKind& kind : damage_kinds()) try_damage(kind, clean, art, random, scores[index]);
        }
    });

    Score all;
    for (const Score& score : scores) {
        all = {all.done + score.done,   all.found + score.found,   all.safe + score.safe,
               all.fixed + score.fixed, all.missed + score.missed, all.unrepaired + score.unrepaired};
    }
    if (asked != nullptr) {
        fmt::print("Found {} of {}:{}\nRepaired {} of {}:{}\n", all.found, all.done, all.missed, all.fixed, all.safe,
                   all.unrepaired);
    }
    EXPECT_GE(all.done, 12 * std::ssize(scores));
    EXPECT_GE(all.found, 0.98 * all.done) << all.missed;
    EXPECT_EQ(all.fixed, all.safe) << all.unrepaired;
}

}  // namespace
}  // namespace cleave::detail::test
