// Conservative from-region visibility, by beams that flow through portals.
//
// In a sweep's frame, a line of sight runs toward +x as y = offset + slope * x, with its slope from -1 to 1. The
// sweep's slopes are cut into narrow lanes. The lines that pass to the left of a corner have offsets above a bound that
// is linear in the slope, so for each lane a beam holds such a bound from the right and one from the left, by their
// values at the lane's two ends. A portal replaces those that its own ends make tighter, and beams that meet in a cell
// are merged into one that holds both. So the work for a source grows with the cells that it sees, not with the paths
// to them.
#include "nodes/reject/sight_sweep.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/progress.hpp"
#include "base/scratch_vector.hpp"

namespace cleave::detail::inline nodes::sight {
namespace {

// SSE2 on x86-64 and NEON on 64-bit Arm, which every such CPU has.
using FourFloats = float __attribute__((vector_size(16)));
using EightFloats = float __attribute__((vector_size(32)));

constexpr std::size_t lane_count = 16;
constexpr std::size_t sweeps_per_frame = sweep_count / 2;
constexpr float sweep_width = 2.0F / sweeps_per_frame;
constexpr float lane_width = sweep_width / lane_count;
// A line along the border of a region sees into it, so its first and last step may cross a border this near to
// parallel either way.
constexpr float parallel_slack = 1.0F / 16;
constexpr float unbounded = 1e30F;

// The engine drops fractions from the differences in its sight test. Against corners that have none, that is an exact
// test of a line whose ends have moved within their squares of the unit grid. So every line that it tests, and the
// true one, is within half a unit on each axis of the line between the middles of those squares. A corner with a
// fraction moves too.
float corner_slack(const PortalGraph& graph) {
    constexpr float for_rounding_floats = 1.0F / 64;
    return (graph.has_whole_corners ? 0.5F : 1.0F) + for_rounding_floats;
}

// The bounds of some lanes. The left ones are negated, so that greater is tighter; in an empty lane all are
// `unbounded`.
enum LaneBound : std::uint8_t { right_first, right_last, left_first, left_last, bound_count };

// What works on vectors is always inlined, and takes them by reference, so that it has the instructions of its caller.
template <class Floats>
struct alignas(32) Beam {
    static constexpr std::size_t vector_lanes = sizeof(Floats) / sizeof(float), vectors = lane_count / vector_lanes;
    using Mask = decltype(Floats{} < Floats{});

    std::array<Floats, vectors * bound_count> bounds;

    [[gnu::always_inline]] static bool any(const Mask& mask) {
        using Words = std::uint64_t __attribute__((vector_size(16)));
        Words all;
        if constexpr (sizeof mask == sizeof all) {
            all = std::bit_cast<Words>(mask);
        } else {
            all = std::bit_cast<Words>(__builtin_shufflevector(mask, mask, 0, 1, 2, 3) |
                                       __builtin_shufflevector(mask, mask, 4, 5, 6, 7));
        }
        return (all[0] | all[1]) != 0;
    }

    // Whether it grew.
    [[gnu::always_inline]] bool merge(const Beam& other) {
        Mask grew{};
#pragma GCC unroll 16
        for (std::size_t at = 0; at < bounds.size(); ++at) {
            const Floats own = bounds[at], theirs = other.bounds[at];
            grew |= theirs < own;
            bounds[at] = own > theirs ? theirs : own;
        }
        return any(grew);
    }

    // Whether any of it gets between two points. `slopes` are the first of each lane.
    [[gnu::always_inline]] bool narrow(FloatPoint right, FloatPoint left, const std::array<Floats, vectors>& slopes,
                                       Beam& through) const {
        Mask any_open{};
#pragma GCC unroll 4
        for (std::size_t at = 0; at < vectors; ++at) {
            const Floats* old = &bounds[at * bound_count];
            std::array<Floats, bound_count> made;
            made[right_first] = right.y - slopes[at] * right.x;
            made[right_last] = made[right_first] - lane_width * right.x;
            made[left_first] = slopes[at] * left.x - left.y;
            made[left_last] = made[left_first] + lane_width * left.x;
            for (const std::size_t first : {right_first, left_first}) {
                const Mask is_tighter = made[first] + made[first + 1] > old[first] + old[first + 1];
                made[first] = is_tighter ? made[first] : old[first];
                made[first + 1] = is_tighter ? made[first + 1] : old[first + 1];
            }
            const Mask is_open =
                (made[right_first] + made[left_first] <= 0) | (made[right_last] + made[left_last] <= 0);
            any_open |= is_open;
#pragma GCC unroll 4
            for (std::size_t bound = 0; bound < bound_count; ++bound)
                through.bounds[at * bound_count + bound] = is_open ? made[bound] : Floats{} + unbounded;
        }
        return any(any_open);
    }
};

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

// An opening that the sweep's lines can leave a cell by.
struct Portal {
    FloatPoint right, left;  // in the sweep's frame, and moved apart by the slack
    std::uint32_t rank;      // this and the rest are of the cell beyond
    RegionId region;
    OptionalId<SectorId> sector;
    bool is_grazed;  // lines run along it, and none goes through
};

// The graph as one sweep goes through it.
class SweepPortals {
public:
    SweepPortals(const PortalGraph& graph, std::size_t sweep)
        : first_slope(static_cast<float>(sweep % sweeps_per_frame) * sweep_width - 1),
          is_rotated_(sweep >= sweeps_per_frame) {
        list_portals(graph, ranked_cells(graph));
    }

