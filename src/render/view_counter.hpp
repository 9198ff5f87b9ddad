#pragma once

#include <memory>
#include <span>

#include "render/render_level.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

class BspTraversal;

// Counts what views cost the original engine at 320x200, and draws nothing. Keep one for each thread: once its tables
// have grown it allocates nothing.
class ViewCounter {
public:
    explicit ViewCounter(const RenderLevel& render_level);
    ViewCounter(ViewCounter&&) noexcept;
    ViewCounter& operator=(ViewCounter&&) noexcept;
    ~ViewCounter();

    // To another of make_render_states. The last view is then quicker to count again.
    void set_state(const RenderLevel& render_level);

    // The original engine has one field of view and no pitch, so the view's are ignored.
    // Without the planes it saves a third of the time, and gives 0 for the visplanes and the unclaimed pixels.
    [[nodiscard]] FrameCounts count(const View& view, bool with_planes = true);
    // Whether the last count can depend on a sector's heights.
    [[nodiscard]] bool has_met(SectorId sector) const;
    [[nodiscard]] bool has_met_any(std::span<const SectorId> sectors) const;

private:
    std::unique_ptr<render::BspTraversal> traversal_;
};

}  // namespace cleave::detail::inline render
