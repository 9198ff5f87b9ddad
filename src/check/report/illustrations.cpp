#include "check/report/illustrations.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "nodes/engine_tree.hpp"
#include "render/frame_picture.hpp"
#include "render/open_sectors.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline check {
namespace {

// Draws all the pictures that have the same things and open sectors as `first`.
void draw_view_pictures(std::vector<ViewPicture>& pictures, const ViewPicture& first, Level level, const Tree& tree,
                        const Art& art, ThreadPool& pool) {
    set_heights(level, first.view.open);
    const RenderLevel render_level = make_render_level(level, tree, art, {.things = first.has_things});
    Renderer renderer(render_level, art);
    ViewCounter counter(render_level);
    for (ViewPicture& picture : pictures) {
        if (picture.has_things != first.has_things || picture.view.open != first.view.open) continue;
        ProgressScope::stop_if_cancelled();
        const View view = standing_view(render_level, picture.view.at, picture.view.degrees);
        picture.png = draw_png(renderer, view, {illustration_size}, undrawn_colour, pool);
        picture.has_undrawn_pixels = counter.count(view).unclaimed > 0;
    }
}

}  // namespace

const ViewPicture* Illustrations::of(const Finding& finding) const {
    const auto found = std::ranges::find_if(pictures, [&](const ViewPicture& picture) {
        return picture.view == finding.view && picture.has_things == is_shown_with_things(finding);
    });
    return found == pictures.end() ? nullptr : &*found;
}

Illustrations illustrate(const Level& level, const Art& art, const MapLumps* lumps, const Findings& findings,
                         const CheckOptions& options, ThreadPool& pool) {
    Findings selected = findings;
    select_findings(selected, options);
    Illustrations result;
    for (const Finding& finding : selected) {
        if (finding.view && result.pictures.size() < max_illustrations && result.of(finding) == nullptr)
            result.pictures.push_back({.view = *finding.view, .has_things = is_shown_with_things(finding)});
    }
    if (result.pictures.empty()) return result;

    const PlayedTree played = played_tree(level, options.stored_nodes ? lumps : nullptr, find_regions(level), pool);
    result.is_stored_tree = played.is_stored;
    for (const ViewPicture& picture : result.pictures) {
        if (picture.png.empty()) draw_view_pictures(result.pictures, picture, level, played.tree, art, pool);
    }
    return result;
}

}  // namespace cleave::detail::inline check
