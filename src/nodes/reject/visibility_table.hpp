#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline nodes::sight {

// Which sectors each sector sees, a bit for each. Bits are only ever set, so the order of the threads does not show.
class VisibilityTable {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    explicit VisibilityTable(std::size_t sectors)
        : sectors_(sectors), stride_((sectors + word_bits - 1) / word_bits), words_(stride_ * stride_ * word_bits) {}

    std::span<Word> row(SectorId viewer) { return {words_.data() + number(viewer) * stride_, stride_}; }

    // Several threads may call this at once.
    static void mark(std::span<Word> row, SectorId target) {
        const std::atomic_ref word(row[number(target) / word_bits]);
        const Word bit = Word{1} << (number(target) % word_bits);
        if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
    }

    // A pair is rejected if neither of the two sees the other.
    [[nodiscard]] ByteBuffer to_reject() &&;

private:
    void make_symmetric();

    std::size_t sectors_, stride_;
    std::vector<Word> words_;  // square, in whole words
};

}  // namespace cleave::detail::inline nodes::sight
