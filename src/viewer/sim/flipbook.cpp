#include "viewer/sim/flipbook.hpp"

#include <algorithm>
#include <unordered_map>

#include "viewer/sim/animations.hpp"

namespace cleave::detail::inline viewer {
namespace {

TextureId page_at(std::span<const Flipbook::Page> pages, TextureId still, double tic) {
    if (pages.empty()) return still;
    const std::int64_t into = static_cast<std::int64_t>(std::max(tic, 0.0)) % pages.back().until;
    return std::ranges::upper_bound(pages, into, {}, &Flipbook::Page::until)->picture;
}

}  // namespace

Flipbook::Flipbook(const Level& level, const Art& art) : names_(level.textures) {
    const Animations animations = read_animations(art, level.definitions(), names_.rows);
    std::unordered_map<std::string, TextureId> ids;
    for (const TextureId id : names_.ids()) ids.try_emplace(names_[id], id);
    const auto id_of = [&](const std::string& name) {
        const auto [known, is_new] = ids.try_emplace(name, TextureId{names_.size()});
        if (is_new) names_.add(name);
        return known->second;
    };
    // The other face of a switch is itself a switch, and may be animated.
    while (entries_.size() < names_.size()) {
        const auto other = animations.switches.find(names_[TextureId{entries_.size()}]);
        entries_.add({.flipped = other == animations.switches.end() ? TextureId::none : id_of(other->second)});
    }

    std::size_t pages_left = most_animation_frames;
    const auto pages_of = [&](const auto& places, TextureId id) {
        std::vector<Page> pages;
        const auto place = places.find(names_[id]);
        if (id == TextureId::none || place == places.end()) return pages;
        const std::vector<AnimationFrame>& cycle = animations.cycles[place->second.cycle];
        if (cycle.size() > pages_left) return pages;
        pages_left -= cycle.size();
        for (std::size_t at = 0; at < cycle.size(); ++at) {
            const AnimationFrame& frame = cycle[(place->second.frame + at) % cycle.size()];
            pages.push_back({id_of(frame.name), frame.tics + (pages.empty() ? 0 : pages.back().until)});
        }
        return pages;
    };
    for (const TextureId id : entries_.ids()) {
        Entry& entry = entries_[id];
        entry.as_wall = pages_of(animations.walls, id);
        entry.as_flat = pages_of(animations.flats, id);
        // Ports let a flat hang on a wall and the other way round, and it keeps its animation.
        if (entry.as_wall.empty() && !entry.as_flat.empty() && !art.has_wall(names_[id])) entry.as_wall = entry.as_flat;
        if (entry.as_flat.empty() && !entry.as_wall.empty() && !art.has_flat(names_[id])) entry.as_flat = entry.as_wall;
    }
    entries_.rows.resize(names_.size());
}

TextureId Flipbook::wall_at(TextureId wall, double tic) const {
    return page_at(wall_pages(wall), wall, tic);
}

TextureId Flipbook::flat_at(TextureId flat, double tic) const {
    return page_at(flat_pages(flat), flat, tic);
}

}  // namespace cleave::detail::inline viewer
