#pragma once

#include <optional>
#include <vector>

#include "base/bytes.hpp"
#include "base/groups.hpp"
#include "geom/vec2.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline nodes {

// A BLOCKMAP lump's lists, by line. It points into the lump, which must have the four words of its header.
class StoredBlockmap {
public:
    // The lists start with a 0, which the original engine takes for a line and Boom skips unread.
    enum class FirstEntry : std::uint8_t { read, skipped };

    StoredBlockmap(Bytes lump, std::uint32_t lines, FirstEntry first_entry = FirstEntry::read);

    [[nodiscard]] bool is_listed(LineId line) const { return !places_[line].empty(); }
    // Whether a list has a number past the level's last line.
    [[nodiscard]] bool has_unknown_line() const { return has_unknown_line_; }
    // Whether every list starts with a 0.
    [[nodiscard]] bool has_leading_zeros() const;

    // Builders round differently, so a block within two units of the point will do.
    [[nodiscard]] bool lists_near(LineId line, Vec2 point) const;
    // A point of the line in a block that lacks it, if there is one.
    [[nodiscard]] std::optional<Vec2> find_gap(LineId line, Vec2 from, Vec2 to) const;

private:
    [[nodiscard]] Vec2 in_blocks(Vec2 point) const;
    [[nodiscard]] bool lists(LineId line, int column, int row) const;
    [[nodiscard]] bool lists_near_block_point(LineId line, Vec2 point) const;

    Records<std::uint16_t> words_;
    std::size_t skipped_;
    // Lists may overlap, so each line is looked up by its offsets in the lump, and no list is walked.
    Groups<LineId, std::uint32_t> places_;
    std::vector<std::uint32_t> list_end_;  // for each word
    bool has_unknown_line_ = false;
};

struct ListedLines {
    std::vector<bool> is_listed;  // for each line, in any block
    bool has_misplaced = false;   // some listed line does not exist, or is absent from a block that it runs through
};

// An empty one is not, nor one so large that its offsets have wrapped: ports make their own for both.
bool is_damaged_blockmap(Bytes lump);

// What a BLOCKMAP lump says of the level's lines. Nothing if it is empty or damaged, or its offsets have wrapped.
std::optional<ListedLines> lines_in_blockmap(Bytes lump, const Level& level);

}  // namespace cleave::detail::inline nodes
