// Conservative from-region visibility, by beams that flow through portals.
//
// In a sweep's frame, a line of sight runs toward +x as y = offset + slope * x, with its slope from -1 to 1 and x
// measured from the centre of the source. The sweep's slopes are cut into narrow lanes, and a beam holds one range of
// offsets for each lane. A portal narrows each range to the lines that pass between its ends, and beams that meet in a
// triangle are merged into one that holds both. So the work for a source grows with the triangles that it sees, not
// with the paths to them, and since offsets are never re-based, the error of a lane's width does not add up along a
// path.
#include "nodes/reject/sight_sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/progress.hpp"
#include "base/scratch_vector.hpp"

namespace cleave::detail::inline nodes::sight {
namespace {

using Floats = float __attribute__((vector_size(16)));
using Mask = std::int32_t __attribute__((vector_size(16)));
using MaskHalves = std::uint64_t __attribute__((vector_size(16)));

constexpr std::size_t vector_lanes = 4;
constexpr std::size_t vectors = 4;
constexpr std::size_t sweeps_per_frame = sweep_count / 2;
constexpr float sweep_width = 2.0F / sweeps_per_frame;
constexpr float lane_width = sweep_width / (vectors * vector_lanes);

// The engine drops the fractions of x and y before it asks which side of a sight line a corner is on, which moves an
// offset by less than 2. The rest covers the rounding of floats and of crossings.
constexpr float corner_slack = 2.25F;
// An edge this near to parallel may be crossed either way.
constexpr float parallel_slack = 1.0F / 16;

constexpr float unbounded = std::numeric_limits<float>::max();
constexpr Floats all_unbounded = {unbounded, unbounded, unbounded, unbounded};

bool any(Mask mask) {
    const auto halves = std::bit_cast<MaskHalves>(mask);
    return (halves[0] | halves[1]) != 0;
}

Floats least(Floats one, Floats other) {
    return one < other ? one : other;
}

Floats most(Floats one, Floats other) {
    return one > other ? one : other;
}

// An empty lane runs from `unbounded` to `-endless`.
struct Beam {
    std::array<Floats, vectors> low, high;
};

// Whether `beam` grew.
bool merge(Beam& beam, const Beam& other) {
    Mask grew{};
#pragma GCC unroll 8
    for (std::size_t at = 0; at < vectors; ++at) {
        grew |= (other.low[at] < beam.low[at]) | (other.high[at] > beam.high[at]);
        beam.low[at] = least(beam.low[at], other.low[at]);
        beam.high[at] = most(beam.high[at], other.high[at]);
    }
    return any(grew);
}

// A priority queue of distinct numbers, highest first, as a two-level bitset.
class RankQueue {
public:
    explicit RankQueue(std::size_t ranks) : words_(ranks / 64 + 1), used_words_(ranks / 64 / 64 + 1) {}

    [[nodiscard]] bool empty() const { return size_ == 0; }

    void push(std::uint32_t rank) {
        const std::uint32_t word = rank / 64;
        size_ += (words_[word] & bit(rank)) == 0;
        words_[word] |= bit(rank);
        used_words_[word / 64] |= bit(word);
        top_ = std::max(top_, word / 64);
    }

    std::uint32_t pop() {
        while (used_words_[top_] == 0) --top_;
        const std::uint32_t word = top_ * 64 + highest(used_words_[top_]);
        const std::uint32_t rank = word * 64 + highest(words_[word]);
        words_[word] ^= bit(rank);
        used_words_[top_] ^= words_[word] == 0 ? bit(word) : 0;
        --size_;
        return rank;
    }

private:
    static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % 64); }
    static std::uint32_t highest(std::uint64_t word) { return 63 - static_cast<std::uint32_t>(std::countl_zero(word)); }

    std::vector<std::uint64_t> words_, used_words_;
    std::uint32_t top_ = 0, size_ = 0;
};

// An edge that the sweep's lines can leave a triangle by.
struct Portal {
    FloatPoint right, left;  // in the sweep's frame
    std::uint32_t rank;      // this and the rest are of the triangle beyond
    RegionId region;
    OptionalId<SectorId> sector;
};

