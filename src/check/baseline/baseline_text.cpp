#include "check/baseline/baseline_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "archive/text_lump.hpp"
#include "base/decimal.hpp"
#include "base/text.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr std::string_view baseline_heading = "# cleave baseline ";
constexpr unsigned baseline_version = 1;
// The second and last field of the line that says that a file was checked.
constexpr std::string_view checked_mark = "checked";

struct ShapeSpelling {
    std::string_view word;
    std::size_t points;
};

// In the order of Place::Shape.
constexpr auto shape_spellings =
    std::to_array<ShapeSpelling>({{"anywhere", 0}, {"point", 1}, {"near", 1}, {"line", 2}, {"side", 2}, {"sector", 2}});

std::string stored_place(const Place& place) {
    const ShapeSpelling& spelling = shape_spellings[number(place.shape)];
    const std::array points = {place.from, place.to};
    std::string text(spelling.word);
    for (const FixedPoint point : std::span(points).first(spelling.points))
        text += fmt::format(" {},{}", to_units(point.x), to_units(point.y));
    return place.detail.empty() ? text : text + '\t' + place.detail;
}

std::optional<Fixed> parse_coordinate(std::string_view text) {
    const std::optional<double> units = parse_decimal(text);
    if (!units || *units < to_units(INT32_MIN) || *units > to_units(INT32_MAX)) return std::nullopt;
    return to_fixed(*units);
}

std::optional<Place> parse_place(std::string_view text) {
    const std::vector<std::string_view> words = split_list(text, ' ');
    const auto spelling = std::ranges::find(shape_spellings, words[0], &ShapeSpelling::word);
    if (spelling == shape_spellings.end() || words.size() != 1 + spelling->points) return std::nullopt;
    Place place{.shape = static_cast<Place::Shape>(spelling - shape_spellings.begin())};
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::vector<std::string_view> halves = split_list(words[at]);
        const std::optional<Fixed> x = parse_coordinate(halves.front()), y = parse_coordinate(halves.back());
        if (halves.size() != 2 || !x || !y) return std::nullopt;
        place.to = {*x, *y};
        if (at == 1) place.from = place.to;
    }
    return place;
}

// Returns whether the line is sound.
bool add_baseline_line(Baseline& baseline, std::string_view line) {
    constexpr std::size_t fields_to_place = 5;
    if (std::ranges::count(line, '\t') > std::ptrdiff_t{fields_to_place}) return false;
    const std::vector<std::string_view> fields = split_list(line, '\t');
    if (fields.size() == 2 && fields[1] == checked_mark) {
        baseline.try_emplace(baseline_name(fields[0]));
        return true;
    }
    if (fields.size() < fields_to_place) return false;
    constexpr std::array kinds = {FindingKind::error, FindingKind::warning, FindingKind::trick};
    const auto kind = std::ranges::find(kinds, fields[3], [](FindingKind each) { return name_of(each); });
    std::optional<Place> place = parse_place(fields[4]);
    if (kind == kinds.end() || !place) return false;
    if (fields.size() > fields_to_place) place->detail = printable(fields.back());
    baseline[baseline_name(fields[0])][baseline_name(fields[1])].push_back(
        {printable(fields[2]), *kind, std::move(*place)});
    return true;
}

void require_known_version(std::string_view line, const Origin& origin) {
    const std::string_view digits = line.substr(std::min(line.size(), baseline_heading.size()));
    unsigned version = 0;
    const char* stop = std::from_chars(digits.data(), digits.data() + digits.size(), version).ptr;
    if (line.starts_with(baseline_heading) && version > baseline_version) {
        throw Error(origin, fmt::format("is a baseline of version {}, and this cleave reads only version {}; use a "
                                        "newer cleave",
                                        version, baseline_version));
    }
    if (!line.starts_with(baseline_heading) || version == 0 || stop != digits.data() + digits.size()) {
        throw Error(origin,
                    fmt::format("is not a baseline, whose first line is \"{}{}\"", baseline_heading, baseline_version));
    }
}

}  // namespace

std::string baseline_text(const Baseline& baseline) {
    std::vector<std::string> lines;
    for (const auto& [file, maps] : baseline) {
        lines.push_back(fmt::format("{}\t{}", file, checked_mark));
        for (const auto& [map, entries] : maps) {
            for (const BaselineEntry& entry : entries) {
                lines.push_back(fmt::format("{}\t{}\t{}\t{}\t{}", file, map, entry.code, name_of(entry.kind),
                                            stored_place(entry.place)));
            }
        }
    }
    std::ranges::sort(lines);
    std::string text = fmt::format("{}{}\n", baseline_heading, baseline_version);
    for (const std::string& line : lines) text.append(line).append("\n");
    return text;
}

ParsedBaseline parse_baseline(Bytes bytes, const std::string& path) {
    const Origin origin{.file = path};
    if (bytes.size() > max_baseline_size)
        throw Error(origin, fmt::format("is larger than the {} MiB that a baseline may be", max_baseline_size >> 20));
    const std::string text = decode_text(bytes);
    std::string_view rest = text;
    require_known_version(take_line(rest), origin);
    ParsedBaseline parsed;
    for (std::size_t line_number = 2; !rest.empty(); ++line_number) {
        const std::string_view line = take_line(rest);
        if (line.empty() || add_baseline_line(parsed.baseline, line) || parsed.damage) continue;
        parsed.damage = diagnostic_at(
            Diagnostic::Kind::error, "bad-input", origin.at_item("line", line_number),
            fmt::format("line {} is not an entry: a file, map, code, kind and place, with tabs between", line_number));
    }
    return parsed;
}

}  // namespace cleave::detail::inline check
