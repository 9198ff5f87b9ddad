#include "nodes/blockmap/stored_blockmap.hpp"

#include <algorithm>
#include <cmath>

#include "base/groups.hpp"
#include "level/lines.hpp"
#include "nodes/blockmap/blockmap.hpp"
#include "nodes/blockmap/write_blockmap.hpp"

namespace cleave::detail::inline nodes {
namespace {

using BlockmapWords = Records<std::uint16_t>;

std::size_t first_list_of(const BlockmapWords& words) {
    return blockmap_header_words + std::size_t{words[2]} * words[3];
}

bool is_whole_blockmap(const BlockmapWords& words) {
    const std::size_t size = words.size();
    if (size <= blockmap_header_words || size > UINT16_MAX + 1 || first_list_of(words) >= size) return false;
    for (std::size_t block = blockmap_header_words; block < first_list_of(words); ++block) {
        if (words[block] < first_list_of(words) || words[block] >= size) return false;
    }
    return true;
}

// Some builders put their name after the last list.
Bytes up_to_last_list(Bytes lump) {
    const BlockmapWords words(lump);
    std::size_t size = words.size();
    while (size > 0 && words[size - 1] != end_of_block_list) --size;
    return lump.first(size * sizeof(std::uint16_t));
}

// The column or row, unless the point is so near the next that builders would differ.
std::optional<double> clear_block(double units, std::uint16_t origin) {
    constexpr double margin = 2;
    const double from_origin = units - static_cast<std::int16_t>(origin);
    const double block = std::floor((from_origin - margin) / Blockmap::block_size);
    if (block != std::floor((from_origin + margin) / Blockmap::block_size)) return std::nullopt;
    return block;
}

}  // namespace

bool is_damaged_blockmap(Bytes lump) {
    const BlockmapWords words(up_to_last_list(lump));
    return !lump.empty() && words.size() <= UINT16_MAX + 1 && !is_whole_blockmap(words);
}

std::optional<ListedLines> lines_in_blockmap(Bytes lump, const Level& level) {
    const BlockmapWords words(up_to_last_list(lump));
    if (!is_whole_blockmap(words)) return std::nullopt;

    // Lists may overlap, so each line is looked up by its offsets in the lump, and no list is walked.
    ListedLines listed{std::vector<bool>(level.lines.size())};
    std::vector<std::pair<LineId, std::size_t>> entries;
    std::vector<std::size_t> list_end(words.size());
    for (std::size_t at = words.size(), end = at; at-- > first_list_of(words);) {
        if (words[at] == end_of_block_list) {
            end = at;
        } else if (words[at] < level.lines.size()) {
            entries.emplace_back(LineId{words[at]}, at);
            listed.is_listed[words[at]] = true;
        } else {
            listed.has_misplaced = true;
        }
        list_end[at] = end;
    }
    std::ranges::reverse(entries);
    const Groups<LineId, std::size_t> places(level.lines.size(), entries);

    const auto is_absent_at = [&](LineId line, double x, double y) {
        const std::optional<double> column = clear_block(x, words[0]), row = clear_block(y, words[1]);
        if (!column || !row) return false;
        if (*column < 0 || *column >= words[2] || *row < 0 || *row >= words[3]) return true;
        const std::size_t start = words[blockmap_header_words + static_cast<std::size_t>(*row * words[2] + *column)];
        const auto place = std::ranges::lower_bound(places[line], start);
        return place == places[line].end() || *place >= list_end[start];
    };
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        // Every list starts with a 0 that means nothing.
        if (!listed.is_listed[number(id)] || number(id) == 0 || line_length(level, line) == 0) continue;
        const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
        for (const Vertex point : {from, midpoint(from, to), to})
            listed.has_misplaced |= is_absent_at(id, to_units(point.x), to_units(point.y));
    }
    return listed;
}

}  // namespace cleave::detail::inline nodes
