#include "render/view_counter.hpp"

#include <algorithm>

#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline render {

ViewCounter::ViewCounter(const RenderLevel& render_level)
    : traversal_(std::make_unique<render::BspTraversal>(render_level, render::BspTraversal::Keep::counts)) {}
ViewCounter::ViewCounter(ViewCounter&&) noexcept = default;
ViewCounter& ViewCounter::operator=(ViewCounter&&) noexcept = default;
ViewCounter::~ViewCounter() = default;

void ViewCounter::set_state(const RenderLevel& render_level) {
    traversal_->set_state(render_level);
}

FrameCounts ViewCounter::count(const View& view, bool with_planes) {
    traversal_->set_keep(with_planes ? BspTraversal::Keep::counts : BspTraversal::Keep::wall_counts);
    return traversal_->run({view.x, view.y, view.z, view.degrees}, {}).counts;
}

bool ViewCounter::has_met(SectorId sector) const {
    return traversal_->has_met(sector);
}

bool ViewCounter::has_met_any(std::span<const SectorId> sectors) const {
    return std::ranges::any_of(sectors, [&](SectorId sector) { return traversal_->has_met(sector); });
}

}  // namespace cleave::detail::inline render