    float first_slope;
    ScratchVector<Portal> portals;
    std::vector<std::uint32_t> starts;        // in `portals`, for each cell by rank
    Groups<RegionId, std::uint32_t> borders;  // the portals that leave each region

private:
    [[nodiscard]] FloatPoint in_frame(FloatPoint point) const {
        return is_rotated_ ? FloatPoint{point.y, -point.x} : point;
    }

    [[nodiscard]] bool leads_out(const CellOpening& opening, float slope, float margin = 0) const {
        const FloatPoint span = in_frame({opening.left.x - opening.right.x, opening.left.y - opening.right.y});
        return span.y + margin > slope * span.x;
    }

    // A topological order: each cell comes after those that the middle slope leads on to, so that nearly every beam is
    // complete by the time that it is followed. Here and below, an item is stored and then counted or not, which saves
    // a branch that cannot be predicted.
    [[nodiscard]] std::vector<SightCellId> ranked_cells(const PortalGraph& graph) const {
        constexpr std::uint8_t unseen = 0, open = 1, done = 2;
        std::vector<std::uint8_t> states(graph.cells.size(), unseen);
        std::vector<SightCellId> ranked(graph.cells.size() + 1);
        ScratchVector<SightCellId> path(graph.openings.size() + 2);
        std::size_t count = 0;
        for (const SightCellId start : graph.cells.ids()) {
            path[0] = start;
            for (std::size_t depth = states[number(start)] == unseen ? 1 : 0; depth > 0;) {
                const SightCellId cell = path[depth - 1];
                std::uint8_t& state = states[number(cell)];
                if (state != unseen) {
                    ranked[count] = cell;
                    count += std::size_t{std::exchange(state, done) == open};
                    --depth;
                    continue;
                }
                state = open;
                for (const CellOpening& opening : graph.openings_of(cell)) {
                    path[depth] = opening.beyond;
                    depth += std::size_t{leads_out(opening, first_slope + sweep_width / 2)} &
                             std::size_t{states[number(opening.beyond)] == unseen};
                }
            }
        }
        ranked.pop_back();
        return ranked;
    }

    void list_portals(const PortalGraph& graph, const std::vector<SightCellId>& ranked) {
        const float last_slope = first_slope + sweep_width;
        const float slack = corner_slack(graph);
        const FloatPoint leftward{first_slope < 0 ? slack : -slack, slack};
        std::vector<std::uint32_t> ranks(ranked.size());
        for (std::uint32_t rank = 0; rank < ranked.size(); ++rank) ranks[number(ranked[rank])] = rank;
        // From these a line can only go to a wall.
        std::vector<std::uint8_t> is_dead_end(ranked.size());
        std::vector<Groups<RegionId, std::uint32_t>::Member> leaving(graph.openings.size() + 1);
        portals.resize(graph.openings.size() + 1);
        starts.reserve(ranked.size() + 1);
        std::uint32_t count = 0, leaving_count = 0;
        for (const SightCellId cell : ranked) {
            starts.push_back(count);
            const RegionId region = graph.cells[cell].region;
            for (const CellOpening& opening : graph.openings_of(cell)) {
                const SightCell& next = graph.cells[opening.beyond];
                const FloatPoint right = in_frame(opening.right), left = in_frame(opening.left);
                const auto leads_out_by = [&](float margin) {
                    return unsigned{leads_out(opening, first_slope, margin)} |
                           unsigned{leads_out(opening, last_slope, margin)};
                };
                const unsigned is_border{next.region != region}, is_crossed = leads_out_by(0);
                const unsigned is_out = is_crossed | (is_border & leads_out_by(parallel_slack));
                portals[count] = {{right.x - leftward.x, right.y - leftward.y},
                                  {left.x + leftward.x, left.y + leftward.y},
                                  ranks[number(opening.beyond)],
                                  next.region,
                                  next.sector,
                                  is_crossed == 0};
                leaving[leaving_count] = {region, count};
                count += is_out & (is_border | unsigned{is_dead_end[number(opening.beyond)] == 0});
                leaving_count += is_out & is_border;
            }
            is_dead_end[number(cell)] = count == starts.back() ? 1 : 0;
        }
        starts.push_back(count);
        leaving.resize(leaving_count);
        borders = {graph.regions, leaving};
    }

