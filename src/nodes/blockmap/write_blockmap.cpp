#include "nodes/blockmap/write_blockmap.hpp"

#include <algorithm>
#include <bit>

namespace cleave::detail::inline nodes {
namespace {

std::uint32_t hash_of(std::span<const LineId> lines) {
    std::uint32_t hash = 0;
    for (const LineId line : lines) hash = (hash + number(line) + 1) * 0x9E37'79B1U;
    return hash ^ (hash >> 15);
}

}  // namespace

bool is_original_blockmap(Bytes lump) {
    const Records<std::uint16_t> words(lump);
    if (words.size() < blockmap_header_words || words.size() > most_blockmap_words) return false;
    return blockmap_header_words + std::size_t{words[2]} * words[3] <= words.size() &&
           last_block_list(lump) <= INT16_MAX;
}

std::size_t last_block_list(Bytes lump) {
    const Records<std::uint16_t> words(lump);
    if (words.size() < blockmap_header_words) return 0;
    const std::size_t end = std::min(blockmap_header_words + std::size_t{words[2]} * words[3], words.size());
    std::size_t last = 0;
    for (std::size_t block = blockmap_header_words; block < end; ++block)
        last = std::max<std::size_t>(last, words[block]);
    return last;
}

BlockmapLump write_blockmap(const Blockmap& blockmap) {
    const std::size_t blocks = blockmap.columns * blockmap.rows;
    if (blockmap_header_words + blocks > most_blockmap_words) return {.fit = BlockmapFit::too_large};

    std::vector<std::uint16_t> words = {
        static_cast<std::uint16_t>(blockmap.left), static_cast<std::uint16_t>(blockmap.bottom),
        static_cast<std::uint16_t>(blockmap.columns), static_cast<std::uint16_t>(blockmap.rows)};
    words.reserve(blockmap_header_words + 3 * blocks + blockmap.lines.size());
    words.resize(blockmap_header_words + blocks);
    // A hash table of the first block to have each list, counted from 1.
    std::vector<std::uint16_t> firsts(std::bit_ceil(2 * std::min(blocks, blockmap.lines.size() + 1)));
    std::size_t last_list = 0;
    std::uint16_t empty_list = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
        const std::span<const LineId> lines = blockmap.lines_in(block);
        if (lines.empty() && empty_list != 0) {  // as most are
            words[blockmap_header_words + block] = empty_list;
            continue;
        }
        std::size_t slot = hash_of(lines) & (firsts.size() - 1);
        while (firsts[slot] != 0 && !std::ranges::equal(lines, blockmap.lines_in(firsts[slot] - 1U))) {
            slot = (slot + 1) & (firsts.size() - 1);
        }
        if (firsts[slot] != 0) {
            words[blockmap_header_words + block] = words[blockmap_header_words + firsts[slot] - 1];
            continue;
        }
        firsts[slot] = static_cast<std::uint16_t>(block + 1);
        last_list = words.size();
        words[blockmap_header_words + block] = static_cast<std::uint16_t>(last_list);
        if (lines.empty()) empty_list = words[blockmap_header_words + block];
        words.push_back(0);  // Boom and its descendants skip the first entry unread
        for (const LineId line : lines) words.push_back(static_cast<std::uint16_t>(line));
        words.push_back(end_of_block_list);
        if (words.size() > most_blockmap_words || (!lines.empty() && number(lines.back()) >= end_of_block_list))
            return {.fit = BlockmapFit::too_large};
    }

    BlockmapLump lump{.fit = last_list > INT16_MAX ? BlockmapFit::ports_only : BlockmapFit::every_engine,
                      .last_list = last_list};
    append_each(lump.bytes, words, [](std::uint16_t word) { return word; });
    return lump;
}

}  // namespace cleave::detail::inline nodes
