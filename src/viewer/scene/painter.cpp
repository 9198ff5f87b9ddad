#include "viewer/scene/painter.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline viewer {
SceneryPainter::SceneryPainter(Scenery scenery)
    : scenery_(std::move(scenery)),
      states_{std::vector<FacetState>(scenery_.facets.size())},
      last_drawn_{std::vector<std::uint32_t>(scenery_.swatches.size())} {}

const SceneryPainter::Worn* SceneryPainter::dress(FacetId facet, const Dresser& dresser) {
    FacetState& state = states_[facet];
    if (state.frame == frame_) return state.is_there ? &worn_[state.worn - 1] : nullptr;
    state.frame = frame_;
    const std::optional<Attire> attire = dresser.attire(scenery_.facets[facet]);
    state.is_there = attire.has_value();
    if (!attire) return nullptr;
    if (std::exchange(last_drawn_[attire->swatch], frame_) != frame_) plan_.swatches.push_back(attire->swatch);

    const bool is_new = state.worn == 0;
    if (is_new) {
        worn_.push_back({.first_vertex = static_cast<std::uint32_t>(vertices_.size())});
        state.worn = static_cast<std::uint32_t>(worn_.size());
    }
    Worn& worn = worn_[state.worn - 1];
    if (!is_new && worn.attire == *attire) return &worn;
    worn.attire = *attire;

    const std::size_t before = plan_.fresh.size();
    dresser.add_vertices(scenery_.facets[facet], *attire, plan_.fresh);
    const auto made = std::span(plan_.fresh).subspan(before);
    if (is_new) vertices_.resize(vertices_.size() + made.size());
    std::ranges::copy(made, vertices_.begin() + worn.first_vertex);
    if (plan_.refills.empty() || plan_.refills.back().first + plan_.refills.back().count != worn.first_vertex)
        plan_.refills.push_back({.first = worn.first_vertex});
    plan_.refills.back().count += static_cast<std::uint32_t>(made.size());
    return &worn;
}

void SceneryPainter::order(bool by_swatch) {
    if (by_swatch) {
        for (const Coat coat : {Coat::opaque, Coat::sky, Coat::masked})
            std::ranges::stable_sort(drawn_[number(coat)], {}, &Drawn::swatch);
    }
    // The tree orders the leaves; within one, distance must serve.
    std::ranges::stable_sort(drawn_[number(Coat::blended)], std::greater(), [&](const Drawn& drawn) {
        const Clump& clump = scenery_.clumps[drawn.seen.clump];
        const double x = (clump.box.west + clump.box.east) / 2 - eye_.x,
                     y = (clump.box.south + clump.box.north) / 2 - eye_.y;
        const double z = clump.height - eye_.z;
        return std::pair(drawn.seen.rank, x * x + y * y + z * z);
    });
}

void SceneryPainter::add_strokes(Coat coat, bool by_swatch) {
    for (const Drawn& drawn : drawn_[number(coat)]) {
        if (plan_.strokes.empty() || plan_.strokes.back().coat != coat ||
            (by_swatch && plan_.strokes.back().swatch != drawn.swatch))
            plan_.strokes.push_back({coat, drawn.swatch, static_cast<std::uint32_t>(plan_.indices.size())});
        const Clump& clump = scenery_.clumps[drawn.seen.clump];
        for (const std::uint32_t index :
             std::span(scenery_.model.indices).subspan(clump.first_index, clump.index_count))
            plan_.indices.push_back(drawn.first_vertex + index);
        plan_.strokes.back().index_count += clump.index_count;
    }
}

const FramePlan& SceneryPainter::plan(const View& eye, ScreenSize size, const Moment& moment, const SceneryStyle& style,
                                      const std::vector<bool>& taken) {
    if (moment.heights.size() != scenery_.start.size() || moment.looks.size() != scenery_.start.size() ||
        moment.polyobjects.size() != scenery_.polyobjects.size())
        throw Error("the moment to be drawn is of another level");
    ++frame_;
    eye_ = eye;
    plan_.lens = lens_for(eye, size, style.shears);
    plan_.fresh.clear();
    plan_.refills.clear();
    plan_.swatches.clear();
    plan_.strokes.clear();
    std::swap(plan_.indices, old_indices_);
    plan_.indices.clear();
    for (std::vector<Drawn>& each : drawn_) each.clear();

    const Dresser dresser(scenery_, eye, moment, style, taken);
    for (const Culler::Seen seen : culler_.cull(scenery_, eye, plan_.lens.half_field, moment)) {
        if (const Worn* worn = dress(scenery_.clumps[seen.clump].facet, dresser))
            drawn_[number(worn->attire.coat)].push_back({seen, worn->attire.swatch, worn->first_vertex});
    }
    order(style.is_filtered);
    for (const Coat coat : {Coat::opaque, Coat::sky, Coat::masked, Coat::blended}) add_strokes(coat, style.is_filtered);
    plan_.has_new_indices = plan_.indices != old_indices_;
    return plan_;
}

std::vector<std::uint16_t> SceneryPainter::texels_of(SwatchId swatch) {
    if (!scenery_.skins) return {};
    const render::Skin& skin = scenery_.skins->of(scenery_.swatches[swatch].texture);
    std::vector<std::uint16_t> texels(skin.texels.size());
    for (std::size_t at = 0; at < texels.size(); ++at)
        texels[at] = static_cast<std::uint16_t>(skin.texels[at] + (skin.covered[at] != 0 ? 0 : 256));
    return texels;
}

}  // namespace cleave::detail::inline viewer
