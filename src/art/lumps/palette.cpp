#include "art/lumps/palette.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "archive/text_lump.hpp"
#include "image/png.hpp"

namespace cleave::detail::inline art {
namespace {

// Those that are not given are black.
std::optional<Palette> palette_of_levels(Bytes levels) {
    if (levels.size() < sizeof(Rgb)) return std::nullopt;
    const Records<Rgb> colours(levels);
    Palette palette;
    for (std::size_t index = 0; index < std::min(colours.size(), palette.size()); ++index)
        palette[index] = colours[index];
    return palette;
}

// After the signature come a version, the number of colours, and a line for each.
std::optional<Palette> palette_of_jasc(const std::string& text) {
    std::istringstream in(text);
    std::string line;
    std::size_t count = 0;
    in >> line >> line >> count;
    ByteBuffer levels;
    while (levels.size() < std::min(count, Palette().size()) * sizeof(Rgb)) {
        unsigned level = 0;
        if (!(in >> level) || level > 255) return std::nullopt;
        levels.push_back(static_cast<std::uint8_t>(level));
        if (levels.size() % sizeof(Rgb) == 0) std::getline(in, line);
    }
    return palette_of_levels(levels);
}

std::optional<Palette> palette_in(Bytes lump) {
    constexpr std::size_t longest_signature = 32, longest_text = 1 << 16;
    const auto text = [&](std::size_t size) { return decode_text(lump.first(std::min(lump.size(), size))); };
    if (is_png(lump)) return palette_of_levels(png_palette(lump));
    if (text(longest_signature).starts_with("JASC-PAL")) return palette_of_jasc(text(longest_text));
    return lump.size() >= sizeof(Palette) ? palette_of_levels(lump) : std::nullopt;
}

// How far the colormaps take a colour from where dimming would, in levels of a channel: the mean over all rows.
int lighting_error(const Colormaps& colormaps, const Palette& palette, std::size_t index) {
    int sum = 0;
    for (std::size_t row = 0; row < colormaps.size(); ++row) {
        const Rgb wanted = dimmed(palette[index], row), shown = palette[colormaps[row][index]];
        sum += std::max({std::abs(wanted.red - shown.red), std::abs(wanted.green - shown.green),
                         std::abs(wanted.blue - shown.blue)});
    }
    return sum / colormap_count;
}

// A palette that only retouches another keeps its ramps, and is meant to be lit as the engine does, by the old tables.
bool still_suits(const Colormaps& colormaps, const Palette& made_for, const Palette& palette) {
    constexpr int tolerance = 24;  // two or three steps of one of Doom's ramps
    for (std::size_t index = 0; index < palette.size(); ++index) {
        if (lighting_error(colormaps, palette, index) > lighting_error(colormaps, made_for, index) + tolerance)
            return false;
    }
    return true;
}

}  // namespace

std::optional<Palette> read_palette(const LoadOrder& files) {
    const LoadOrder::Entry* lump = files.find("PLAYPAL");
    return lump != nullptr ? palette_in(lump->bytes()) : std::nullopt;
}

std::optional<Colormaps> read_colormaps(const LoadOrder& files) {
    const LoadOrder::Entry* lump = files.find("COLORMAP");
    const std::optional<Palette> palette = read_palette(files);
    if (!palette || lump == nullptr || lump->bytes().size() < sizeof(Colormaps) || is_png(lump->bytes()))
        return std::nullopt;
    const Colormaps colormaps = Records<Colormaps>(lump->bytes())[0];
    const std::span<const LoadOrder::Entry> palettes = files.find_all("PLAYPAL");
    const auto later = std::ranges::upper_bound(palettes, lump->file, {}, &LoadOrder::Entry::file);
    if (later == palettes.begin() || later == palettes.end()) return colormaps;
    const std::optional<Palette> made_for = palette_in((later - 1)->bytes());
    return made_for && still_suits(colormaps, *made_for, *palette) ? std::optional(colormaps) : std::nullopt;
}

Rgb dimmed(Rgb colour, std::size_t row) {
    const auto dim = [&](std::uint8_t level) {
        return static_cast<std::uint8_t>(level * (colormap_count - row) / colormap_count);
    };
    return {dim(colour.red), dim(colour.green), dim(colour.blue)};
}

}  // namespace cleave::detail::inline art
