#include "game/dehacked/patched_things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace cleave::detail::inline game {
namespace {

// The engine deals with these before it looks at its table.
constexpr std::array<std::int32_t, 5> start_numbers = {first_player_start, 2, 3, 4, deathmatch_start};

// What the tables alone say of a thing.
struct ThingFacts {
    ThingCategory category{};
    std::int32_t radius = 0, height = 0;
    std::string sprite;
    std::uint32_t traits = 0;
    float scale = 1;
    std::int32_t gives = 0;  // the number of the stock pickup that it acts as
    bool operator==(const ThingFacts&) const = default;
};

std::uint32_t bits_with_style(const PatchedThing& thing) {
    using namespace thing_bits;
    if (thing.style == PatchedThing::Style::by_bits) return thing.bits;
    constexpr std::array<std::uint32_t, 5> by_style = {0, 0, unseen, shadow, translucent};
    return (thing.bits & ~(shadow | translucent)) | by_style[static_cast<std::size_t>(thing.style)];
}

// The engine tells pickups apart by the index of their sprite.
std::int32_t stock_pickup_with(std::int32_t sprite) {
    for (const PatchThing& thing : stock_things()) {
        if ((thing.bits & thing_bits::pickup) != 0 && stock_frame(thing.first_frame).sprite == sprite)
            return thing.number;
    }
    return 0;
}

ThingCategory category_of_patched(const PatchedThing& thing, const ThingFacts& facts, const ThingTypes& stock) {
    const auto has = [&](std::uint32_t bit) { return (thing.bits & bit) != 0; };
    if (has(thing_bits::counts_as_kill) || (has(thing_bits::shootable) && thing.moves))
        return has(thing_bits::friendly) ? ThingCategory::character : ThingCategory::monster;
    if (has(thing_bits::pickup)) {
        const ThingType* given = stock.find(facts.gives);
        return given != nullptr ? given->category : ThingCategory::power_up;
    }
    return facts.sprite.empty() && !has(thing_bits::solid) ? ThingCategory::marker : ThingCategory::decoration;
}

ThingFacts facts_of_patched(const PatchedThing& thing, const PatchedTables& tables, const ThingTypes& stock) {
    const std::uint32_t bits = bits_with_style(thing);
    const auto has = [&](std::uint32_t bit) { return (bits & bit) != 0; };
    ThingFacts facts{.radius = thing.radius, .height = thing.height, .scale = thing.scale};
    if (const std::optional<PatchFrame> frame = tables.first_shown_frame(thing.first_frame)) {
        if (has(thing_bits::pickup)) facts.gives = stock_pickup_with(frame->sprite);
        if (!has(thing_bits::unseen)) {
            facts.sprite = tables.sprite_name(frame->sprite);
            facts.sprite += static_cast<char>('A' + frame->subnumber % PatchFrame::bright);
            if ((frame->subnumber & PatchFrame::bright) != 0) facts.traits |= thing_traits::bright;
        }
    }
    facts.category = category_of_patched(thing, facts, stock);
    if (has(thing_bits::solid) && !has(thing_bits::no_blockmap | thing_bits::no_clip))
        facts.traits |= thing_traits::solid;
    if (facts.category == ThingCategory::monster && !(thing.moves && thing.speed != 0))
        facts.traits |= thing_traits::stationary;
    if (facts.category == ThingCategory::monster && has(thing_bits::floats | thing_bits::drop_off))
        facts.traits |= thing_traits::takes_any_step;
    if (has(thing_bits::shootable) && thing.moves && !has(thing_bits::counts_as_kill))
        facts.traits |= thing_traits::not_counted;
    if (has(thing_bits::hanging)) facts.traits |= thing_traits::hanging;
    if (has(thing_bits::shadow)) facts.traits |= thing_traits::fuzzy;
    if (has(thing_bits::translucent)) facts.traits |= thing_traits::translucent;
    if (has(thing_bits::shootable) && facts.category == ThingCategory::decoration)
        facts.traits |= thing_traits::destructible;
    return facts;
}

// Editors differ in case, spaces and punctuation.
bool is_same_thing_name(std::string_view a, std::string_view b) {
    const auto letters = [](std::string_view name) {
        std::string text = upper_case(name);
        std::erase_if(text,
                      [](char letter) { return letter > 0 && !is_digit(letter) && (letter < 'A' || letter > 'Z'); });
        return text;
    };
    return letters(a) == letters(b);
}

// One row of the table, before and after.
class ThingChange {
public:
    ThingChange(std::int32_t index, const PatchedTables& tables, const ThingTypes& stock)
        : old_(unpatched_thing(index)),
          new_(tables.things.contains(index) ? tables.things.at(index) : old_),
          old_type_(old_.number > 0 ? stock.find(old_.number) : nullptr),
          before_(facts_of_patched(old_, PatchedTables(), stock)),
          after_(facts_of_patched(new_, tables, stock)),
          given_type_(stock.find(after_.gives)) {}

    [[nodiscard]] std::int32_t old_number() const { return old_.number; }
    [[nodiscard]] std::int32_t number() const { return new_.number; }
    [[nodiscard]] bool is_renumbered() const { return old_.number != new_.number; }
    [[nodiscard]] std::int32_t gives() const { return after_.gives; }

