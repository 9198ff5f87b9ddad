#include "nodes/bsp/pick/lookahead.hpp"

#include <cmath>
#include "base/progress.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// Large cells cost the most to play out, and gain the least from more tries.
constexpr std::size_t tries = 8;
constexpr std::size_t tries_when_large = 6;
constexpr std::size_t large = 200;

}  // namespace

Lookahead::Lookahead(const Plan& plan, TallyFunction kernel, bool with_minisegs)
    : chooser_(plan, kernel), divider_(plan, with_minisegs) {}

void Lookahead::play_out(RayId partition, Pieces& pieces, std::size_t depth) {
    if (depth == left_at_depth_.size()) left_at_depth_.emplace_back();
    Pieces& left = left_at_depth_[depth];
    cost_ += divider_.divide(partition, pieces, left);
    for (Pieces* half : {&pieces, &left}) {
        if (cost_ >= bound_) return;
        if (const OptionalId<RayId> next = chooser_.choose(*half)) play_out(*next, *half, depth + 1);
    }
}

RayId Lookahead::choose(const Pieces& pieces, RayId cheapest) {
    RayId best = cheapest;
    bound_ = INFINITY;
    const auto attempt = [&](RayId partition) {
        ProgressScope::stop_if_cancelled();
        copy_ = pieces;
        cost_ = 0;
        play_out(partition, copy_, 0);
        if (cost_ >= bound_) return;
        bound_ = cost_;
        best = partition;
    };
    attempt(cheapest);
    if (bound_ == 0) return cheapest;
    for (const RayId partition : chooser_.alternatives(pieces, pieces.size() >= large ? tries_when_large : tries)) {
        if (partition != cheapest) attempt(partition);
    }
    return best;
}

}  // namespace cleave::detail::inline nodes::bsp
