#pragma once

#include <span>
#include <vector>

#include "base/ids.hpp"
#include "nodes/bsp/pick/cell_visit.hpp"

namespace cleave::detail::inline nodes::bsp {

// Picks partitions. Costs are approximate, but the answer "none is needed" is exact. A call that is given a visit
// notes there the lines that it scores.
class PartitionPicker {
public:
    PartitionPicker(const PartitionGeometry& geometry, ScoreFunction kernel) : geometry_(&geometry), kernel_(kernel) {}

    // A divline with a real seg on each side, or nothing if the segs face one convex cell.
    OptionalId<DivlineId> pick(const BuildSegs& segs, CellVisit* visit = nullptr);

    // A self-referencing candidate (see SelfReferences), if possible one with ordinary segs on both sides.
    OptionalId<DivlineId> pick_self_referencing(const BuildSegs& segs, CellVisit* visit = nullptr);

    // One of the cheaper lines of another sample, both chosen by a number; `usual` if there is none.
    DivlineId pick_other(const BuildSegs& segs, std::uint32_t choice, DivlineId usual);

    // Distinct lines that would do as a partition, the cheapest first, from a larger sample than `pick` takes.
    std::vector<DivlineId> alternatives(const BuildSegs& segs, std::size_t most, bool with_corner_lines,
                                        CellVisit* visit = nullptr);

private:
    struct Choice {
        DivlineId divline{};
        Score score = no_score;
    };

    void find_candidates(const BuildSegs& segs, std::size_t step = 1);
    void drop_duplicate_candidates(const BuildSegs& segs);
    void fill_lanes(const BuildSegs& segs, std::size_t count, std::uint64_t start, std::uint64_t stride);
    void add_corner_lines(const BuildSegs& segs, std::size_t count);
    void add_axis_lines(const BuildSegs& segs);
    Score run_kernel(const BuildSegs& segs);
    void forget_sample();
    [[nodiscard]] Choice cheapest_of_sample(const BuildSegs& segs, std::size_t candidates);
    [[nodiscard]] Choice cheaper(Choice best, const BuildSegs& segs);
    [[nodiscard]] bool has_seg_behind(const BuildSeg& wall, const BuildSegs& segs) const;

    const PartitionGeometry* geometry_;
    ScoreFunction kernel_;
    CellVisit* visit_ = nullptr;  // of the current call
    ScratchVector<std::uint32_t> candidate_buffer_;
    std::span<std::uint32_t> candidates_;  // indices of segs, in candidate_buffer_
    CandidateLanes lanes_{};
};

}  // namespace cleave::detail::inline nodes::bsp
