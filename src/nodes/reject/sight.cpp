#include "nodes/reject/sight.hpp"

#include <algorithm>
#include <array>

#include "base/progress.hpp"
#include "nodes/reject/sight_sweep.hpp"

namespace cleave::detail::inline nodes {
namespace {

using namespace sight;

// A larger map gets no more steps than one of this many cells, or than `least_steps_share` of its own, if that is more.
constexpr std::size_t most_cells_paid_in_full = 20'000;
constexpr std::size_t least_steps_share = 10;  // a tenth

std::optional<SightPlan> plan_of(const Level& level, const SightOptions& options) {
    try {
        return make_plan(level, find_regions(level), options);
    } catch (const Error&) {
        return std::nullopt;  // its lines cross too often to be untangled
    }
}

// The safe bound for sources that were not followed to the end: they see every sector that no wall parts them from.
void see_whole_groups(const SightPlan& plan, std::span<const Source> unfinished, SeenTable& seen) {
    const auto by_group = [&](std::span<const Source> sources) {
        std::vector<Groups<GroupId, SectorId>::Member> members;
        for (const Source& source : sources) members.emplace_back(source.group, source.sector);
        return Groups<GroupId, SectorId>(plan.groups, members);
    };
    const auto lookers = by_group(unfinished);
    const auto targets = by_group(plan.sources);
    for (const GroupId group : IdRange<GroupId>{plan.groups}) {
        if (lookers[group].empty()) continue;
        std::vector<SeenTable::Word> all(seen.row(SectorId{}).size());
        for (const SectorId target : targets[group]) SeenTable::mark(all, target);
        for (const SectorId looker : lookers[group]) {
            std::ranges::transform(seen.row(looker), all, seen.row(looker).begin(), std::bit_or{});
        }
    }
}

}  // namespace

ByteBuffer sight_reject(const Level& level, const SightOptions& options, ThreadPool& pool) {
    const std::size_t sectors = level.sectors.size();
    const std::optional<SightPlan> plan = plan_of(level, options);
    if (!plan) return ByteBuffer((sectors * sectors + 7) / 8);

    const std::size_t cells = plan->cells.size();
    const std::size_t steps =
        options.steps_per_cell * std::max(std::min(cells, most_cells_paid_in_full), cells / least_steps_share);
    SeenTable seen(sectors);
    std::array<std::size_t, sweep_count> finished{};
    pool.for_each(sweep_count, [&](std::size_t sweep) {
        const ProgressScope share(0.9 / sweep_count);
        finished[sweep] = run_sweep(*plan, sweep, steps, seen);
    });
    see_whole_groups(*plan, std::span(plan->sources).subspan(std::ranges::min(finished)), seen);

    for (const SectorId sector : level.sectors.ids()) {
        SeenTable::mark(seen.row(sector), sector);
        if (plan->doubtful[sector] != 0) std::ranges::fill(seen.row(sector), ~SeenTable::Word{0});
    }
    return std::move(seen).to_reject();
}

}  // namespace cleave::detail::inline nodes