class Sweep {
public:
    Sweep(const PortalGraph& graph, std::size_t index)
        : graph_(graph),
          is_rotated_(index >= sweeps_per_frame),
          first_slope_(static_cast<float>(index % sweeps_per_frame) * sweep_width - 1),
          beams_(graph.triangles.size()),
          beam_source_(graph.triangles.size()),
          queue_(graph.triangles.size()) {
        for (std::size_t lane = 0; lane < vectors * vector_lanes; ++lane) {
            slopes_[lane / vector_lanes][lane % vector_lanes] =
                first_slope_ + (static_cast<float>(lane) + 0.5F) * lane_width;
        }
        list_portals(ranked_triangles());
    }

    // Returns the steps taken. If they are more than `limit`, the work is unfinished and the sweep cannot be used
    // again.
    std::size_t trace_from(const Source& source, std::span<VisibilityTable::Word> seen, std::size_t limit) {
        const SourceView view{in_frame(source.centre), source.region, seen};
        Beam everything;
        everything.low.fill(-all_unbounded);
        everything.high.fill(all_unbounded);
        for (const Portal& portal : borders_[source.region]) pass(everything, portal, view);
        std::size_t steps = 0;
        while (!queue_.empty() && ++steps <= limit) {
            const std::uint32_t rank = queue_.pop();
            for (std::uint32_t at = starts_[rank]; at < starts_[rank + 1]; ++at) pass(beams_[rank], portals_[at], view);
        }
        return steps;
    }

private:
    struct SourceView {
        FloatPoint centre;
        RegionId region;
        std::span<VisibilityTable::Word> seen;
    };

    [[nodiscard]] FloatPoint in_frame(FloatPoint point) const {
        return is_rotated_ ? FloatPoint{point.y, -point.x} : point;
    }

    // From a corner to the next, in the sweep's frame.
    [[nodiscard]] FloatPoint span_of(const SightTriangle& triangle, std::size_t side) const {
        const FloatPoint from = triangle.corners[side];
        const FloatPoint to = triangle.corners[side == 2 ? 0 : side + 1];
        return in_frame({to.x - from.x, to.y - from.y});
    }

    // A topological order: each triangle comes after those that the middle slope leads on to, so that nearly every beam
    // is complete by the time that it is followed. The order affects only the speed.
    [[nodiscard]] std::vector<SightTriangleId> ranked_triangles() const {
        enum class State : std::uint8_t { unseen, open, ranked };
        const float slope = first_slope_ + sweep_width / 2;
        std::vector<State> states(graph_.triangles.size());
        std::vector<SightTriangleId> ranked;
        std::vector<SightTriangleId> path;
        ranked.reserve(graph_.triangles.size());
        for (const SightTriangleId start : graph_.triangles.ids()) {
            for (path.push_back(start); !path.empty();) {
                const SightTriangleId id = path.back();
                State& state = states[number(id)];
                if (state != State::unseen) {
                    if (state == State::open) ranked.push_back(id);
                    state = State::ranked;
                    path.pop_back();
                    continue;
                }
                state = State::open;
                const SightTriangle& triangle = graph_.triangles[id];
                for (std::size_t side = 0; side < 3; ++side) {
                    const FloatPoint span = span_of(triangle, side);
                    const OptionalId<SightTriangleId> next = triangle.beyond[side];
                    if (next && span.y > slope * span.x && states[number(*next)] == State::unseen)
                        path.push_back(*next);
                }
            }
        }
        return ranked;
    }

    [[nodiscard]] bool leads_out(const SightTriangle& triangle, std::size_t side) const {
        const FloatPoint span = span_of(triangle, side);
        const float lowest = std::min(first_slope_ * span.x, (first_slope_ + sweep_width) * span.x);
        return triangle.beyond[side] && span.y + parallel_slack >= lowest;
    }

