#include "art/lumps/translation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline art {
namespace {

Channels channels_of(Rgb colour) {
    return {1.0 * colour.red, 1.0 * colour.green, 1.0 * colour.blue};
}

// Rounded down, as the engine does, but not for the error of the arithmetic.
template <class Level>
Rgb colour_by_channel(Level level) {
    const auto byte = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(std::clamp(level(channel) + 1e-6, 0.0, 255.0));
    };
    return {byte(0), byte(1), byte(2)};
}

Rgb mix_of(const Channels& from, const Channels& to, double share) {
    return colour_by_channel([&](std::size_t at) { return from[at] + (to[at] - from[at]) * share; });
}

Rgb on_gradient(const Channels& from, const Channels& to, double grey) {
    return colour_by_channel([&](std::size_t at) {
        const double dark = std::clamp(from[at], 0.0, 2.0), light = std::clamp(to[at], 0.0, 2.0);
        return 255 * dark + grey * (light - dark);
    });
}

// A text as its punctuation, with an `n` for each number, and those numbers.
struct RangeShape {
    std::string marks;
    std::vector<double> numbers;
};

RangeShape shape_of_range(std::string_view text) {
    RangeShape shape;
    while (!(text = trimmed(text)).empty()) {
        const std::optional<Decimal> number = leading_decimal(text);
        const bool is_number = number && std::abs(number->value) < 1e6;
        shape.marks += is_number ? 'n' : text.front() == 'n' ? '?' : text.front();
        if (is_number) shape.numbers.push_back(number->value);
        text.remove_prefix(is_number ? number->length : 1);
    }
    return shape;
}

Rgb colour_in_range(const Palette& palette, const PaletteRange& range, std::size_t index) {
    const Channels own = channels_of(palette[index]);
    const double share = static_cast<double>(index - range.first) /
                         static_cast<double>(std::max<std::size_t>(range.last - range.first, 1));
    switch (range.kind) {
        case PaletteRange::Kind::indices:
            return palette[static_cast<std::size_t>(std::lround(std::lerp(range.from[0], range.to[0], share)))];
        case PaletteRange::Kind::colours:
            return mix_of(range.from, range.to, share);
        case PaletteRange::Kind::gradient:
            return on_gradient(range.from, range.to, (77 * own[0] + 143 * own[1] + 37 * own[2]) / 256);
        case PaletteRange::Kind::colourise:
            return mix_of({}, range.to, (0.299 * own[0] + 0.587 * own[1] + 0.114 * own[2]) / 255);
        case PaletteRange::Kind::tint:
            break;
    }
    return mix_of(own, range.to, range.from[0] / 100);
}

// Hexen's frozen monsters, from dark to light.
constexpr std::array<Rgb, 16> ice_ramp = {{{10, 8, 18},
                                           {15, 15, 26},
                                           {20, 16, 36},
                                           {30, 26, 46},
                                           {40, 36, 57},
                                           {50, 46, 67},
                                           {59, 57, 78},
                                           {69, 67, 88},
                                           {79, 77, 99},
                                           {89, 87, 109},
                                           {99, 97, 120},
                                           {109, 107, 130},
                                           {118, 118, 141},
                                           {128, 128, 151},
                                           {138, 138, 162},
                                           {148, 148, 172}}};

Rgb with_effect(const ColourEffect& effect, Rgb colour) {
    const Channels own = channels_of(colour);
    const double grey = std::floor((77 * own[0] + 143 * own[1] + 36 * own[2]) / 256);
    switch (effect.kind) {
        case ColourEffect::Kind::gradient:
            return on_gradient(effect.from, effect.to, grey);
        case ColourEffect::Kind::ice:
            return ice_ramp[static_cast<std::size_t>(grey) / 16];
        case ColourEffect::Kind::desaturate:
            return mix_of(own, {grey, grey, grey}, effect.amount);
        case ColourEffect::Kind::multiply:
            return colour_by_channel([&](std::size_t at) { return own[at] * effect.to[at] / 255; });
        case ColourEffect::Kind::mix:
            return mix_of(own, effect.to, effect.amount);
        case ColourEffect::Kind::none:
            break;
    }
    return colour;
}

constexpr std::array<std::pair<std::string_view, Rgb>, 30> x11_colours = {{
    {"BEIGE", {245, 245, 220}},     {"BLACK", {0, 0, 0}},           {"BLUE", {0, 0, 255}},
    {"BROWN", {165, 42, 42}},       {"CYAN", {0, 255, 255}},        {"DARKBLUE", {0, 0, 139}},
    {"DARKGRAY", {169, 169, 169}},  {"DARKGREEN", {0, 100, 0}},     {"DARKORANGE", {255, 140, 0}},
    {"DARKRED", {139, 0, 0}},       {"GOLD", {255, 215, 0}},        {"GRAY", {190, 190, 190}},
    {"GREEN", {0, 255, 0}},         {"GREY", {190, 190, 190}},      {"KHAKI", {240, 230, 140}},
    {"LIGHTBLUE", {173, 216, 230}}, {"LIGHTGRAY", {211, 211, 211}}, {"LIGHTGREY", {211, 211, 211}},
    {"MAGENTA", {255, 0, 255}},     {"MAROON", {176, 48, 96}},      {"NAVY", {0, 0, 128}},
    {"ORANGE", {255, 165, 0}},      {"PINK", {255, 192, 203}},      {"PURPLE", {160, 32, 240}},
    {"RED", {255, 0, 0}},           {"TAN", {210, 180, 140}},       {"TURQUOISE", {64, 224, 208}},
    {"VIOLET", {238, 130, 238}},    {"WHITE", {255, 255, 255}},     {"YELLOW", {255, 255, 0}},
}};

