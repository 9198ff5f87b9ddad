#include "viewer/core/level_session.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "commands/draw_view.hpp"
#include "game/definitions.hpp"
#include "render/viewpoints.hpp"

namespace cleave::detail::inline viewer {

LevelSession::LevelSession(OpenLevelPtr level, Playthrough playthrough, const RenderOptions& options)
    : open(std::move(level)),
      play(std::move(playthrough)),
      automap(open->level),
      art_(open->files->loaded.art.for_map(open->level.format)),
      options_(options) {}

void LevelSession::resume_from(const LevelSession& earlier) {
    play.set_flying(earlier.play.is_flying());
    play.place(earlier.play.eye());
    play.set_keys(earlier.play.keys());
    automap = earlier.automap;
    automap.reload(open->level);
}

void LevelSession::set_all_keys(bool all) {
    if (all) {
        play.set_keys(KeyRing::all());
    } else if (play.keys() == KeyRing::all()) {
        KeyRing found;
        for (const ThingId thing : play.taken()) {
            found.add(open->level.definitions().locks.key_of_thing(open->level.things[thing].type).value_or(0));
        }
        play.set_keys(found);
    }
}

void LevelSession::set_things_shown(bool shown) {
    if (std::exchange(options_.things, shown) == shown) return;
    renderer_.reset();
    counter_.reset();
    render_level_.reset();
}

const RenderLevel& LevelSession::render_level() {
    if (!render_level_) render_level_ = make_render_level(open->level, open->tree, art_, options_);
    return *render_level_;
}

Image LevelSession::software_frame(const View& view, ScreenSize size, ThreadPool& pool) {
    if (!renderer_) renderer_.emplace(render_level(), art_);
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
            draw_pixels(*renderer_, view, {size}, std::nullopt, pool)};
}

FrameCounts LevelSession::software_counts(const View& view) {
    if (!counter_) counter_.emplace(render_level());
    // The original engine has one field of view, and no pitch.
    return counter_->count({view.x, view.y, view.z, view.degrees});
}

const Finding* LevelSession::go_to_finding(int step) {
    if (!findings_ || findings_->empty()) return nullptr;
    const std::size_t count = findings_->size();
    current_finding_ = step > 0 ? (current_finding_.value_or(count - 1) + 1) % count
                                : (current_finding_.value_or(0) + count - 1) % count;
    const Finding& finding = (*findings_)[*current_finding_];
    if (const std::optional<View> view = view_of_finding(render_level(), finding)) {
        play.place({{view->x, view->y}, view->z, view->degrees});
        automap.follow(true);
    }
    return &finding;
}

std::string LevelSession::findings_text() const {
    if (!findings_) return "Checking...";
    if (findings_->empty()) return "Check finds nothing";
    if (!current_finding_) return fmt::format("{}: F3 goes to the first", counted(findings_->size(), "finding"));
    const Finding& finding = (*findings_)[*current_finding_];
    return fmt::format("{} of {}, {}: {}\n{}", *current_finding_ + 1, findings_->size(), name_of(finding.kind),
                       finding.code.name(), finding.message);
}

std::vector<AutomapMark> LevelSession::finding_marks() const {
    std::vector<AutomapMark> marks;
    for (std::size_t index = 0; findings_ && index < findings_->size(); ++index) {
        if (const std::optional<FixedPoint> at = (*findings_)[index].at) {
            marks.push_back({.at = to_units(*at), .is_chosen = index == current_finding_});
        }
    }
    return marks;
}

}  // namespace cleave::detail::inline viewer
