#include "nodes/bsp/finish/trim_void_corners.hpp"

#include <algorithm>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

bool cuts_off_no_floor(const Regions& regions, const Edge& first, const Edge& second) {
    const auto mean = [](std::int64_t a, std::int64_t b, std::int64_t c) {
        return static_cast<Fixed>((a + b + c) / 3);
    };
    const FixedPoint centre{mean(first.from.x, first.to.x, second.to.x), mean(first.from.y, first.to.y, second.to.y)};
    return twice_area(widen(first.from), widen(first.to), widen(second.to)) == 0 ||
           !regions.regions[regions.at(centre)].physical;
}

}  // namespace

void trim_spills(LazyRegions& regions, Draft& draft, std::vector<OptionalId<SegId>>& partners) {
    const auto is_lonely = [&](std::uint32_t index) { return !partners[index] && !draft.edges[index].is_real; };
    std::vector<std::uint32_t> dropped;
    for (Leaf& leaf : draft.leaves.rows) {
        const Leaf old = leaf;
        leaf.first -= static_cast<std::uint32_t>(dropped.size());
        // A leaf starts with a real seg, so no run of minisegs wraps round.
        for (std::uint32_t index = old.first + 2; index < old.first + old.count && leaf.count > 3; ++index) {
            if (!is_lonely(index - 1) || !is_lonely(index)) continue;
            if (!cuts_off_no_floor(regions.get(), draft.edges[index - 1], draft.edges[index])) continue;
            draft.edges[index].from = draft.edges[index - 1].from;
            dropped.push_back(index - 1);
            --leaf.count;
        }
    }
    if (dropped.empty()) return;

    const auto dropped_before = [&](std::uint32_t index) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(dropped, index) - dropped.begin());
    };
    // A dropped edge is overwritten by the one after it.
    for (std::uint32_t index = 0; index < draft.edges.size(); ++index) {
        const std::uint32_t place = index - dropped_before(index);
        const OptionalId<SegId> partner = partners[index];
        draft.edges[place] = draft.edges[index];
        partners[place] = partner ? SegId{number(*partner) - dropped_before(number(*partner))} : partner;
    }
    draft.edges.resize(draft.edges.size() - dropped.size());
    partners.resize(draft.edges.size());
}

}  // namespace cleave::detail::inline nodes::bsp
