#include "bsp/choose.hpp"

#include <algorithm>
#include <cmath>

#include "bsp/costs.hpp"

namespace cleave::bsp {
namespace {

// From this many open pieces, two axis lines compete too. No line of a round room or pillar halves it, so without
// them such shapes would take quadratic time.
constexpr std::size_t axis_lines_from = 256;

}  // namespace

void Chooser::propose(const Candidate& candidate) {
    const RoughRay rough = plan_->ray(candidate.ray).rough;
    tally_.a[proposed_] = rough.a;
    tally_.b[proposed_] = rough.b;
    tally_.c[proposed_] = rough.c;
    candidates_[proposed_++] = candidate;
}

void Chooser::propose(const Piece& piece) {
    const bool both = piece.kind == PieceKind::both_sides;
    const bool forward = piece.facing == Facing::front;
    propose({.ray = piece.ray, .fills_right = both || forward, .fills_left = both || !forward});
}

void Chooser::propose_axis_lines(const Pieces& pieces) {
    std::array<float, 31> sample{};
    for (const Axis axis : {Axis::east, Axis::north}) {
        for (std::size_t index = 0; index < sample.size(); ++index) {
            const Piece& piece = pieces[open_[index * open_.size() / sample.size()]];
            sample[index] = axis == Axis::east ? piece.from_y : piece.from_x;
        }
        auto* const median = sample.begin() + sample.size() / 2;
        std::ranges::nth_element(sample, median);
        propose({.ray = plan_->axis_line(axis, static_cast<int>(*median)), .fills_right = false, .fills_left = false});
    }
}

void Chooser::judge_proposals(const Pieces& pieces, Choice& best) {
    kernel_(tally_, proposed_, pieces.data(), pieces.size(), plan_->rough_margin());
    for (std::size_t lane = 0; lane < proposed_; ++lane) {
        const std::int64_t left = tally_.left[lane];
        const std::int64_t right = tally_.right[lane];
        const Candidate& candidate = candidates_[lane];
        const bool divides = std::min(left + int{candidate.fills_left}, right + int{candidate.fills_right}) > 0;
        // Segs along the candidate are on neither hand, so the more of them, the smaller left + right.
        const std::int64_t cost =
            tally_.cut_cost[lane] + imbalance_cost * std::abs(left - right) + settled_reward * (left + right);
        const std::int64_t valid_cost = divides ? cost : INT64_MAX;
        best.ray = valid_cost < best.cost ? candidate.ray : best.ray;
        best.cost = std::min(valid_cost, best.cost);
    }
    proposed_ = 0;
}

bool Chooser::hides_a_seg(const Piece& wall, const Pieces& pieces) const {
    const Ray ray = plan_->ray(wall.ray);
    const bool forward = wall.facing == Facing::front;
    const Hand behind = forward ? Hand::left : Hand::right;
    return std::ranges::any_of(pieces, [&](const Piece& piece) {
        if (!piece.is_real() || &piece == &wall) return false;
        const Hand from = plan_->hand(ray, piece.from, plan_->position(piece.from));
        const Hand to = plan_->hand(ray, piece.to, plan_->position(piece.to));
        if (from == Hand::on && to == Hand::on) return runs_with(*plan_, piece, ray) != forward;
        return from == behind || to == behind;
    });
}

std::optional<RayId> Chooser::choose(const Pieces& pieces) {
    open_.resize(pieces.size());
    std::size_t open = 0;
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        open_[open] = index;
        open += pieces[index].is_open() ? 1U : 0U;
    }
    open_.resize(open);
    if (open == 0) return std::nullopt;

    const bool large = open >= axis_lines_from;
    const std::size_t sample = std::min(open, large ? sample_size - 2 : sample_size);
    const std::uint64_t stride = (std::uint64_t{open} << 16) / sample;
    for (std::size_t index = 0; index < sample; ++index) propose(pieces[open_[(index * stride + stride / 2) >> 16]]);
    if (large) propose_axis_lines(pieces);
    Choice best;
    judge_proposals(pieces, best);

    for (std::size_t next = 0; !best.found() && sample < open && next < open;) {
        while (next < open && proposed_ < tally_capacity) propose(pieces[open_[next++]]);
        judge_proposals(pieces, best);
    }
    if (best.found()) return best.ray;

    // Only walls are left, and nothing lies far enough behind one for the rough test to see it.
    for (const std::uint32_t index : open_) {
        if (hides_a_seg(pieces[index], pieces)) return pieces[index].ray;
    }
    return std::nullopt;
}

}  // namespace cleave::bsp
