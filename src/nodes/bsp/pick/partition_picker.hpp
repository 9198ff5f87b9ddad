#pragma once

#include <span>
#include <vector>

#include "base/ids.hpp"
#include "nodes/bsp/pick/score.hpp"

namespace cleave::detail::inline nodes::bsp {

// Picks partitions. The choice is rough, but "none is needed" is exact.
class Chooser {
public:
    Chooser(const Plan& plan, TallyFunction kernel) : plan_(&plan), kernel_(kernel) {}

    // A ray with a real seg on each hand, or nothing if the pieces face one convex cell.
    OptionalId<RayId> choose(const Pieces& pieces);

    // One of the open lines that count for no segs (see TrueSectors), if possible with segs that count on both hands.
    OptionalId<RayId> choose_misleading(const Pieces& pieces);

    // Distinct lines that would do as a partition, the cheapest first, from a larger sample than `choose` takes.
    std::vector<RayId> alternatives(const Pieces& pieces, std::size_t most);

private:
    struct Choice {
        RayId ray{};
        Rank rank = no_rank;
    };

    void find_open(const Pieces& pieces, std::size_t step = 1);
    void drop_twin_candidates(const Pieces& pieces);
    void propose(const Pieces& pieces, std::size_t count, std::uint64_t start, std::uint64_t stride);
    void propose_axis_lines(const Pieces& pieces);
    [[nodiscard]] Choice cheapest_of_sample(const Pieces& pieces, std::size_t open);
    [[nodiscard]] Choice cheaper(Choice best, const Pieces& pieces);
    [[nodiscard]] bool hides_a_seg(const Piece& wall, const Pieces& pieces) const;

    const Plan* plan_;
    TallyFunction kernel_;
    ScratchVector<std::uint32_t> open_room_;
    std::span<std::uint32_t> open_;  // indices of the open pieces, in open_room_
    Candidates candidates_{};
};

}  // namespace cleave::detail::inline nodes::bsp
