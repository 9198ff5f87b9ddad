#pragma once

#include <vector>

#include "nodes/bsp/pick/score.hpp"

namespace cleave::detail::inline nodes::bsp {

struct ScoredLine {
    DivlineId divline{};
    Score score = no_score;  // none if it does not divide the cell
};

// What a builder did in the cell of TreeOptions::watch, noted as it went.
struct CellVisit {
    BuildSegs segs;                     // before the split
    std::vector<ScoredLine> scored;     // with repeats, but without a sample that was thrown away
    std::vector<DivlineId> rolled_out;  // by the look-ahead
    DivlineId first_choice{};           // before any search
    DivlineId partition{};
    bool took_self_referencing = false;  // as a trial of the search does
    bool was_searched = false;           // the search tried other partitions here
};

}  // namespace cleave::detail::inline nodes::bsp
