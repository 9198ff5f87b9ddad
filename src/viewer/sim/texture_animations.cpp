#include "viewer/sim/texture_animations.hpp"

#include <algorithm>
#include <unordered_map>

#include "viewer/sim/animation_definitions.hpp"

namespace cleave::detail::inline viewer {
namespace {

TextureId frame_at(std::span<const TextureAnimations::Frame> frames, TextureId still, double tic) {
    if (frames.empty()) return still;
    const std::int64_t into = static_cast<std::int64_t>(std::max(tic, 0.0)) % frames.back().until;
    return std::ranges::upper_bound(frames, into, {}, &TextureAnimations::Frame::until)->picture;
}

}  // namespace

TextureAnimations::TextureAnimations(const Level& level, const Art& art) : names_(level.textures) {
    const AnimationDefinitions definitions = read_animations(art, level.definitions(), names_.rows);
    std::unordered_map<std::string, TextureId> ids;
    for (const TextureId id : names_.ids()) ids.try_emplace(names_[id], id);
    const auto id_of = [&](const std::string& name) {
        const auto [known, is_new] = ids.try_emplace(name, TextureId{names_.size()});
        if (is_new) names_.add(name);
        return known->second;
    };
    // A switch's other texture is itself a switch, and may be animated.
    while (entries_.size() < names_.size()) {
        const auto other = definitions.switches.find(names_[TextureId{entries_.size()}]);
        entries_.add({.switch_partner = other == definitions.switches.end() ? TextureId::none : id_of(other->second)});
    }

    std::size_t frames_left = max_animation_frames;
    const auto frames_of = [&](const auto& places, TextureId id) {
        std::vector<Frame> frames;
        const auto place = places.find(names_[id]);
        if (id == TextureId::none || place == places.end()) return frames;
        const std::vector<AnimationFrame>& cycle = definitions.cycles[place->second.cycle];
        if (cycle.size() > frames_left) return frames;
        frames_left -= cycle.size();
        for (std::size_t at = 0; at < cycle.size(); ++at) {
            const AnimationFrame& frame = cycle[(place->second.frame + at) % cycle.size()];
            frames.push_back({id_of(frame.name), frame.tics + (frames.empty() ? 0 : frames.back().until)});
        }
        return frames;
    };
    for (const TextureId id : entries_.ids()) {
        Entry& entry = entries_[id];
        entry.as_wall = frames_of(definitions.walls, id);
        entry.as_flat = frames_of(definitions.flats, id);
        // Ports allow a flat on a wall and the other way round, and it keeps its animation.
        if (entry.as_wall.empty() && !entry.as_flat.empty() && !art.has_wall(names_[id])) entry.as_wall = entry.as_flat;
        if (entry.as_flat.empty() && !entry.as_wall.empty() && !art.has_flat(names_[id])) entry.as_flat = entry.as_wall;
    }
    entries_.rows.resize(names_.size());
}

TextureId TextureAnimations::wall_at(TextureId wall, double tic) const {
    return frame_at(wall_frames(wall), wall, tic);
}

TextureId TextureAnimations::flat_at(TextureId flat, double tic) const {
    return frame_at(flat_frames(flat), flat, tic);
}

}  // namespace cleave::detail::inline viewer
