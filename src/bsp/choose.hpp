#pragma once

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
    struct Choice {
        RayId ray{};
        Rank rank = no_rank;
    };

    void propose(const Pieces& pieces, std::size_t count, std::uint64_t start, std::uint64_t stride);
    void propose_axis_lines(const Pieces& pieces);
    [[nodiscard]] Choice cheaper(Choice best, const Pieces& pieces) const;
    [[nodiscard]] bool hides_a_seg(const Piece& wall, const Pieces& pieces) const;

    const Plan* plan_;
    TallyFunction kernel_;
    ScratchVector<std::uint32_t> open_;  // indices of the open pieces
    Candidates candidates_{};
};

}  // namespace cleave::bsp
