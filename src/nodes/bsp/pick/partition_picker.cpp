#include "nodes/bsp/pick/partition_picker.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace cleave::detail::inline nodes::bsp {
namespace {

// From this many open pieces, two axis lines compete too. No line of a round room or pillar halves it, so without
// them such shapes would take quadratic time.
constexpr std::size_t axis_lines_from = 256;

constexpr std::size_t pieces_skimmed = 4 * sample_size;
constexpr std::size_t longest_search = 1024;
constexpr Rank precious_rank = std::bit_cast<Rank>(precious_cut_cost / 2);
constexpr std::uint64_t stride_one = 1 << 16;

void set_lane(Candidates& candidates, std::size_t lane, RayId ray, RoughRay rough, bool fills_left, bool fills_right) {
    candidates.a[lane] = rough.a;
    candidates.b[lane] = rough.b;
    candidates.c[lane] = rough.c;
    candidates.fills_left[lane] = fills_left ? 1 : 0;
    candidates.fills_right[lane] = fills_right ? 1 : 0;
    candidates.rays[lane] = ray;
}

bool on_one_line(const Ray& one, const Ray& other) {
    return one.leftness(other.origin) == 0 && one.dx * other.dy == one.dy * other.dx;
}

}  // namespace

// Evenly spaced open pieces. `start` and `stride` count in 16.16.
void Chooser::propose(const Pieces& pieces, std::size_t count, std::uint64_t start, std::uint64_t stride) {
    for (std::size_t lane = 0; lane < count; ++lane) {
        const Piece& piece = pieces[open_[(start + lane * stride) / stride_one]];
        // A piece of a two-sided line is never reversed while it is open.
        const bool backward = piece.facing == Facing::back;
        const bool both = piece.kind == PieceKind::both_sides;
        set_lane(candidates_, lane, piece.ray, plan_->rough_line(piece.ray), both != backward, !backward);
    }
    candidates_.count = count;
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
        const RayId ray = plan_->axis_line(axis, static_cast<int>(*median));
        set_lane(candidates_, candidates_.count++, ray, plan_->rough_ray(ray), false, false);
    }
}

Chooser::Choice Chooser::cheaper(Choice best, const Pieces& pieces) {
    const Rank rank = kernel_(candidates_, pieces.data(), pieces.size(), plan_->rough_margin());
    return rank < best.rank ? Choice{candidates_.rays[rank & rank_lane_bits], rank} : best;
}

bool Chooser::hides_a_seg(const Piece& wall, const Pieces& pieces) const {
    const Ray ray = plan_->ray(wall.ray);
    const bool forward = wall.facing == Facing::front;
    const Hand behind = forward ? Hand::left : Hand::right;
    return std::ranges::any_of(pieces, [&](const Piece& piece) {
        if (!piece.is_real() || &piece == &wall) return false;
        const PieceEnds ends = ends_against(*plan_, piece, ray);
        if (ends.from_hand == behind || ends.to_hand == behind) return true;
        const bool is_along = (static_cast<int>(ends.from_hand) | static_cast<int>(ends.to_hand)) == 0;
        return is_along && piece.is_open() && runs_with(*plan_, piece, ray) != forward;
    });
}

// Of every `step`th piece.
void Chooser::find_open(const Pieces& pieces, std::size_t step) {
    const std::size_t count = pieces.size();
    if (open_room_.size() < count) open_room_.resize(count);
    std::uint32_t* next = open_room_.data();
    for (std::size_t index = step / 2; index < count; index += step) {
        *next = static_cast<std::uint32_t>(index);
        next += pieces[index].is_open() ? 1 : 0;
    }
    open_ = {open_room_.data(), next};
}

// A large set that nothing divides is a few walls drawn many times over. Trying each against all would be quadratic.
void Chooser::drop_twin_candidates(const Pieces& pieces) {
    const auto key = [&](std::uint32_t index) {
        const Piece& piece = pieces[index];
        const RoughRay line = plan_->rough_line(piece.ray);
        return std::tuple(line.a, line.b, line.c, piece.facing, piece.kind);
    };
    std::ranges::stable_sort(open_, {}, key);
    const auto twins = std::ranges::unique(open_, [&](std::uint32_t one, std::uint32_t other) {
        return key(one) == key(other) && on_one_line(plan_->ray(pieces[one].ray), plan_->ray(pieces[other].ray));
    });
    open_ = open_.first(open_.size() - twins.size());
}

