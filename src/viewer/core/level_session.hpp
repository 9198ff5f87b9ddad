// The level that is on screen: its player, automap, software renderer and findings. A reload makes a new one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "check/finding.hpp"
#include "render/renderer.hpp"
#include "render/view_counter.hpp"
#include "viewer/core/loading.hpp"
#include "viewer/ui/automap.hpp"

namespace cleave::detail::inline viewer {

class LevelSession {
public:
    // `options` says which things the software renderer has.
    LevelSession(OpenLevelPtr level, Playthrough playthrough, const RenderOptions& options);
    LevelSession(const LevelSession&) = delete;
    LevelSession& operator=(const LevelSession&) = delete;

    // Takes the camera, the keys and the automap's view from the same map before it changed.
    void resume_from(const LevelSession& earlier);
    // If not, the player has just the keys that were picked up.
    void set_all_keys(bool all);
    void set_things_shown(bool shown);

    // The software renderer's picture. It shows the level as its file has it, with nothing moved.
    Image software_frame(const View& view, ScreenSize size, ThreadPool& pool);
    FrameCounts software_counts(const View& view);

    [[nodiscard]] const std::optional<Findings>& findings() const { return findings_; }
    void set_findings(Findings findings) { findings_ = std::move(findings); }
    // Cycles through the findings, and puts the player at the view of the one that it reaches. Null if there are none.
    const Finding* go_to_finding(int step);
    [[nodiscard]] std::string findings_text() const;
    [[nodiscard]] std::vector<AutomapMark> finding_marks() const;

    const OpenLevelPtr open;
    Playthrough play;
    Automap automap;

private:
    // Built when it is first needed.
    const RenderLevel& render_level();

    Art art_;  // of the software renderer
    RenderOptions options_;
    std::optional<RenderLevel> render_level_;
    std::optional<Renderer> renderer_;
    std::optional<ViewCounter> counter_;
    std::optional<Findings> findings_;
    std::optional<std::size_t> current_finding_;
};

}  // namespace cleave::detail::inline viewer
