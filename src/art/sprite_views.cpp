#include "art/sprite_views.hpp"

#include "art/load/texture_lookup.hpp"

namespace cleave::detail::inline art {

SpriteViews::SpriteViews(const Art& art) : art_(&art), frames_(&art.lookup().sprite_frames()) {}

bool SpriteViews::has(std::string_view frame) const {
    return frames_->source_of(frame, from_the_front).has_value();
}

std::optional<SpriteView> SpriteViews::find(std::string_view frame, int rotation) const {
    const std::optional<SpriteFrames::Source> source = frames_->source_of(frame, rotation);
    // Asking for the one that is absent makes it count as missing.
    TexturePtr texture = art_->sprite(source ? frames_->name_of(*source) : std::string(frame) + '0');
    if (texture->is_placeholder()) return std::nullopt;
    return SpriteView{std::move(texture), source && source->is_mirrored};
}

}  // namespace cleave::detail::inline art