    bool is_rotated_;
};

template <class Floats>
class Sweep {
public:
    Sweep(const SweepPortals& graph, std::size_t cells)
        : graph_(graph), beams_(cells), beam_source_(cells), queue_(cells) {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            slopes_[lane / Lines::vector_lanes][lane % Lines::vector_lanes] =
                graph.first_slope + static_cast<float>(lane) * lane_width;
        }
        everything_.bounds.fill(Floats{} - unbounded);
    }

    // Returns the steps taken, one for each portal. If they are more than `limit`, the work is unfinished and the sweep
    // cannot be used again.
    [[gnu::always_inline]] std::size_t trace_from(RegionId source, std::span<VisibilityTable::Word> seen,
                                                  std::size_t limit) {
        for (const std::uint32_t at : graph_.borders[source]) pass(everything_, graph_.portals[at], source, seen);
        std::size_t steps = graph_.borders[source].size();
        while (!queue_.empty() && steps <= limit) {
            const std::uint32_t rank = queue_.pop(), first = graph_.starts[rank], end = graph_.starts[rank + 1];
            for (std::uint32_t at = first; at < end; ++at) pass(beams_[rank], graph_.portals[at], source, seen);
            steps += end - first;
        }
        return steps;
    }

private:
    using Lines = Beam<Floats>;

    [[gnu::always_inline]] void pass(const Lines& beam, const Portal& portal, RegionId source,
                                     std::span<VisibilityTable::Word> seen) {
        // A beam that re-enters the source can only leave by its borders, which already pass every line.
        if (portal.region == source) return;
        Lines through;
        if (!beam.narrow(portal.right, portal.left, slopes_, through)) return;
        if (portal.is_grazed && &beam != &everything_) {
            if (portal.sector) VisibilityTable::mark(seen, *portal.sector);
            return;
        }
        Lines& beyond = beams_[portal.rank];
        if (beam_source_[portal.rank] != source) {
            beam_source_[portal.rank] = source;
#pragma GCC unroll 16
            for (std::size_t at = 0; at < through.bounds.size(); ++at) beyond.bounds[at] = through.bounds[at];
            if (portal.sector) VisibilityTable::mark(seen, *portal.sector);
        } else if (!beyond.merge(through)) {
            return;
        }
        queue_.push(portal.rank);
    }

    Lines everything_;
    alignas(32) std::array<Floats, Lines::vectors> slopes_{};
    const SweepPortals& graph_;
    // For each cell, by rank.
    ScratchVector<Lines> beams_;
    std::vector<OptionalId<RegionId>> beam_source_;  // whose beam it holds
    RankQueue queue_;
};

template <class Floats>
[[gnu::always_inline]] inline std::size_t trace_sources(const PortalGraph& graph, const SweepPortals& portals,
                                                        std::size_t steps, VisibilityTable& seen) {
    Sweep<Floats> state(portals, graph.cells.size());
    for (std::size_t done = 0; done < graph.sources.size(); ++done) {
        ProgressScope::stop_if_cancelled();
        const Source& source = graph.sources[done];
        if (graph.always_visible[source.sector] != 0) continue;
        const std::size_t taken = state.trace_from(source.region, seen.row(source.sector), steps);
        if (taken > steps) return done;
        steps -= taken;
    }
    return graph.sources.size();
}

#ifdef __x86_64__
[[gnu::target("avx2")]] std::size_t trace_with_avx2(const PortalGraph& graph, const SweepPortals& portals,
                                                    std::size_t steps, VisibilityTable& seen) {
    return trace_sources<EightFloats>(graph, portals, steps, seen);
}
#endif

}  // namespace

std::size_t run_sweep(const PortalGraph& graph, std::size_t sweep, std::size_t steps, [[maybe_unused]] bool uses_avx2,
                      VisibilityTable& seen) {
    const SweepPortals portals(graph, sweep);
#ifdef __x86_64__
    if (uses_avx2 && __builtin_cpu_supports("avx2")) return trace_with_avx2(graph, portals, steps, seen);
#endif
    return trace_sources<FourFloats>(graph, portals, steps, seen);
}

}  // namespace cleave::detail::inline nodes::sight
