// What R_InitSprites stops on.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_set>

#include "art/lumps/sprite_name.hpp"
#include "check/file/art_faults.hpp"
#include "game/dehacked/patched_tables.hpp"

namespace cleave::detail::inline check {
namespace {

enum class SpriteRule : std::uint8_t { original, boom, zdoom };

struct SpriteLump {
    LumpName name;
    bool is_iwads = false;
};

// The lumps of one frame. Rotations 1 to 8 have the low bits, and the ports' 9 to G the high ones.
struct FrameLumps {
    unsigned rotations = 0;
    bool turns = false, has_iwad_lump = false;
    const char* clash = nullptr;
    LumpName lump;
};
constexpr unsigned eight_rotations = 0xFF;

// An engine looks only at the sprites that its frames name.
std::unordered_set<std::uint64_t> engine_sprites(const FileContext& context, SpriteRule rule) {
    std::unordered_set<std::uint64_t> names;
    if (!is_either_doom(context.game)) {
        for (const LoadOrder::Entry* last : context.files().all_in(Namespace::sprites)) {
            if (context.files().find_all(last->name(), Namespace::sprites).front().file == 0)
                names.insert(sprite_of(last->name()).key());
        }
        return names;
    }
    const PatchedTables tables = read_patched_tables(context.files());
    const bool is_original = rule == SpriteRule::original;
    for (std::int32_t index = 0; is_original ? index < blank_sprite : !stock_sprite_name(index).empty(); ++index)
        names.insert(LumpName(tables.sprite_name(index)).key());
    for (const auto& [index, name] : tables.sprites) {
        if (!is_original) names.insert(LumpName(name).key());
    }
    return names;
}

// Nothing if the engine has no such frame or rotation.
std::optional<unsigned> rotation_bits(FrameAndRotation view, SpriteRule rule) {
    const bool is_original = rule == SpriteRule::original;
    const std::size_t place = std::string_view(is_original ? "012345678" : "0123456789ABCDEFG").find(view.rotation);
    if (view.frame < 'A' || view.frame > (rule == SpriteRule::boom ? '^' : ']') || place == std::string_view::npos)
        return std::nullopt;
    return place == 0 ? eight_rotations : 1U << (place - 1);
}

// In the original no two lumps may show one rotation. In the ports, the first to be added has it.
void add_view(FrameLumps& frame, unsigned bits, SpriteRule rule) {
    const bool turns = bits != eight_rotations;
    if (rule == SpriteRule::original && (frame.rotations & bits) != 0)
        frame.clash = frame.turns == turns ? "has two lumps for one rotation" : "has both rotations and a lump for all";
    if ((bits & ~frame.rotations) != 0) frame.turns = turns;
    frame.rotations |= bits;
}

std::string fault_of_frame(const FrameLumps& frame) {
    if (frame.clash != nullptr) return frame.clash;
    const unsigned absent = ~(frame.rotations | frame.rotations >> 8U) & eight_rotations;
    if (absent == 0) return "";
    std::string text = std::has_single_bit(absent) ? "lacks rotation " : "lacks rotations ";
    for (unsigned rotation = 0; rotation < 8; ++rotation) {
        if ((absent >> rotation & 1U) != 0) text += fmt::format("{}{}", is_digit(text.back()) ? " " : "", rotation + 1);
    }
    return text;
}

// `lumps` are those of one sprite, in load order.
void check_sprite(std::span<const SpriteLump> lumps, SpriteRule rule, bool is_used, ArtFaults& faults) {
    std::map<char, FrameLumps> frames;
    for (std::size_t index = lumps.size(); index-- > 0;) {
        const SpriteLump& lump = lumps[index];
        for (const FrameAndRotation view : views_of_sprite(lump.name)) {
            const std::optional<unsigned> bits = rotation_bits(view, rule);
            if (!bits) {
                if (rule != SpriteRule::zdoom)
                    faults.push_back(
                        {ArtFault::Kind::sprite, lump.name.text() + " names no frame and rotation", lump.name});
                break;
            }
            FrameLumps& frame = frames.try_emplace(view.frame, FrameLumps{.lump = lump.name}).first->second;
            frame.has_iwad_lump = frame.has_iwad_lump || lump.is_iwads;
            add_view(frame, *bits, rule);
        }
    }
    const std::string sprite = sprite_of(lumps.front().name).text();
    char next = 'A';
    for (const auto& [letter, frame] : frames) {
        if (rule == SpriteRule::original && letter != next)
            faults.push_back({ArtFault::Kind::sprite,
                              fmt::format("{} has frame {} but no frame {}", sprite, letter, next), frame.lump});
        next = static_cast<char>(letter + 1);
        if (const std::string fault = fault_of_frame(frame); !fault.empty())
            faults.push_back({ArtFault::Kind::sprite, fmt::format("{} frame {} {}", sprite, letter, fault), frame.lump,
                              is_used, frame.has_iwad_lump});
    }
}

void check_sprites(const FileContext& context, std::span<const SpriteLump> lumps, SpriteRule rule,
                   const std::unordered_set<std::uint64_t>& used, ArtFaults& faults) {
    std::map<std::uint64_t, std::vector<SpriteLump>> by_sprite;
    for (const SpriteLump& lump : lumps) by_sprite[sprite_of(lump.name).key()].push_back(lump);
    // A script may name any sprite.
    const bool has_scripts = rule == SpriteRule::zdoom && (context.files().find("DECORATE") != nullptr ||
                                                           context.files().find("ZSCRIPT") != nullptr);
    for (const auto& [sprite, own] : by_sprite) {
        if ((used.contains(sprite) || has_scripts) && !std::ranges::all_of(own, &SpriteLump::is_iwads))
            check_sprite(own, rule, used.contains(sprite), faults);
    }
}

}  // namespace

void find_sprite_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    const SpriteRule rule = lumps.loading() == Loading::boom ? SpriteRule::boom : SpriteRule::original;
    const std::unordered_set<std::uint64_t> used = engine_sprites(context, rule);
    std::vector<SpriteLump> sprites;
    for (const LoadOrder::Entry& lump : lumps.sprites()) {
        if (!used.contains(sprite_of(lump.name()).key())) continue;
        // With -file the range may take in the IWAD's other lumps, and that is the PWAD's doing.
        const bool is_iwads = context.is_iwad(lump.file) && lumps.loading() != Loading::file;
        sprites.push_back({lump.name(), is_iwads});
        const std::string_view kind = is_iwads || lumps.sprite(lump.name()) != &lump ? "" : image_file_kind(lump);
        if (!kind.empty())
            faults.push_back(
                {ArtFault::Kind::foreign_picture, fmt::format("{} ({})", lump.name().text(), kind), lump.name()});
    }
    check_sprites(context, sprites, rule, used, faults);
}

void find_zdoom_sprite_faults(const FileContext& context, ArtFaults& faults) {
    std::vector<SpriteLump> sprites;
    for (const std::string& name : context.art.sprite_names()) {
        const LoadOrder::Entry* lump = context.files().find(LumpName(name), Namespace::sprites);
        sprites.push_back({LumpName(name), lump != nullptr && context.is_iwad(lump->file)});
    }
    check_sprites(context, sprites, SpriteRule::zdoom, engine_sprites(context, SpriteRule::zdoom), faults);
}

}  // namespace cleave::detail::inline check
