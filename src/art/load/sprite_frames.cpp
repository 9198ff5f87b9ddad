#include "art/load/sprite_frames.hpp"

#include "archive/wad.hpp"

namespace cleave::detail::inline art {
namespace {

constexpr std::size_t sprite_letters = 4;

// 1 to 8 are the even sides, and 9 to G lie between them.
std::optional<std::size_t> side_of_rotation(char rotation) {
    const std::size_t side = std::string_view("192A3B4C5D6E7F8G").find(rotation);
    return side != std::string_view::npos ? std::optional(side) : std::nullopt;
}

}  // namespace

// A name is four letters and then one or two pairs of frame and rotation; the second pair's view is mirrored.
SpriteFrames::SpriteFrames(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t sprite = names_.size(); sprite-- > 0;) {
        if (offer(sprite, sprite_letters)) offer(sprite, sprite_letters + 2);
    }
}

// As in GZDoom, the last sprite to be loaded has the first choice of sides, and the last to get one says whether the
// frame turns.
bool SpriteFrames::offer(std::size_t sprite, std::size_t pair_at) {
    const std::string& name = names_[sprite];
    if (name.size() < pair_at + 2) return false;
    const char letter = name[pair_at], rotation = name[pair_at + 1];
    const std::optional<std::size_t> side = side_of_rotation(rotation);
    if (letter < 'A' || letter > ']' || (!side && rotation != '0')) return false;
    Frame& frame = frames_[LumpName(name.substr(0, sprite_letters) + letter).key()];
    const auto take = [&](std::size_t at) {
        if (frame.sides[at]) return;
        frame.sides[at] = Source{static_cast<std::uint32_t>(sprite), pair_at != sprite_letters};
        frame.turns = side.has_value();
    };
    if (side) take(*side);
    for (std::size_t at = 0; !side && at < frame.sides.size(); at += 2) take(at);
    return true;
}

std::optional<SpriteFrames::Source> SpriteFrames::source_of(std::string_view frame, int rotation) const {
    const auto found = frames_.find(LumpName(frame).key());
    if (found == frames_.end()) return std::nullopt;
    const Frame& views = found->second;
    const std::size_t side = views.turns ? 2 * static_cast<std::size_t>(rotation - 1) % views.sides.size() : 0;
    return views.sides[side] ? views.sides[side] : views.sides[side + 1];
}

}  // namespace cleave::detail::inline art
