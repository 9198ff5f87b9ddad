// Finds the views that pass a limit, and counts only some of those that sample_views does.
#pragma once

#include "limits/view_sampling.hpp"

namespace cleave::detail::inline limits {

struct ViewSearchOptions {
    bool has_limits = true;     // or else only halls of mirrors are looked for, as the level starts
    std::size_t max_count = 1;  // the most that will be reported for each limit, and never 0
};

// Of the samples of the default grid, those that find_view_overflows would report, and others past a limit. It goes
// from a coarse grid to finer ones where a count nears its limit, so it can miss a peak that no view near it hints at.
ViewSampling search_views(const ViewScene& scene, const ViewSearchOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline limits
