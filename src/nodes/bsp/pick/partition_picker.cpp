#include "nodes/bsp/pick/partition_picker.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace cleave::detail::inline nodes::bsp {
namespace {

// From this many candidates, two axis lines compete too. No line of a round room or pillar halves it, so without them
// such shapes would take quadratic time.
constexpr std::size_t axis_lines_from = 256;

// The lanes of a sample that go to lines through corners. In a map with fractions, those would miss the corners.
constexpr std::size_t corner_lines = 8;

constexpr std::size_t segs_sampled = 4 * sample_size;
constexpr std::size_t longest_search = 1024;
constexpr Score precious_score = std::bit_cast<Score>(precious_split_cost / 2);
constexpr std::uint64_t stride_one = 1 << 16;

void set_lane(CandidateLanes& lanes, std::size_t lane, DivlineId divline, FloatLine rough, bool has_left_seg,
              bool has_right_seg) {
    lanes.a[lane] = rough.a;
    lanes.b[lane] = rough.b;
    lanes.c[lane] = rough.c;
    lanes.has_left_seg[lane] = has_left_seg ? 1 : 0;
    lanes.has_right_seg[lane] = has_right_seg ? 1 : 0;
    lanes.divlines[lane] = divline;
}

void note_scores(const CandidateLanes& lanes, CellVisit& visit) {
    for (std::size_t lane = 0; lane < lanes.count; ++lane)
        visit.scored.push_back({lanes.divlines[lane], lanes.scores[lane]});
}

bool on_one_line(const Divline& one, const Divline& other) {
    return one.cross(other.origin) == 0 && one.dx * other.dy == one.dy * other.dx;
}

}  // namespace

// Loads evenly spaced candidates into the lanes. `start` and `stride` are in 16.16.
void PartitionPicker::fill_lanes(const BuildSegs& segs, std::size_t count, std::uint64_t start, std::uint64_t stride) {
    for (std::size_t lane = 0; lane < count; ++lane) {
        const BuildSeg& seg = segs[candidates_[static_cast<std::size_t>((start + lane * stride) / stride_one)]];
        // The seg of a two-sided line is never reversed while it is a candidate.
        const bool backward = seg.facing == Facing::back;
        const bool both = seg.kind == SegKind::two_sided;
        set_lane(lanes_, lane, seg.divline, geometry_->linedef_float_line(seg.divline), both != backward, !backward);
    }
    lanes_.count = count;
}

// Lines along the axes through the starts of evenly spaced candidates. One that runs from a corner across a room often
// splits less than any wall's own line does.
void PartitionPicker::add_corner_lines(const BuildSegs& segs, std::size_t count) {
    for (std::size_t nth = 0; nth < count; ++nth) {
        const BuildSeg& seg =
            segs[candidates_[static_cast<std::size_t>(std::uint64_t{nth} * candidates_.size() / count)]];
        const bool is_east = nth % 2 == 0;
        const int offset = static_cast<int>(is_east ? seg.from_y : seg.from_x);
        const auto across = static_cast<float>(offset);
        set_lane(lanes_, lanes_.count++, geometry_->axis_line(is_east ? Axis::east : Axis::north, offset),
                 is_east ? FloatLine{0, 1, across} : FloatLine{-1, 0, -across}, false, false);
    }
}

void PartitionPicker::add_axis_lines(const BuildSegs& segs) {
    std::array<float, 31> sample{};
    for (const Axis axis : {Axis::east, Axis::north}) {
        for (std::size_t index = 0; index < sample.size(); ++index) {
            const BuildSeg& seg = segs[candidates_[index * candidates_.size() / sample.size()]];
            sample[index] = axis == Axis::east ? seg.from_y : seg.from_x;
        }
        const auto median = sample.begin() + sample.size() / 2;
        std::ranges::nth_element(sample, median);
        const DivlineId divline = geometry_->axis_line(axis, static_cast<int>(*median));
        set_lane(lanes_, lanes_.count++, divline, geometry_->float_line(divline), false, false);
    }
}

inline Score PartitionPicker::run_kernel(const BuildSegs& segs) {
    const Score best = kernel_(lanes_, segs.data(), segs.size(), geometry_->float_margin());
    if (visit_ != nullptr) [[unlikely]]
        note_scores(lanes_, *visit_);
    return best;
}

void PartitionPicker::forget_sample() {
    if (visit_ != nullptr) visit_->scored.clear();
}

