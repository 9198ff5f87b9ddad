#pragma once

#include <deque>
#include <optional>

#include "analysis/regions/regions_near.hpp"
#include "nodes/bsp/partition_geometry.hpp"

namespace cleave::detail::inline nodes::bsp {

// Finds regions where they are asked for: most builds never need any, and some do at three steps. For one thread.
class LazyRegions {
public:
    explicit LazyRegions(const PartitionGeometry& geometry) : geometry_(&geometry) {}

    // They hold within these boxes, of which there must be one, and last as long as this object.
    const Regions& within(std::span<const Bounds> boxes) {
        if (whole_) return *whole_;
        if (std::optional<Regions> part = find_regions_near(geometry_->level(), geometry_->sectors(), boxes))
            return parts_.emplace_back(std::move(*part));
        return whole_.emplace(find_regions(geometry_->level()));
    }

private:
    const PartitionGeometry* geometry_;
    std::optional<Regions> whole_;
    std::deque<Regions> parts_;
};

}  // namespace cleave::detail::inline nodes::bsp
