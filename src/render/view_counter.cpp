#include "render/view_counter.hpp"

#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline render {

ViewCounter::ViewCounter(const RenderLevel& render_level)
    : traversal_(std::make_unique<render::BspTraversal>(render_level, render::BspTraversal::Keep::counts)) {}
ViewCounter::ViewCounter(ViewCounter&&) noexcept = default;
ViewCounter& ViewCounter::operator=(ViewCounter&&) noexcept = default;
ViewCounter::~ViewCounter() = default;

FrameCounts ViewCounter::count(const View& view) {
    return traversal_->run({view.x, view.y, view.z, view.degrees}, {}).counts;
}

bool ViewCounter::has_met(SectorId sector) const {
    return traversal_->has_met(sector);
}

}  // namespace cleave::detail::inline render
