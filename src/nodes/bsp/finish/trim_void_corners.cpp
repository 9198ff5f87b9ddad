#include "nodes/bsp/finish/trim_void_corners.hpp"

#include <algorithm>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

bool cuts_off_no_floor(const Regions& regions, const LeafSeg& first, const LeafSeg& second) {
    const auto mean = [](std::int64_t a, std::int64_t b, std::int64_t c) {
        return static_cast<Fixed>((a + b + c) / 3);
    };
    const FixedPoint centre{mean(first.from.x, first.to.x, second.to.x), mean(first.from.y, first.to.y, second.to.y)};
    return twice_area(widen(first.from), widen(first.to), widen(second.to)) == 0 ||
           !regions.regions[regions.at(centre)].physical;
}

}  // namespace

void trim_void_corners(LazyRegions& lazy_regions, RawTree& raw, std::vector<OptionalId<SegId>>& partners) {
    const auto is_unpaired = [&](std::uint32_t index) { return !partners[index] && !raw.segs[index].is_real; };
    std::vector<Bounds> runs;
    for (std::uint32_t index = 1; index < raw.segs.size(); ++index) {
        if (!is_unpaired(index) || !is_unpaired(index - 1)) continue;
        const Bounds box = bounds_of(raw.segs[index].from, raw.segs[index].to);
        if (index < 2 || !is_unpaired(index - 2))
            runs.push_back(bounds_of(raw.segs[index - 1].from, raw.segs[index - 1].to));
        runs.back() = bounds_union(runs.back(), box);
    }
    if (runs.empty()) return;
    const Regions& regions = lazy_regions.within(runs);
    std::vector<std::uint32_t> dropped;
    for (Subsector& subsector : raw.subsectors.rows) {
        const Subsector old = subsector;
        subsector.first -= static_cast<std::uint32_t>(dropped.size());
        // A subsector starts with a real seg, so no run of minisegs wraps round.
        for (std::uint32_t index = old.first + 2; index < old.first + old.count && subsector.count > 3; ++index) {
            if (!is_unpaired(index - 1) || !is_unpaired(index)) continue;
            if (!cuts_off_no_floor(regions, raw.segs[index - 1], raw.segs[index])) continue;
            raw.segs[index].from = raw.segs[index - 1].from;
            dropped.push_back(index - 1);
            --subsector.count;
        }
    }
    if (dropped.empty()) return;

    const auto dropped_before = [&](std::uint32_t index) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(dropped, index) - dropped.begin());
    };
    // A dropped seg is overwritten by the one after it.
    for (std::uint32_t index = 0; index < raw.segs.size(); ++index) {
        const std::uint32_t place = index - dropped_before(index);
        const OptionalId<SegId> partner = partners[index];
        raw.segs[place] = raw.segs[index];
        partners[place] = partner ? SegId{number(*partner) - dropped_before(number(*partner))} : partner;
    }
    raw.segs.resize(raw.segs.size() - dropped.size());
    partners.resize(raw.segs.size());
}

}  // namespace cleave::detail::inline nodes::bsp