// One digit stands for itself twice, and those after two do not count.
std::optional<double> hex_level(std::string_view text) {
    const std::string_view digits = text.substr(0, 2);
    unsigned level = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), level, 16);
    if (failure != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return digits.size() == 1 ? level * 0x11 : level;
}

std::vector<std::string_view> hex_channels(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    if (digits.find(' ') == std::string_view::npos && (digits.size() == 3 || digits.size() == 6)) {
        const std::size_t each = digits.size() / 3;
        return {digits.substr(0, each), digits.substr(each, each), digits.substr(2 * each)};
    }
    std::vector<std::string_view> parts = split_list(text, ' ');
    std::erase(parts, "");
    return parts;
}

}  // namespace

std::optional<PaletteRange> parse_palette_range(std::string_view text) {
    using enum PaletteRange::Kind;
    const RangeShape shape = shape_of_range(text);
    const std::vector<double>& numbers = shape.numbers;
    const auto is_index = [&](std::size_t at) { return numbers[at] >= 0 && numbers[at] <= 255; };
    const auto three = [&](std::size_t at) { return Channels{numbers[at], numbers[at + 1], numbers[at + 2]}; };
    if (!shape.marks.starts_with("n:n=") || !is_index(0) || !is_index(1)) return std::nullopt;
    const auto range_of = [&](PaletteRange::Kind kind, const Channels& from, const Channels& to) {
        const auto first = static_cast<std::size_t>(numbers[0]), last = static_cast<std::size_t>(numbers[1]);
        return first <= last ? PaletteRange{kind, first, last, from, to} : PaletteRange{kind, last, first, to, from};
    };
    // What follows a whole range is ignored.
    const std::string_view form = std::string_view{shape.marks}.substr(4);
    if (form.starts_with("n:n") && is_index(2) && is_index(3)) return range_of(indices, {numbers[2]}, {numbers[3]});
    if (form.starts_with("[n,n,n]:[n,n,n]")) return range_of(colours, three(2), three(5));
    if (form.starts_with("%[n,n,n]:[n,n,n]")) return range_of(gradient, three(2), three(5));
    if (numbers[0] > numbers[1]) return std::nullopt;
    if (form.starts_with("#[n,n,n]")) return range_of(colourise, {}, three(2));
    if (form.starts_with("@n[n,n,n]")) return range_of(tint, {numbers[2]}, three(3));
    return std::nullopt;
}

Palette translated(const Palette& palette, std::span<const PaletteRange> ranges) {
    Palette result = palette;
    for (const PaletteRange& range : ranges) {
        // GZDoom stops one short with these two.
        const bool omits_last = range.kind == PaletteRange::Kind::colourise || range.kind == PaletteRange::Kind::tint;
        for (std::size_t index = range.first; index < range.last + (omits_last ? 0 : 1); ++index)
            result[index] = colour_in_range(palette, range, index);
    }
    return result;
}

Rgba ColourEffect::of(Rgba colour) const {
    const Rgb changed = with_effect(*this, {colour.red, colour.green, colour.blue});
    return {changed.red, changed.green, changed.blue, colour.alpha};
}

std::optional<ColourEffect> named_translation(std::string_view name) {
    constexpr ColourEffect::Kind gradient = ColourEffect::Kind::gradient;
    if (name == "INVERSE") return ColourEffect{gradient, {1, 1, 1}, {}};
    if (name == "GOLD") return ColourEffect{gradient, {}, {1.5, 0.75, 0}};
    if (name == "RED") return ColourEffect{gradient, {}, {1.5, 0, 0}};
    if (name == "GREEN") return ColourEffect{gradient, {}, {1.25, 1.5, 1}};
    if (name == "BLUE") return ColourEffect{gradient, {}, {0, 0, 1.5}};
    if (name == "ICE") return ColourEffect{ColourEffect::Kind::ice};
    return std::nullopt;
}

std::optional<Channels> parse_blend_colour(std::string_view text) {
    std::string name(text);
    std::erase(name, ' ');
    for (const auto& [known, colour] : x11_colours) {
        if (name == known) return channels_of(colour);
    }
    const std::vector<std::string_view> parts = hex_channels(text);
    Channels colour{};
    if (parts.size() != colour.size()) return std::nullopt;
    for (std::size_t at = 0; at < colour.size(); ++at) {
        const std::optional<double> level = hex_level(parts[at]);
        if (!level) return std::nullopt;
        colour[at] = *level;
    }
    return colour;
}

}  // namespace cleave::detail::inline art
