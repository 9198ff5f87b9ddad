#pragma once

#include <array>
#include <optional>

#include "bsp/tally.hpp"

namespace cleave::bsp {

// Picks partitions. The choice is rough, but "none is needed" is exact.
class Chooser {
public:
    Chooser(const Plan& plan, TallyFunction kernel) : plan_(&plan), kernel_(kernel) {}

    // A ray with a real seg on each hand, or nothing if the pieces face one convex cell.
    std::optional<RayId> choose(const Pieces& pieces);

private:
    struct Candidate {
        RayId ray;
        // Whether it brings a seg of its own to each hand of its ray.
        bool fills_right, fills_left;
    };
    struct Choice {
        RayId ray{};
        std::int64_t cost = INT64_MAX;
        [[nodiscard]] bool found() const { return cost != INT64_MAX; }
    };

    void propose(const Candidate& candidate);
    void propose(const Piece& piece);
    void propose_axis_lines(const Pieces& pieces);
    void judge_proposals(const Pieces& pieces, Choice& best);
    [[nodiscard]] bool hides_a_seg(const Piece& wall, const Pieces& pieces) const;

    const Plan* plan_;
    TallyFunction kernel_;
    ScratchVector<std::uint32_t> open_;  // indices of the open pieces
    std::size_t proposed_ = 0;
    std::array<Candidate, tally_capacity> candidates_{};
    Tally tally_{};
};

}  // namespace cleave::bsp
