#include "geom/stroke_font.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cleave::detail::inline geom {
namespace {

// A glyph is drawn on a grid 4 wide and 8 high. Each pair of digits is a point, and a space lifts the pen.
constexpr std::int64_t grid_width = 4, grid_height = 8, advance = 6;

struct Glyph {
    char letter;
    std::string_view strokes;
};

constexpr auto glyphs = std::to_array<Glyph>({
    {'?', "07183847462423 2120"},
    {' ', ""},
    {'0', "103041473818070110 1236"},
    {'1', "162820 1030"},
    {'2', "07183847450040"},
    {'3', "07183847453414 344341301001"},
    {'4', "30380242"},
    {'5', "480805354441301001"},
    {'6', "38280501103041443505"},
    {'7', "084810"},
    {'8', "14050718384745341403011030414334"},
    {'9', "10204347381807041343"},
    {'A', "002840 1434"},
    {'B', "0434454738080030414334"},
    {'C', "4738180701103041"},
    {'D', "00082846422000"},
    {'E', "48080040 0434"},
    {'F', "480800 0434"},
    {'G', "47381807011030414424"},
    {'H', "0008 4048 0444"},
    {'I', "1838 2820 1030"},
    {'J', "484130100102"},
    {'K', "0008 480440"},
    {'L', "080040"},
    {'M', "0008244840"},
    {'N', "00084048"},
    {'O', "103041473818070110"},
    {'P', "00083847453404"},
    {'Q', "103041473818070110 2240"},
    {'R', "00083847453404 2440"},
    {'S', "473818070514344341301001"},
    {'T', "0848 2820"},
    {'U', "080110304148"},
    {'V', "082048"},
    {'W', "0810253048"},
    {'X', "0048 0840"},
    {'Y', "082448 2420"},
    {'Z', "08480040"},
    {'.', "2021"},
    {',', "2210"},
    {':', "2122 2526"},
    {';', "2210 2526"},
    {'"', "1816 3836"},
    {'!', "2823 2120"},
    {'\'', "2826"},
    {'-', "1434"},
    {'_', "0040"},
    {'+', "0444 2226"},
    {'=', "0343 0545"},
    {'/', "0048"},
    {'(', "38262230"},
    {')', "18262210"},
    {'#', "1117 3137 0343 0545"},
    {'%', "0048 0818160608 3242403032"},
    {'^', "2028 052845"},
});

std::string_view strokes_of(char letter) {
    const auto found = std::ranges::find(glyphs, upper_case(letter), &Glyph::letter);
    return (found == glyphs.end() ? glyphs.front() : *found).strokes;
}

Fixed scaled(std::int64_t steps, Fixed height) {
    return static_cast<Fixed>(steps * height / grid_height);
}

}  // namespace

Fixed text_width(std::string_view text, Fixed height) {
    return text.empty() ? 0 : scaled((std::ssize(text) - 1) * advance + grid_width, height);
}

std::vector<std::vector<FixedPoint>> text_strokes(std::string_view text, FixedPoint start, Fixed height) {
    std::vector<std::vector<FixedPoint>> paths;
    std::int64_t left = 0;
    for (const char letter : text) {
        const std::string_view code = strokes_of(letter);
        for (std::size_t at = 0; at < code.size(); at += 2) {
            if (at == 0 || code[at] == ' ') paths.emplace_back();
            if (code[at] == ' ') ++at;
            paths.back().push_back(
                {start.x + scaled(left + code[at] - '0', height), start.y + scaled(code[at + 1] - '0', height)});
        }
        left += advance;
    }
    return paths;
}

}  // namespace cleave::detail::inline geom
