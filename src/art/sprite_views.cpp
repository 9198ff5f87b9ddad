#include "art/sprite_views.hpp"

#include <tuple>

namespace cleave::detail::inline art {

// A name is four letters and then one or two pairs of frame and rotation; the second pair's view is mirrored.
SpriteViews::SpriteViews(const Art& art) : art_(&art) {
    constexpr std::size_t letters = 4;
    constexpr std::size_t pair = 2;
    for (const LoadOrder::Entry* lump : art.files().all_in(Namespace::sprites)) {
        const std::string name = lump->name().text();
        if (name.size() >= letters + pair) offer(name.substr(0, letters + pair), {lump->name(), lump->file, false});
        if (name.size() == letters + 2 * pair) {
            offer(name.substr(0, letters) + name.substr(letters + pair), {lump->name(), lump->file, true});
        }
    }
}

void SpriteViews::offer(const std::string& view, const Source& source) {
    const auto [known, is_new] = sources_.try_emplace(LumpName(view).key(), source);
    const auto rank = [](const Source& of) { return std::tuple(of.file, !of.is_mirrored, of.name.key()); };
    if (!is_new && rank(source) > rank(known->second)) known->second = source;
}

bool SpriteViews::has(std::string_view frame) const {
    return sources_.contains(LumpName(std::string(frame) + '0').key()) ||
           sources_.contains(LumpName(std::string(frame) + '1').key());
}

std::optional<SpriteView> SpriteViews::find(std::string_view frame, int rotation) const {
    const auto source_of = [&](int side) -> const Source* {
        const auto found = sources_.find(LumpName(std::string(frame) + static_cast<char>('0' + side)).key());
        return found == sources_.end() ? nullptr : &found->second;
    };
    // Rotation 0 serves every side.
    const Source* source = source_of(rotation);
    if (const Source* any = source_of(0); any != nullptr && (source == nullptr || any->file > source->file))
        source = any;

    // With no lump, a TEXTURES definition may still have it.
    TexturePtr texture = art_->sprite(source != nullptr ? source->name.text() : std::string(frame) + '0');
    if (texture->is_placeholder()) return std::nullopt;
    return SpriteView{std::move(texture), source != nullptr && source->is_mirrored};
}

}  // namespace cleave::detail::inline art
