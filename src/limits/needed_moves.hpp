// Which of a state's moves a costly view needs, and whether play can bring those about together.
#pragma once

#include <vector>

#include "limits/view_sampling.hpp"

namespace cleave::detail::inline limits {

// As worst_views, each with the sectors that must be moved for its count.
std::vector<CostlyView> worst_open_views(const ViewScene& scene, const ViewSampling& sampling,
                                         std::uint32_t FrameCounts::*field, std::size_t max_count);

struct ViewOverflow {
    CostlyView view;          // with no more moves than take it past the limit, and its count then
    bool is_possible = true;  // otherwise it needs doors or lifts that go back before a player has started them all
};

// Those at the level's start come first, and those that are not possible last. No two are neighbours.
std::vector<ViewOverflow> find_view_overflows(const ViewScene& scene, const ViewSampling& sampling,
                                              std::uint32_t FrameCounts::*field, std::size_t max_count);

}  // namespace cleave::detail::inline limits
