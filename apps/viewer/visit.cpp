#include "visit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "check/check_level.hpp"
#include "game/definitions.hpp"
#include "render/viewpoints.hpp"

namespace cleave::detail::inline viewer {

Visit::Visit(OpenLevelPtr level, Playthrough playthrough)
    : open(std::move(level)),
      play(std::move(playthrough)),
      automap(open->level),
      art_(open->files->loaded.art.for_map()) {}

void Visit::carry_on_from(const Visit& earlier) {
    play.set_flying(earlier.play.is_flying());
    play.place(earlier.play.eye());
    play.set_keys(earlier.play.keys());
    automap = earlier.automap;
    automap.reload(open->level);
}

void Visit::lend_keys(bool all) {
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

void Visit::set_stage(const RenderOptions& options) {
    if (stage_ && options.things == staged_for_.things) return;
    renderer_.reset();
    counter_.reset();
    stage_ = make_render_level(open->level, open->tree, art_, options);
    staged_for_ = options;
}

Image Visit::software_frame(const View& view, ScreenSize size, const RenderOptions& options, ThreadPool& pool) {
    set_stage(options);
    if (!renderer_) renderer_.emplace(*stage_, art_);
    Image image{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
    ByteBuffer indices(std::size_t{image.width} * image.height);
    renderer_->draw(view, {size}, indices, pool);
    const Palette& palette = renderer_->palette(Paint::textures);
    image.pixels.resize(indices.size());
    std::ranges::transform(indices, image.pixels.begin(), [&](std::uint8_t index) {
        return Rgba{palette[index].red, palette[index].green, palette[index].blue};
    });
    return image;
}

FrameCounts Visit::software_counts(const View& view, const RenderOptions& options) {
    set_stage(options);
    if (!counter_) counter_.emplace(*stage_);
    // The original engine has one field of view, and no pitch.
    return counter_->count({view.x, view.y, view.z, view.degrees});
}

const Finding* Visit::go_to_finding(int step, const RenderOptions& options) {
    if (!findings_ || findings_->empty()) return nullptr;
    const std::size_t count = findings_->size();
    current_finding_ = step > 0 ? (current_finding_.value_or(count - 1) + 1) % count
                                : (current_finding_.value_or(0) + count - 1) % count;
    const Finding& finding = (*findings_)[*current_finding_];
    if (finding.at) {
        set_stage(options);
        const std::optional<LineId> line = finding.lines.empty() ? std::nullopt : std::optional(finding.lines.front());
        const View view = view_facing(*stage_, *finding.at, line);
        play.place({view.x, view.y, view.z, view.degrees});
        automap.follow(true);
    }
    return &finding;
}

std::string Visit::findings_text() const {
    if (!findings_) return "Checking...";
    if (findings_->empty()) return "Check finds nothing";
    if (!current_finding_) return fmt::format("{}: F3 goes to the first", counted(findings_->size(), "finding"));
    const Finding& finding = (*findings_)[*current_finding_];
    return fmt::format("{} of {}, {}: {}\n{}", *current_finding_ + 1, findings_->size(), name_of(finding.kind),
                       finding.code.name(), finding.message);
}

std::vector<AutomapMark> Visit::finding_marks() const {
    std::vector<AutomapMark> marks;
    for (std::size_t index = 0; findings_ && index < findings_->size(); ++index) {
        if (const std::optional<FixedPoint> at = (*findings_)[index].at) {
            marks.push_back({.at = {to_units(at->x), to_units(at->y)}, .is_chosen = index == current_finding_});
        }
    }
    return marks;
}

Findings check_open_level(const OpenLevel& open) {
    const LoadedArt& loaded = open.files->loaded;
    return check_level(open.level, loaded.art.for_map(), open.lumps, {}, loaded.guessed_game);
}

std::string counts_text(const FrameCounts& counts, Game game) {
    std::string text = "Software, counted at 320x200";
    for (const CounterInfo& count : frame_counters) {
        const std::uint32_t used = counts.*count.field, limit = frame_limits(game).*count.field;
        text += fmt::format("\n{} {}", count.title, used);
        if (limit > 0) text += fmt::format(" of {}", limit);
        if (used > limit) text += fmt::format(": {}", count.past_limit);
    }
    return text;
}

}  // namespace cleave::detail::inline viewer