    void list_portals(const std::vector<SightTriangleId>& ranked) {
        std::vector<std::uint32_t> ranks(ranked.size());
        for (std::uint32_t rank = 0; rank < ranked.size(); ++rank) ranks[number(ranked[rank])] = rank;
        std::vector<Groups<RegionId, Portal>::Member> borders;
        borders.reserve(ranked.size());
        portals_.reserve(ranked.size() * 3 / 2);
        starts_.reserve(ranked.size() + 1);
        starts_.push_back(0);
        for (const SightTriangleId id : ranked) {
            const SightTriangle& triangle = graph_.triangles[id];
            for (std::size_t side = 0; side < 3; ++side) {
                if (!leads_out(triangle, side)) continue;
                const SightTriangle& next = graph_.triangles[*triangle.beyond[side]];
                const std::uint32_t rank = ranks[number(*triangle.beyond[side])];
                const bool dead_end = rank < ranks[number(id)] && starts_[rank] == starts_[rank + 1];
                if (dead_end && next.region == triangle.region) continue;
                portals_.push_back({in_frame(triangle.corners[side]), in_frame(triangle.corners[(side + 1) % 3]), rank,
                                    next.region, next.sector});
                if (next.region != triangle.region) borders.emplace_back(triangle.region, portals_.back());
            }
            starts_.push_back(static_cast<std::uint32_t>(portals_.size()));
        }
        borders_ = {graph_.regions, borders};
    }

    // Whether any of the beam gets through.
    bool narrow(const Beam& beam, const Portal& portal, FloatPoint centre, Beam& through) const {
        const float right_x = portal.right.x - centre.x;
        const float left_x = portal.left.x - centre.x;
        const float right_y = portal.right.y - centre.y - (std::abs(right_x) * (lane_width / 2) + corner_slack);
        const float left_y = portal.left.y - centre.y + (std::abs(left_x) * (lane_width / 2) + corner_slack);
        Mask any_open{};
#pragma GCC unroll 8
        for (std::size_t at = 0; at < vectors; ++at) {
            const Floats low = most(beam.low[at], right_y - slopes_[at] * right_x);
            const Floats high = least(beam.high[at], left_y - slopes_[at] * left_x);
            const Mask open = low <= high;
            through.low[at] = open ? low : all_unbounded;
            through.high[at] = open ? high : -all_unbounded;
            any_open |= open;
        }
        return any(any_open);
    }

    void pass(const Beam& beam, const Portal& portal, const SourceView& view) {
        // A beam that re-enters the source can only leave by its borders, which already pass every line.
        if (portal.region == view.region) return;
        Beam through;
        if (!narrow(beam, portal, view.centre, through)) return;
        if (beam_source_[portal.rank] != view.region) {
            beam_source_[portal.rank] = view.region;
            beams_[portal.rank] = through;
            if (portal.sector) VisibilityTable::mark(view.seen, *portal.sector);
        } else if (!merge(beams_[portal.rank], through)) {
            return;
        }
        queue_.push(portal.rank);
    }

    const PortalGraph& graph_;
    bool is_rotated_;
    float first_slope_;
    std::array<Floats, vectors> slopes_{};  // of the middle of each lane

    std::vector<Portal> portals_;
    Groups<RegionId, Portal> borders_;
    // For each triangle, by rank.
    std::vector<std::uint32_t> starts_;  // in `portals_`
    ScratchVector<Beam> beams_;
    std::vector<OptionalId<RegionId>> beam_source_;  // whose beam it holds
    RankQueue queue_;
};

}  // namespace

std::size_t run_sweep(const PortalGraph& graph, std::size_t sweep, std::size_t steps, VisibilityTable& seen) {
    Sweep state(graph, sweep);
    for (std::size_t done = 0; done < graph.sources.size(); ++done) {
        ProgressScope::stop_if_cancelled();
        const Source& source = graph.sources[done];
        if (graph.always_visible[source.sector] != 0) continue;
        const std::size_t taken = state.trace_from(source, seen.row(source.sector), steps);
        if (taken > steps) return done;
        steps -= taken;
    }
    return graph.sources.size();
}

}  // namespace cleave::detail::inline nodes::sight