PartitionPicker::Choice PartitionPicker::cheaper(Choice best, const BuildSegs& segs) {
    const Score score = run_kernel(segs);
    return score < best.score ? Choice{lanes_.divlines[score & score_lane_bits], score} : best;
}

bool PartitionPicker::has_seg_behind(const BuildSeg& wall, const BuildSegs& segs) const {
    const Divline divline = geometry_->divline(wall.divline);
    const bool forward = wall.facing == Facing::front;
    const LineSide behind = forward ? LineSide::left : LineSide::right;
    return std::ranges::any_of(segs, [&](const BuildSeg& seg) {
        if (!seg.is_real() || &seg == &wall) return false;
        const SegEnds ends = classify_ends(*geometry_, seg, divline);
        if (ends.from_side == behind || ends.to_side == behind) return true;
        const bool is_along = (static_cast<int>(ends.from_side) | static_cast<int>(ends.to_side)) == 0;
        return is_along && seg.is_candidate() && runs_with(*geometry_, seg, divline) != forward;
    });
}

// Looks at every `step`th seg only.
void PartitionPicker::find_candidates(const BuildSegs& segs, std::size_t step) {
    const std::size_t count = segs.size();
    if (candidate_buffer_.size() < count) candidate_buffer_.resize(count);
    std::uint32_t* next = candidate_buffer_.data();
    for (std::size_t index = step / 2; index < count; index += step) {
        *next = static_cast<std::uint32_t>(index);
        next += segs[index].is_candidate() ? 1 : 0;
    }
    candidates_ = {candidate_buffer_.data(), next};
}

// A large set that nothing divides is a few walls drawn many times over. Trying each against all would be quadratic.
void PartitionPicker::drop_duplicate_candidates(const BuildSegs& segs) {
    const auto key = [&](std::uint32_t index) {
        const BuildSeg& seg = segs[index];
        const FloatLine line = geometry_->linedef_float_line(seg.divline);
        return std::tuple(line.a, line.b, line.c, seg.facing, seg.kind);
    };
    std::ranges::stable_sort(candidates_, {}, key);
    const auto duplicates = std::ranges::unique(candidates_, [&](std::uint32_t one, std::uint32_t other) {
        return key(one) == key(other) &&
               on_one_line(geometry_->divline(segs[one].divline), geometry_->divline(segs[other].divline));
    });
    candidates_ = candidates_.first(candidates_.size() - duplicates.size());
}

OptionalId<DivlineId> PartitionPicker::pick_self_referencing(const BuildSegs& segs, CellVisit* visit) {
    visit_ = visit;
    find_candidates(segs);
    const auto others =
        std::ranges::remove_if(candidates_, [&](std::uint32_t index) { return segs[index].real_segs > 0; });
    candidates_ = candidates_.first(candidates_.size() - others.size());
    if (candidates_.empty()) return {};
    fill_lanes(segs, std::min(candidates_.size(), sample_size), 0, stride_one);
    const Choice any = cheaper({}, segs);
    std::ranges::fill(lanes_.has_left_seg, 0);
    std::ranges::fill(lanes_.has_right_seg, 0);
    const Choice safe = cheaper({}, segs);
    if (any.score == no_score) return {};
    return safe.score != no_score ? safe.divline : any.divline;
}

DivlineId PartitionPicker::pick_other(const BuildSegs& segs, std::uint32_t choice, DivlineId usual) {
    constexpr std::size_t most_ranks = 12;
    find_candidates(segs);
    const std::size_t sample = std::min(candidates_.size(), sample_size);
    if (sample == 0) return usual;
    const std::uint64_t stride = candidates_.size() * stride_one / sample;
    fill_lanes(segs, sample, stride * (choice >> 16) / stride_one, stride);
    kernel_(lanes_, segs.data(), segs.size(), geometry_->float_margin());
    std::vector<std::pair<Score, DivlineId>> others;
    for (std::size_t lane = 0; lane < sample; ++lane) {
        if (lanes_.scores[lane] < precious_score &&
            !on_one_line(geometry_->divline(usual), geometry_->divline(lanes_.divlines[lane])))
            others.emplace_back(lanes_.scores[lane], lanes_.divlines[lane]);
    }
    std::ranges::sort(others);
    return others.empty() ? usual : others[(choice & 0xFFFF) % std::min(others.size(), most_ranks)].second;
}

