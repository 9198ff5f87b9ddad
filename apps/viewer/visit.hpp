// The level that is on screen, with the mapper's views of it. A reload makes a new one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "check/finding.hpp"
#include "loading.hpp"
#include "render/renderer.hpp"
#include "render/view_counter.hpp"
#include "viewer/ui/automap.hpp"

namespace cleave::detail::inline viewer {

class Visit {
public:
    Visit(OpenLevelPtr level, Playthrough playthrough);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    // Takes over the camera, the keys and the automap's view from the same map before it changed.
    void carry_on_from(const Visit& earlier);
    // Every key, or else just those that were picked up.
    void lend_keys(bool all);

    // The software renderer's picture. It shows the level as its file has it, with nothing moved.
    Image software_frame(const View& view, ScreenSize size, const RenderOptions& options, ThreadPool& pool);
    FrameCounts software_counts(const View& view, const RenderOptions& options);

    [[nodiscard]] const std::optional<Findings>& findings() const { return findings_; }
    void set_findings(Findings findings) { findings_ = std::move(findings); }
    // Goes round the findings, and stands facing the one that it comes to. Null if there are none.
    const Finding* go_to_finding(int step, const RenderOptions& options);
    [[nodiscard]] std::string findings_text() const;
    [[nodiscard]] std::vector<AutomapMark> finding_marks() const;

    const OpenLevelPtr open;
    Playthrough play;
    Automap automap;

private:
    void set_stage(const RenderOptions& options);

    Art art_;  // of the software renderer
    RenderOptions staged_for_;
    std::optional<RenderLevel> stage_;
    std::optional<Renderer> renderer_;
    std::optional<ViewCounter> counter_;
    std::optional<Findings> findings_;
    std::optional<std::size_t> current_finding_;
};

// What `cleave check` finds. It may run on any thread.
Findings check_open_level(const OpenLevel& open);

std::string counts_text(const FrameCounts& counts, Game game);

}  // namespace cleave::detail::inline viewer
