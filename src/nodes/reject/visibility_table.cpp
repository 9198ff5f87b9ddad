#include "nodes/reject/visibility_table.hpp"

#include <algorithm>
#include <array>

#include "nodes/reject/reject_bits.hpp"

namespace cleave::detail::inline nodes::sight {
namespace {

using Word = VisibilityTable::Word;
using Block = std::array<Word, VisibilityTable::word_bits>;

// Swaps the two off-diagonal quarters, then those of each quarter, and so on.
void transpose(Block& block) {
    Word low_halves = 0xFFFFFFFF;
    for (std::size_t size = block.size() / 2; size > 0; size /= 2, low_halves ^= low_halves << size) {
        for (std::size_t row = 0; row < block.size(); row = (row + size + 1) & ~size) {
            const Word difference = ((block[row] >> size) ^ block[row + size]) & low_halves;
            block[row] ^= difference << size;
            block[row + size] ^= difference;
        }
    }
}

}  // namespace

void VisibilityTable::make_symmetric() {
    for (std::size_t down = 0; down < stride_; ++down) {
        for (std::size_t across = 0; across < stride_; ++across) {
            Block block;
            Word any = 0;
            for (std::size_t at = 0; at < word_bits; ++at) {
                block[at] = words_[(down * word_bits + at) * stride_ + across];
                any |= block[at];
            }
            if (any == 0) continue;
            transpose(block);
            for (std::size_t at = 0; at < word_bits; ++at)
                words_[(across * word_bits + at) * stride_ + down] |= block[at];
        }
    }
}

ByteBuffer VisibilityTable::to_reject() && {
    make_symmetric();
    ByteBuffer lump(reject_size(sectors_));
    auto out = lump.begin();
    unsigned __int128 waiting = 0;  // the lump's rows are not padded
    std::size_t waiting_bits = 0;
    for (std::size_t viewer = 0; viewer < sectors_; ++viewer) {
        for (std::size_t at = 0; at < stride_; ++at) {
            const std::size_t bits = std::min(word_bits, sectors_ - at * word_bits);
            const Word hidden = ~words_[viewer * stride_ + at] & (~Word{0} >> (word_bits - bits));
            waiting |= static_cast<unsigned __int128>(hidden) << waiting_bits;
            for (waiting_bits += bits; waiting_bits >= 8; waiting_bits -= 8, waiting >>= 8) {
                *out++ = static_cast<ByteBuffer::value_type>(waiting);
            }
        }
    }
    if (waiting_bits > 0) *out = static_cast<ByteBuffer::value_type>(waiting);
    return lump;
}

}  // namespace cleave::detail::inline nodes::sight