OptionalId<RayId> Chooser::choose_misleading(const Pieces& pieces) {
    find_open(pieces);
    const auto others = std::ranges::remove_if(open_, [&](std::uint32_t index) { return pieces[index].segs > 0; });
    open_ = open_.first(open_.size() - others.size());
    if (open_.empty()) return {};
    propose(pieces, std::min(open_.size(), sample_size), 0, stride_one);
    const Choice any = cheaper({}, pieces);
    std::ranges::fill(candidates_.fills_left, 0);
    std::ranges::fill(candidates_.fills_right, 0);
    const Choice safe = cheaper({}, pieces);
    if (any.rank == no_rank) return {};
    return safe.rank != no_rank ? safe.ray : any.ray;
}

std::vector<RayId> Chooser::alternatives(const Pieces& pieces, std::size_t most) {
    find_open(pieces);
    std::vector<std::pair<Rank, RayId>> ranked;
    const std::size_t sample = std::min(open_.size(), longest_search);
    const std::uint64_t stride = sample > 0 ? open_.size() * stride_one / sample : 0;
    for (std::size_t next = 0; next < sample; next += sample_size) {
        propose(pieces, std::min(sample - next, sample_size), next * stride, stride);
        kernel_(candidates_, pieces.data(), pieces.size(), plan_->rough_margin());
        for (std::size_t lane = 0; lane < candidates_.count; ++lane) {
            if (candidates_.ranks[lane] != no_rank)
                ranked.emplace_back(candidates_.ranks[lane], candidates_.rays[lane]);
        }
    }
    std::ranges::sort(ranked);
    std::vector<RayId> rays;
    for (const auto& [rank, ray] : ranked) {
        const auto is_same = [&, later = ray](RayId earlier) {
            return on_one_line(plan_->ray(earlier), plan_->ray(later));
        };
        if (rays.size() < most && std::ranges::none_of(rays, is_same)) rays.push_back(ray);
    }
    return rays;
}

// The cheapest of an even sample of the listed pieces, which stand for `open` in all.
Chooser::Choice Chooser::cheapest_of_sample(const Pieces& pieces, std::size_t open) {
    const bool large = open >= axis_lines_from;
    const std::size_t listed = open_.size();
    const std::size_t sample = std::min(listed, large ? sample_size - 2 : sample_size);
    const std::uint64_t stride = listed > sample ? listed * stride_one / sample : stride_one;
    propose(pieces, sample, stride / 2, stride);
    if (large) propose_axis_lines(pieces);
    return cheaper({}, pieces);
}

OptionalId<RayId> Chooser::choose(const Pieces& pieces) {
    // A large set need not be read through to be sampled.
    if (const std::size_t step = pieces.size() / pieces_skimmed; step > 1) {
        find_open(pieces, step);
        const Choice best = open_.size() >= sample_size ? cheapest_of_sample(pieces, open_.size() * step) : Choice{};
        if (best.rank < precious_rank) return best.ray;
    }

    find_open(pieces);
    std::size_t open = open_.size();
    if (open == 0) return {};

    const Piece& first = pieces[open_.front()];
    if (open == 1 && first.kind == PieceKind::both_sides) return first.ray;

    const bool sampled = open > sample_size;
    Choice best = open > 1 ? cheapest_of_sample(pieces, open) : Choice{};
    if (best.rank == no_rank && open >= axis_lines_from) {
        drop_twin_candidates(pieces);
        open = open_.size();
    }
    // The sample may have held no partition at all, or none that spares what must not be cut.
    for (std::size_t next = 0; sampled && next < open && best.rank >= precious_rank; next += sample_size) {
        if (best.rank != no_rank && next >= longest_search) break;
        propose(pieces, std::min(open - next, sample_size), next * stride_one, stride_one);
        best = cheaper(best, pieces);
    }
    if (best.rank != no_rank) return best.ray;

    // Only walls are left. What lies just behind one is too near for the rough test to see.
    for (const std::uint32_t index : open_) {
        if (hides_a_seg(pieces[index], pieces)) return pieces[index].ray;
    }
    return {};
}

}  // namespace cleave::detail::inline nodes::bsp
