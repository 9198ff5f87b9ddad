#pragma once

#include <memory>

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

    // The original engine has one field of view and no pitch, so the view's are ignored.
    [[nodiscard]] FrameCounts count(const View& view);
    // Whether the last count can depend on a sector's heights.
    [[nodiscard]] bool has_met(SectorId sector) const;

private:
    std::unique_ptr<render::BspTraversal> traversal_;
};

}  // namespace cleave::detail::inline render
