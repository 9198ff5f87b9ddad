#include "nodes/bsp/pick/lookahead.hpp"

#include <cmath>
#include "base/progress.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// Large cells cost the most to roll out, and gain the least from more tries.
constexpr std::size_t tries = 8;
constexpr std::size_t tries_when_large = 6;
constexpr std::size_t large = 200;

}  // namespace

Lookahead::Lookahead(const PartitionGeometry& geometry, ScoreFunction kernel, bool with_minisegs)
    : picker_(geometry, kernel), splitter_(geometry, with_minisegs) {}

void Lookahead::roll_out(DivlineId partition, BuildSegs& segs, std::size_t depth) {
    if (depth == left_at_depth_.size()) left_at_depth_.emplace_back();
    BuildSegs& left = left_at_depth_[depth];
    cost_ += splitter_.split(partition, segs, left);
    for (BuildSegs* half : {&segs, &left}) {
        if (cost_ >= bound_) return;
        if (const OptionalId<DivlineId> next = picker_.pick(*half)) roll_out(*next, *half, depth + 1);
    }
}

DivlineId Lookahead::pick(const BuildSegs& segs, DivlineId cheapest, CellVisit* visit) {
    DivlineId best = cheapest;
    bound_ = INFINITY;
    const auto attempt = [&](DivlineId partition) {
        ProgressScope::stop_if_cancelled();
        if (visit != nullptr) visit->rolled_out.push_back(partition);
        copy_ = segs;
        cost_ = 0;
        roll_out(partition, copy_, 0);
        if (cost_ >= bound_) return;
        bound_ = cost_;
        best = partition;
    };
    attempt(cheapest);
    if (bound_ == 0) return cheapest;
    for (const DivlineId partition :
         picker_.alternatives(segs, segs.size() >= large ? tries_when_large : tries, true, visit)) {
        if (partition != cheapest) attempt(partition);
    }
    return best;
}

}  // namespace cleave::detail::inline nodes::bsp