std::vector<DivlineId> PartitionPicker::alternatives(const BuildSegs& segs, std::size_t most, bool with_corner_lines,
                                                     CellVisit* visit) {
    visit_ = visit;
    find_candidates(segs);
    std::vector<std::pair<Score, DivlineId>> scored;
    const std::size_t sample = std::min(candidates_.size(), longest_search);
    const std::uint64_t stride = sample > 0 ? candidates_.size() * stride_one / sample : 0;
    const auto score_lanes = [&] {
        run_kernel(segs);
        for (std::size_t lane = 0; lane < lanes_.count; ++lane) {
            if (lanes_.scores[lane] != no_score) scored.emplace_back(lanes_.scores[lane], lanes_.divlines[lane]);
        }
    };
    for (std::size_t next = 0; next < sample; next += sample_size) {
        fill_lanes(segs, std::min(sample - next, sample_size), next * stride, stride);
        score_lanes();
    }
    if (with_corner_lines && geometry_->tolerance() == 0) {
        lanes_.count = 0;
        add_corner_lines(segs, std::min(2 * sample, sample_size));
        score_lanes();
    }
    std::ranges::sort(scored);
    std::vector<DivlineId> divlines;
    for (const auto& [score, divline] : scored) {
        const auto is_same = [&, later = divline](DivlineId earlier) {
            return on_one_line(geometry_->divline(earlier), geometry_->divline(later));
        };
        if (divlines.size() < most && std::ranges::none_of(divlines, is_same)) divlines.push_back(divline);
    }
    return divlines;
}

// The cheapest of an even sample of the listed candidates, which stand for `lanes` in all.
PartitionPicker::Choice PartitionPicker::cheapest_of_sample(const BuildSegs& segs, std::size_t candidates) {
    const bool large = candidates >= axis_lines_from;
    const std::size_t listed = candidates_.size();
    const std::size_t corners = listed > sample_size && geometry_->tolerance() == 0 ? corner_lines : 0;
    const std::size_t sample = std::min(listed, sample_size - corners - (large ? 2 : 0));
    const std::uint64_t stride = listed > sample ? listed * stride_one / sample : stride_one;
    fill_lanes(segs, sample, stride / 2, stride);
    add_corner_lines(segs, corners);
    if (large) add_axis_lines(segs);
    const Choice best = cheaper({}, segs);
    // A line through a corner divides even a convex cell.
    const auto is_valid = [](Score score) { return score != no_score; };
    if (large || corners == 0 || std::any_of(lanes_.scores, lanes_.scores + sample, is_valid)) return best;
    forget_sample();
    return {};
}

OptionalId<DivlineId> PartitionPicker::pick(const BuildSegs& segs, CellVisit* visit) {
    visit_ = visit;
    // A large set need not be read through to be sampled.
    if (const std::size_t step = segs.size() / segs_sampled; step > 1) {
        find_candidates(segs, step);
        const Choice best =
            candidates_.size() >= sample_size ? cheapest_of_sample(segs, candidates_.size() * step) : Choice{};
        if (best.score < precious_score) return best.divline;
        forget_sample();
    }

    find_candidates(segs);
    std::size_t candidates = candidates_.size();
    if (candidates == 0) return {};

    const BuildSeg& first = segs[candidates_.front()];
    if (candidates == 1 && first.kind == SegKind::two_sided) return first.divline;

    const bool sampled = candidates > sample_size;
    Choice best = candidates > 1 ? cheapest_of_sample(segs, candidates) : Choice{};
    if (best.score == no_score && candidates >= axis_lines_from) {
        drop_duplicate_candidates(segs);
        candidates = candidates_.size();
    }
    // The sample may have held no valid partition, or only ones that split a precious line or a guard.
    for (std::size_t next = 0; sampled && next < candidates && best.score >= precious_score; next += sample_size) {
        if (best.score != no_score && next >= longest_search) break;
        fill_lanes(segs, std::min(candidates - next, sample_size), next * stride_one, stride_one);
        best = cheaper(best, segs);
    }
    if (best.score != no_score) return best.divline;

    // Only one-sided lines are left. What lies just behind one is too near for the float test to see.
    for (const std::uint32_t index : candidates_) {
        if (has_seg_behind(segs[index], segs)) return segs[index].divline;
    }
    return {};
}

}  // namespace cleave::detail::inline nodes::bsp
