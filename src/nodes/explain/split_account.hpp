// One split of a tree: what it divided, and which lines competed for it.
#pragma once

#include <optional>
#include <vector>

#include "nodes/bsp/pick/cell_visit.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// Only real segs count. A two-sided line is one, unless it lies along the partition and so gives one to each side.
struct SplitAccount {
    struct Piece {
        FixedPoint from, to;
    };
    struct Cut {
        FixedPoint at;
        LineId line{};
    };
    struct Candidate {
        Partition partition;
        OptionalId<LineId> line;  // none for a line along an axis
        std::uint32_t right = 0, left = 0, cuts = 0;
        std::optional<float> cost;  // none if it was chosen without a score
        bool is_chosen = false;
    };
    enum class Ground : std::uint8_t {
        cheapest,
        lookahead,
        self_referencing_first,
        found_by_search,
        kept_by_search,
    };

    std::vector<Piece> right, left;
    std::vector<Cut> cuts;
    std::vector<Candidate> candidates;  // cheapest first

    // Collinear lines are one in each of these counts. The cell's lines are those that no partition has run along.
    Ground ground = Ground::cheapest;
    std::size_t cell_lines = 0;
    std::size_t cell_lines_scored = 0;  // whether or not they divide the cell
    std::size_t cell_lines_listed = 0;  // among the candidates
    std::size_t rollouts = 0;
};

SplitAccount account_of(const bsp::PartitionGeometry& geometry, const bsp::CellVisit& visit);

}  // namespace cleave::detail::inline nodes
