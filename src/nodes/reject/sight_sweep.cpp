// In a sweep's frame, a line of sight runs toward +x as y = offset + slope * x, with its slope from -1 to 1 and x
// measured from the centre of the source. The sweep's slopes are cut into narrow lanes, and a beam holds one range of
// offsets for each lane. An opening narrows each range to the lines that pass between its ends, and beams that meet
// in a cell are joined into one that holds both. So the work for a source grows with the cells that it sees, not with
// the paths to them, and since offsets are never re-based, the error of a lane's width does not add up along a path.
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

constexpr float endless = std::numeric_limits<float>::max();
constexpr Floats all_endless = {endless, endless, endless, endless};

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

// An empty lane runs from `endless` to `-endless`.
struct Beam {
    std::array<Floats, vectors> low, high;
};

// Whether `beam` grew.
bool join(Beam& beam, const Beam& other) {
    Mask grew{};
#pragma GCC unroll 8
    for (std::size_t at = 0; at < vectors; ++at) {
        grew |= (other.low[at] < beam.low[at]) | (other.high[at] > beam.high[at]);
        beam.low[at] = least(beam.low[at], other.low[at]);
        beam.high[at] = most(beam.high[at], other.high[at]);
    }
    return any(grew);
}

// A set of numbers that gives up its highest first.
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

// An edge that the sweep's lines can leave a cell by.
struct Opening {
    Point right, left;   // in the sweep's frame
    std::uint32_t rank;  // this and the rest are of the cell beyond
    RegionId region;
    OptionalId<SectorId> sector;
};

class Sweep {
public:
    Sweep(const SightPlan& plan, std::size_t index)
        : plan_(plan),
          turned_(index >= sweeps_per_frame),
          first_slope_(static_cast<float>(index % sweeps_per_frame) * sweep_width - 1),
          beams_(plan.cells.size()),
          lit_by_(plan.cells.size()),
          queue_(plan.cells.size()) {
        for (std::size_t lane = 0; lane < vectors * vector_lanes; ++lane) {
            slopes_[lane / vector_lanes][lane % vector_lanes] =
                first_slope_ + (static_cast<float>(lane) + 0.5F) * lane_width;
        }
        list_openings(ranked_cells());
    }

    // Returns the steps taken. If they are more than `limit`, the work is unfinished and the sweep is spent.
    std::size_t shine(const Source& source, std::span<SeenTable::Word> seen, std::size_t limit) {
        const Light light{framed(source.centre), source.region, seen};
        Beam everything;
        everything.low.fill(-all_endless);
        everything.high.fill(all_endless);
        for (const Opening& opening : borders_[source.region]) pass(everything, opening, light);
        std::size_t steps = 0;
        while (!queue_.empty() && ++steps <= limit) {
            const std::uint32_t rank = queue_.pop();
            for (std::uint32_t at = starts_[rank]; at < starts_[rank + 1]; ++at)
                pass(beams_[rank], openings_[at], light);
        }
        return steps;
    }

private:
    struct Light {
        Point centre;
        RegionId region;
        std::span<SeenTable::Word> seen;
    };

    [[nodiscard]] Point framed(Point point) const { return turned_ ? Point{point.y, -point.x} : point; }

    // From a corner to the next, in the sweep's frame.
    [[nodiscard]] Point span_of(const Cell& cell, std::size_t side) const {
        const Point from = cell.corners[side];
        const Point to = cell.corners[side == 2 ? 0 : side + 1];
        return framed({to.x - from.x, to.y - from.y});
    }

    // Each cell comes after those that the middle slope passes on to, so that nearly every beam is whole by the time
    // that it is followed. The order affects only the speed.
    [[nodiscard]] std::vector<CellId> ranked_cells() const {
        enum class State : std::uint8_t { unseen, open, ranked };
        const float slope = first_slope_ + sweep_width / 2;
        std::vector<State> states(plan_.cells.size());
        std::vector<CellId> ranked;
        std::vector<CellId> path;
        ranked.reserve(plan_.cells.size());
        for (const CellId start : plan_.cells.ids()) {
            for (path.push_back(start); !path.empty();) {
                const CellId id = path.back();
                State& state = states[number(id)];
                if (state != State::unseen) {
                    if (state == State::open) ranked.push_back(id);
                    state = State::ranked;
                    path.pop_back();
                    continue;
                }
                state = State::open;
                const Cell& cell = plan_.cells[id];
                for (std::size_t side = 0; side < 3; ++side) {
                    const Point span = span_of(cell, side);
                    const OptionalId<CellId> next = cell.beyond[side];
                    if (next && span.y > slope * span.x && states[number(*next)] == State::unseen)
                        path.push_back(*next);
                }
            }
        }
        return ranked;
    }

