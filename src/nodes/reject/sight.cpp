#include "nodes/reject/sight.hpp"

#include <algorithm>
#include <array>

#include "base/progress.hpp"
#include "nodes/reject/reject_bits.hpp"
#include "nodes/reject/sight_sweep.hpp"

namespace cleave::detail::inline nodes {
namespace {

using namespace sight;

// A larger map gets the steps of this many triangles, or of its own over `step_budget_divisor` if that is more.
constexpr std::size_t most_triangles_at_full_budget = 20'000;
constexpr std::size_t step_budget_divisor = 10;

std::optional<PortalGraph> graph_of(const Level& level, const SightOptions& options) {
    try {
        return make_portal_graph(level, find_regions(level), options);
    } catch (const Error&) {
        return std::nullopt;  // its lines cross too often to be triangulated
    }
}

// The conservative answer for sources that were not finished: they see every sector of their component.
void mark_whole_components(const PortalGraph& graph, std::span<const Source> unfinished, VisibilityTable& seen) {
    const auto by_component = [&](std::span<const Source> sources) {
        std::vector<Groups<ComponentId, SectorId>::Member> members;
        for (const Source& source : sources) members.emplace_back(source.component, source.sector);
        return Groups<ComponentId, SectorId>(graph.components, members);
    };
    const auto viewers = by_component(unfinished);
    const auto targets = by_component(graph.sources);
    for (const ComponentId component : IdRange<ComponentId>{graph.components}) {
        if (viewers[component].empty()) continue;
        std::vector<VisibilityTable::Word> all(seen.row(SectorId{}).size());
        for (const SectorId target : targets[component]) VisibilityTable::mark(all, target);
        for (const SectorId viewer : viewers[component]) {
            std::ranges::transform(seen.row(viewer), all, seen.row(viewer).begin(), std::bit_or{});
        }
    }
}

}  // namespace

ByteBuffer sight_reject(const Level& level, const SightOptions& options, ThreadPool& pool) {
    const std::size_t sectors = level.sectors.size();
    const std::optional<PortalGraph> graph = graph_of(level, options);
    if (!graph) return ByteBuffer(reject_size(sectors));

    const std::size_t triangles = graph->triangles;
    const std::size_t steps = options.steps_per_triangle * std::max(std::min(triangles, most_triangles_at_full_budget),
                                                                    triangles / step_budget_divisor);
    VisibilityTable seen(sectors);
    std::array<std::size_t, sweep_count> finished{};
    pool.for_each(sweep_count, [&](std::size_t sweep) {
        const ProgressScope progress(0.9 / sweep_count);
        finished[sweep] = run_sweep(*graph, sweep, steps, options.uses_avx2, seen);
    });
    mark_whole_components(*graph, std::span(graph->sources).subspan(std::ranges::min(finished)), seen);

    for (const SectorId sector : level.sectors.ids()) {
        VisibilityTable::mark(seen.row(sector), sector);
        if (graph->always_visible[sector] != 0) std::ranges::fill(seen.row(sector), ~VisibilityTable::Word{0});
    }
    return std::move(seen).to_reject();
}

}  // namespace cleave::detail::inline nodes
