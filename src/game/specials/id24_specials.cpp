#include "game/specials/id24_specials.hpp"

#include <array>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game::id24 {
namespace {

constexpr std::int32_t first_alignment = 2048, last_alignment = 2056;
constexpr std::int32_t first_music = 2057, last_music = 2068;
constexpr std::int32_t first_exit = 2069, first_secret_exit = 2072, last_exit = 2074;
constexpr std::int32_t static_tint = 2075, first_tint = 2076, last_tint = 2081;
constexpr std::int32_t first_scroller = 2082, first_tagged_scroller = 2084, last_scroller = 2086;
constexpr std::int32_t first_resetting_music = 2087, last_resetting_music = 2098;

// `place` counts W1, WR, S1, SR, G1 and GR, round and round.
LineSpecial with_trigger(LineSpecial meaning, std::int32_t place) {
    using enum LineFlag;
    const LineFlag how = std::array{player_crosses, player_uses, shot_hits}[static_cast<std::size_t>(place / 2 % 3)];
    meaning.trigger = mask(how) | (place % 2 == 1 ? mask(repeats) : 0);
    meaning.is_switch = how != player_crosses;
    return meaning;
}

}  // namespace

std::optional<LineSpecial> meaning_of(std::int32_t special, std::int32_t tag) {
    if (special < first_alignment || special > last_resetting_music) return std::nullopt;
    const auto of_kind = [&](Effect effect, TargetKind target) {
        return LineSpecial{
            .effect = effect, .engine = Engine::id24, .target = target, .tag = target == TargetKind::nothing ? 0 : tag};
    };
    if (special <= last_alignment || special == static_tint) return of_kind(Effect::setup, TargetKind::sectors);
    if (special <= last_music) return with_trigger(of_kind(Effect::other, TargetKind::nothing), special - first_music);
    if (special <= last_exit) {
        const Effect effect = special < first_secret_exit ? Effect::exit : Effect::secret_exit;
        return with_trigger(of_kind(effect, TargetKind::nothing), 2 * (special - first_exit));  // none repeats
    }
    if (special <= last_tint) return with_trigger(of_kind(Effect::other, TargetKind::sectors), special - first_tint);
    if (special <= last_scroller)
        return of_kind(Effect::setup, special < first_tagged_scroller ? TargetKind::nothing : TargetKind::lines);
    return with_trigger(of_kind(Effect::other, TargetKind::nothing), special - first_resetting_music);
}

std::optional<std::int32_t> nearest_older_special(std::int32_t special) {
    using namespace doom_line;
    constexpr std::array exits = {W1_Exit, S1_Exit, G1_Exit, W1_Exit_Secret, S1_Exit_Secret, G1_Exit_Secret};
    if (special >= first_exit && special <= last_exit) return exits[static_cast<std::size_t>(special - first_exit)];
    if (!scrolls_both_sides(special)) return std::nullopt;
    if (special >= first_tagged_scroller) return first_mbf21_scroller + special - first_tagged_scroller;
    return special == first_scroller ? Scroll_Left : Boom_Scroll_Right;
}

bool scrolls_both_sides(std::int32_t special) {
    return special >= first_scroller && special <= last_scroller;
}

bool names_lumps(std::int32_t special) {
    constexpr SpecialRange kinds[] = {
        {first_music, last_music}, {static_tint, last_tint}, {first_resetting_music, last_resetting_music}};
    return in_ranges(kinds, special);
}

// They offset, rotate or do both, each to the floor, the ceiling or both.
std::optional<FlatAlignment> flat_alignment(std::int32_t special) {
    if (special < first_alignment || special > last_alignment) return std::nullopt;
    const std::int32_t planes = (special - first_alignment) % 3, kind = (special - first_alignment) / 3;
    return FlatAlignment{.floor = planes != 1, .ceiling = planes != 0, .offsets = kind != 1, .rotates = kind != 0};
}

}  // namespace cleave::detail::inline game::id24