    [[nodiscard]] bool leads_out(const Cell& cell, std::size_t side) const {
        const Point span = span_of(cell, side);
        const float lowest = std::min(first_slope_ * span.x, (first_slope_ + sweep_width) * span.x);
        return cell.beyond[side] && span.y + parallel_slack >= lowest;
    }

    void list_openings(const std::vector<CellId>& ranked) {
        std::vector<std::uint32_t> ranks(ranked.size());
        for (std::uint32_t rank = 0; rank < ranked.size(); ++rank) ranks[number(ranked[rank])] = rank;
        std::vector<Groups<RegionId, Opening>::Member> borders;
        borders.reserve(ranked.size());
        openings_.reserve(ranked.size() * 3 / 2);
        starts_.reserve(ranked.size() + 1);
        starts_.push_back(0);
        for (const CellId id : ranked) {
            const Cell& cell = plan_.cells[id];
            for (std::size_t side = 0; side < 3; ++side) {
                if (!leads_out(cell, side)) continue;
                const Cell& next = plan_.cells[*cell.beyond[side]];
                const std::uint32_t rank = ranks[number(*cell.beyond[side])];
                const bool dead_end = rank < ranks[number(id)] && starts_[rank] == starts_[rank + 1];
                if (dead_end && next.region == cell.region) continue;
                openings_.push_back(
                    {framed(cell.corners[side]), framed(cell.corners[(side + 1) % 3]), rank, next.region, next.sector});
                if (next.region != cell.region) borders.emplace_back(cell.region, openings_.back());
            }
            starts_.push_back(static_cast<std::uint32_t>(openings_.size()));
        }
        borders_ = {plan_.regions, borders};
    }

    // Whether any of the beam gets through.
    bool narrow(const Beam& beam, const Opening& opening, Point centre, Beam& through) const {
        const float right_x = opening.right.x - centre.x;
        const float left_x = opening.left.x - centre.x;
        const float right_y = opening.right.y - centre.y - (std::abs(right_x) * (lane_width / 2) + corner_slack);
        const float left_y = opening.left.y - centre.y + (std::abs(left_x) * (lane_width / 2) + corner_slack);
        Mask lit{};
#pragma GCC unroll 8
        for (std::size_t at = 0; at < vectors; ++at) {
            const Floats low = most(beam.low[at], right_y - slopes_[at] * right_x);
            const Floats high = least(beam.high[at], left_y - slopes_[at] * left_x);
            const Mask open = low <= high;
            through.low[at] = open ? low : all_endless;
            through.high[at] = open ? high : -all_endless;
            lit |= open;
        }
        return any(lit);
    }

    void pass(const Beam& beam, const Opening& opening, const Light& light) {
        // What comes back into the source can only leave by its borders, which shine in full already.
        if (opening.region == light.region) return;
        Beam through;
        if (!narrow(beam, opening, light.centre, through)) return;
        if (lit_by_[opening.rank] != light.region) {
            lit_by_[opening.rank] = light.region;
            beams_[opening.rank] = through;
            if (opening.sector) SeenTable::mark(light.seen, *opening.sector);
        } else if (!join(beams_[opening.rank], through)) {
            return;
        }
        queue_.push(opening.rank);
    }

    const SightPlan& plan_;
    bool turned_;
    float first_slope_;
    std::array<Floats, vectors> slopes_{};  // of the middle of each lane

    std::vector<Opening> openings_;
    Groups<RegionId, Opening> borders_;
    // For each cell, by rank.
    std::vector<std::uint32_t> starts_;  // in `openings_`
    ScratchVector<Beam> beams_;
    std::vector<OptionalId<RegionId>> lit_by_;  // whose beam it holds
    RankQueue queue_;
};

}  // namespace

std::size_t run_sweep(const SightPlan& plan, std::size_t sweep, std::size_t steps, SeenTable& seen) {
    Sweep state(plan, sweep);
    for (std::size_t done = 0; done < plan.sources.size(); ++done) {
        ProgressScope::stop_if_cancelled();
        const Source& source = plan.sources[done];
        if (plan.doubtful[source.sector] != 0) continue;
        const std::size_t taken = state.shine(source, seen.row(source.sector), steps);
        if (taken > steps) return done;
        steps -= taken;
    }
    return plan.sources.size();
}

}  // namespace cleave::detail::inline nodes::sight
