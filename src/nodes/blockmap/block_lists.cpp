#include "nodes/blockmap/block_lists.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "base/progress.hpp"
#include "base/sort_distinct.hpp"

namespace cleave::detail::inline nodes {
namespace {

struct ChainWords {
    std::vector<LineId> words;                               // without the end mark
    std::vector<std::pair<BlockListId, std::size_t>> tails;  // how many of them each list reads, the fewest first
};

ChainWords words_of_chain(const BlockLists& lists, const ListChain& chain) {
    ChainWords stored;
    std::vector<LineId> lines, later;
    for (std::size_t at = chain.size(), end = at; at-- > 0;) {
        const std::span<const LineId> own = lists.lists[chain[at].list].lines;
        lines.insert(lines.end(), own.begin(), own.end());
        if (!chain[at].starts_part) continue;
        sort_distinct(lines);
        std::vector<LineId> part{LineId{0}};  // Boom and its descendants skip the first entry unread
        std::ranges::set_difference(lines, later, std::back_inserter(part));
        stored.words.insert(stored.words.begin(), part.begin(), part.end());
        later = lines;
        while (end > at) stored.tails.emplace_back(chain[--end].list, stored.words.size());
    }
    return stored;
}

}  // namespace

BlockLists::BlockLists(const Blockmap& blockmap) : grid(&blockmap) {
    constexpr std::int64_t size = Blockmap::block_size;
    std::map<std::span<const LineId>, BlockListId, decltype(std::ranges::lexicographical_compare)> ids;
    for (std::size_t block = 0; block < blockmap.columns * blockmap.rows; ++block) {
        ProgressScope::stop_if_cancelled();
        const std::int64_t x = blockmap.left + size * static_cast<std::int64_t>(block % blockmap.columns);
        const std::int64_t y = blockmap.bottom + size * static_cast<std::int64_t>(block / blockmap.columns);
        const auto [found, is_new] = ids.try_emplace(blockmap.lines_in(block), BlockListId{lists.size()});
        if (is_new) lists.add({.lines = found->first, .box = {x, y, x, y}});
        BlockList& list = lists[found->second];
        ++list.blocks;
        list.box = {std::min(list.box.left, x), list.box.bottom, std::max(list.box.right, x + size), y + size};
        of_block.push_back(found->second);
    }
}

BlockmapLump write_chains(const BlockLists& lists, std::span<const ListChain> chains) {
    std::vector<ChainWords> stored;
    stored.reserve(chains.size());
    for (const ListChain& chain : chains) stored.push_back(words_of_chain(lists, chain));
    // Only the start of the last list need be within the engine's reach, so the longest goes there.
    const auto last_part = [](const ChainWords& chain) { return chain.tails.front().second; };
    std::swap(*std::ranges::max_element(stored, {}, last_part), stored.back());

    const Blockmap& grid = *lists.grid;
    std::vector<std::size_t> words(blockmap_header_words + lists.of_block.size());
    std::ranges::copy(
        std::array<std::size_t, blockmap_header_words>{
            static_cast<std::uint16_t>(grid.left), static_cast<std::uint16_t>(grid.bottom), grid.columns, grid.rows},
        words.begin());
    std::vector<std::size_t> offsets(lists.lists.size());
    for (const ChainWords& chain : stored) {
        for (const LineId line : chain.words) words.push_back(number(line));
        for (const auto& [list, length] : chain.tails) offsets[number(list)] = words.size() - length;
        words.push_back(end_of_block_list);
    }
    for (std::size_t block = 0; block < lists.of_block.size(); ++block)
        words[blockmap_header_words + block] = offsets[number(lists.of_block[block])];

    BlockmapLump lump{.fit = BlockmapFit::too_large, .last_list = std::ranges::max(offsets)};
    const auto is_too_high = [](LineId line) { return number(line) >= end_of_block_list; };
    if (words.size() > most_blockmap_words || std::ranges::any_of(grid.lines, is_too_high)) return lump;
    lump.fit = lump.last_list > INT16_MAX ? BlockmapFit::ports_only : BlockmapFit::every_engine;
    append_each(lump.bytes, words, [](std::size_t word) { return static_cast<std::uint16_t>(word); });
    return lump;
}

}  // namespace cleave::detail::inline nodes
