#pragma once

#include <cstdint>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline nodes {

// A box in whole units.
struct BlockBox {
    std::int64_t left = 0, bottom = 0, right = 0, top = 0;
};

// Which lines a block may list though they do not touch it, with no change to play.
class ExtraLines {
public:
    ExtraLines(const Level& level, bool honour_marks);

    // For all the blocks in a box. Line 0 stands for the zero that starts a shared tail.
    [[nodiscard]] bool is_harmless(LineId id, const BlockBox& blocks) const;
    // Whether the line must keep its place in a list among others such: specials act in the order of the list.
    [[nodiscard]] bool is_ordered(LineId id) const { return lines_[id].is_ordered; }

private:
    struct Span {
        std::int64_t x = 0, y = 0, dx = 0, dy = 0;
        bool is_ordered = false, is_barred = false;
    };
    Table<LineId, Span> lines_;
};

}  // namespace cleave::detail::inline nodes
