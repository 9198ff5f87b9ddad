#include "nodes/blockmap/stored_blockmap.hpp"

#include <algorithm>
#include <cmath>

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

// Rounds down, faster than std::floor. No point of a map is as many as 1,024 blocks from the grid's corner.
int whole_blocks(double blocks) {
    constexpr int bias = 1024;
    return static_cast<int>(blocks + bias) - bias;
}

// How far along a line, from 0 to 1, it next passes from one column or row to another.
class BlockCrossings {
public:
    BlockCrossings(double from, double to) {
        if (whole_blocks(from) == whole_blocks(to)) return;
        gap_ = 1 / std::abs(to - from);
        next_ = (to > from ? whole_blocks(from) + 1 - from : from - whole_blocks(from)) * gap_;
    }
    [[nodiscard]] double next() const { return next_; }
    void pass(double fraction) { next_ += next_ <= fraction ? gap_ : 0; }

private:
    double next_ = 2, gap_ = 0;
};

}  // namespace

StoredBlockmap::StoredBlockmap(Bytes lump, std::uint32_t lines, FirstEntry first_entry)
    : words_(up_to_last_list(lump).size() > blockmap_header_words * 2 ? up_to_last_list(lump) : lump),
      skipped_(first_entry == FirstEntry::skipped ? 1 : 0),
      list_end_(words_.size()) {
    std::vector<std::pair<LineId, std::uint32_t>> entries;
    entries.reserve(words_.size());
    const auto size = static_cast<std::uint32_t>(words_.size());
    const std::size_t first_list = first_list_of(words_);
    for (std::uint32_t at = size, end = size; at-- > first_list;) {
        const std::uint16_t word = words_[at];
        if (word == end_of_block_list) {
            end = at;
        } else if (word < lines) {
            entries.emplace_back(LineId{word}, at);
        } else {
            has_unknown_line_ = true;
        }
        list_end_[at] = end;
    }
    std::ranges::reverse(entries);
    places_ = {lines, entries};
}

bool StoredBlockmap::has_leading_zeros() const {
    for (std::size_t block = blockmap_header_words; block < std::min(first_list_of(words_), words_.size()); ++block) {
        if (words_[block] >= words_.size() || words_[words_[block]] != 0) return false;
    }
    return true;
}

Vec2 StoredBlockmap::in_blocks(Vec2 point) const {
    const auto origin = [&](std::size_t word) { return static_cast<double>(static_cast<std::int16_t>(words_[word])); };
    return (point - Vec2{origin(0), origin(1)}) * (1.0 / Blockmap::block_size);
}

bool StoredBlockmap::lists(LineId line, int column, int row) const {
    if (column < 0 || column >= words_[2] || row < 0 || row >= words_[3]) return false;
    const std::size_t block = blockmap_header_words + static_cast<std::size_t>(row * words_[2] + column);
    if (block >= words_.size() || words_[block] + skipped_ >= words_.size()) return false;
    const std::size_t start = words_[block] + skipped_;
    const std::span<const std::uint32_t> places = places_[line];
    const auto place = std::ranges::lower_bound(places, start);
    return place != places.end() && *place < list_end_[start];
}

bool StoredBlockmap::lists_near_block_point(LineId line, Vec2 point) const {
    constexpr double margin = 2.0 / Blockmap::block_size;
    for (int row = whole_blocks(point.y - margin); row <= whole_blocks(point.y + margin); ++row) {
        for (int column = whole_blocks(point.x - margin); column <= whole_blocks(point.x + margin); ++column) {
            if (lists(line, column, row)) return true;
        }
    }
    return false;
}

bool StoredBlockmap::lists_near(LineId line, Vec2 point) const {
    return lists_near_block_point(line, in_blocks(point));
}

// It tests the middle of the line's part in each block.
std::optional<Vec2> StoredBlockmap::find_gap(LineId line, Vec2 from, Vec2 to) const {
    const Vec2 start = in_blocks(from), end = in_blocks(to);
    BlockCrossings columns(start.x, end.x), rows(start.y, end.y);
    for (double entered = 0; entered < 1;) {
        const double left = std::min({columns.next(), rows.next(), 1.0}), middle = (entered + left) / 2;
        if (!lists_near_block_point(line, start + (end - start) * middle)) return from + (to - from) * middle;
        columns.pass(left);
        rows.pass(left);
        entered = left;
    }
    return std::nullopt;
}

bool is_damaged_blockmap(Bytes lump) {
    const BlockmapWords words(up_to_last_list(lump));
    return !lump.empty() && words.size() <= UINT16_MAX + 1 && !is_whole_blockmap(words);
}

std::optional<ListedLines> lines_in_blockmap(Bytes lump, const Level& level) {
    if (!is_whole_blockmap(BlockmapWords(up_to_last_list(lump)))) return std::nullopt;
    const StoredBlockmap blockmap(lump, level.lines.size());
    ListedLines listed{.has_misplaced = blockmap.has_unknown_line()};
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        listed.is_listed.push_back(blockmap.is_listed(id));
        // Every list starts with a 0 that means nothing.
        if (!blockmap.is_listed(id) || number(id) == 0 || line_length(level, line) == 0) continue;
        const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
        for (const Vertex point : {from, midpoint(from, to), to})
            listed.has_misplaced |= !blockmap.lists_near(id, to_units(point));
    }
    return listed;
}

}  // namespace cleave::detail::inline nodes
