#pragma once

#include <optional>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline nodes::bsp {

// Finds a level's regions when they are first asked for: most builds never need them, and some do at three steps.
// For one thread.
class LazyRegions {
public:
    explicit LazyRegions(const Level& level) : level_(&level) {}

    const Regions& get() {
        if (!regions_) regions_ = find_regions(*level_);
        return *regions_;
    }

private:
    const Level* level_;
    std::optional<Regions> regions_;
};

}  // namespace cleave::detail::inline nodes::bsp