    [[nodiscard]] bool can_be_placed() const {
        return number() != -1 && number() != 0 && std::ranges::find(start_numbers, number()) == start_numbers.end();
    }

    void define_in(ThingTypes& things) const {
        if (!is_renumbered() && before_ == after_ && given_name().empty() && !is_faster()) return;
        ThingType type = old_type_ != nullptr ? changed_type(*old_type_) : new_type();
        type.number = number();
        if (is_faster()) type.speed = new_.speed.value_or(0);
        // The stock name would mislead for a thing of another kind.
        const bool keeps_name = old_type_ != nullptr ? type.category == old_type_->category : before_ == after_;
        const std::string fallback = fmt::format("thing {}", number());
        if (!keeps_name || type.name.empty()) type.name = fallback;
        if (after_.gives != before_.gives && given_type_ != nullptr) type.name = given_type_->name;
        if (!given_name().empty()) type.name = given_name();
        things.define(type);
    }

    // A start is as large as the player.
    void resize_starts(ThingTypes& things) const {
        if (before_.radius == after_.radius && before_.height == after_.height) return;
        for (const std::int32_t start : start_numbers) {
            const ThingType* found = things.find(start);
            if (found == nullptr) continue;
            ThingType type = *found;
            type.number = start;
            type.radius = after_.radius;
            type.height = after_.height;
            things.define(type);
        }
    }

private:
    [[nodiscard]] bool is_faster() const {
        return after_.category == ThingCategory::monster &&
               new_.speed > (old_type_ != nullptr ? *old_type_ : ThingType{}).speed;
    }

    // Every heading has a name, which is the editor's own unless the author changed it.
    [[nodiscard]] std::string_view given_name() const {
        if (!new_.tag.empty()) return new_.tag;
        if (new_.heading.empty() || is_same_thing_name(new_.heading, old_.name)) return {};
        if (old_type_ != nullptr && is_same_thing_name(new_.heading, old_type_->name)) return {};
        return new_.heading;
    }

    [[nodiscard]] ThingType new_type() const {
        return {.name = old_.name,
                .category = after_.category,
                .radius = after_.radius,
                .height = after_.height,
                .sprite = after_.sprite,
                .traits = after_.traits,
                .scale_x = after_.scale,
                .scale_y = after_.scale};
    }

    // The game's own type says more than the tables can, so it stands wherever they are unchanged.
    [[nodiscard]] ThingType changed_type(ThingType type) const {
        // A teleport looks for this very thing, whatever its bits.
        const bool is_destination = type.category == ThingCategory::destination;
        if (after_.category != before_.category && !is_destination) type.category = after_.category;
        if (after_.radius != before_.radius) type.radius = after_.radius;
        if (after_.height != before_.height) type.height = after_.height;
        if (after_.scale != before_.scale) type.scale_x = type.scale_y = after_.scale;
        if (after_.sprite != before_.sprite) {
            type.sprite = after_.sprite;
            type.traits &= ~thing_traits::doom2_only;
        }
        const std::uint32_t changed = before_.traits ^ after_.traits;
        type.traits = (type.traits & ~changed & ~thing_traits::obsolete) | (after_.traits & changed);
        if ((new_.bits & thing_bits::counts_as_kill) != 0) type.traits &= ~thing_traits::not_counted;
        return type;
    }

    PatchedThing old_, new_;
    const ThingType* old_type_;
    ThingFacts before_, after_;
    const ThingType* given_type_;  // the stock pickup that it now acts as
};

using ChangeByNumber = std::map<std::int32_t, ThingChange>;

// Of two things with one number, the original engine takes the first and the ports take the last. The author means the
// one that was given it.
void claim_number(ChangeByNumber& placed, const ThingChange& change) {
    if (!change.can_be_placed()) return;
    const auto [holder, is_first] = placed.try_emplace(change.number(), change);
    if (!is_first && change.is_renumbered()) holder->second = change;
}

void follow_moved_keys(const ChangeByNumber& placed, Locks& locks) {
    for (std::int32_t& key : locks.key_things) {
        if (const auto own = placed.find(key); own != placed.end() && own->second.gives() == key) continue;
        const auto other = std::ranges::find(placed, key, [](const auto& each) { return each.second.gives(); });
        key = other != placed.end() ? other->first : 0;
    }
}

}  // namespace

void apply_dehacked(const PatchedTables& tables, ThingTypes& things, Locks& locks) {
    if (tables.is_stock()) return;
    const ThingTypes stock = things;
    const auto stock_count = static_cast<std::int32_t>(stock_things().size());
    ChangeByNumber placed;
    for (std::int32_t index = 1; index <= stock_count; ++index) {
        const ThingChange change(index, tables, stock);
        if (index == player_index) change.resize_starts(things);
        if (change.is_renumbered() && change.old_number() > 0) things.undefine(change.old_number());
        claim_number(placed, change);
    }
    for (auto added = tables.things.upper_bound(stock_count); added != tables.things.end(); ++added)
        claim_number(placed, ThingChange(added->first, tables, stock));
    for (const auto& [number, change] : placed) change.define_in(things);
    follow_moved_keys(placed, locks);
}

}  // namespace cleave::detail::inline game
