#include "nodes/blockmap/smallest_blockmap.hpp"

#include <algorithm>
#include <tuple>

#include "base/progress.hpp"
#include "nodes/blockmap/chain_lists.hpp"

namespace cleave::detail::inline nodes {
namespace {

// Work is counted in entries. The limits are met only by maps far too large for the original engine.
constexpr std::size_t most_origin_work = 50'000'000;
constexpr std::int64_t most_searched_entries = 60'000;
constexpr std::size_t shifts_crossed = 4, origins_tried = 4;
constexpr std::int64_t trial_work = 250, final_work = 2000;  // for each entry

struct GridChoice {
    GridShift shift;
    BlockmapLump lump;
};

// Leaves the best few, the best first.
void keep_best_grids(std::vector<GridChoice>& choices, std::size_t count) {
    std::ranges::stable_sort(choices, {}, [](const GridChoice& choice) {
        const BlockmapLump& lump = choice.lump;
        return std::tuple(lump.fit, lump.fit == BlockmapFit::every_engine ? lump.bytes.size() : lump.last_list);
    });
    choices.resize(std::min(count, choices.size()));
}

// The corner must fit its 16 bits. Past 255 blocks the engine's distances from it overflow, so no shift adds to that.
int most_grid_shift(int corner, std::size_t blocks) {
    return blocks >= UINT8_MAX ? 0 : std::min(Blockmap::block_size - 1, corner - INT16_MIN);
}

std::int64_t blocks_with_lines(const Blockmap& grid) {
    std::int64_t count = 0;
    for (std::size_t block = 0; block < grid.columns * grid.rows; ++block)
        count += grid.lines_in(block).empty() ? 0 : 1;
    return count;
}

class BlockmapSearch {
public:
    BlockmapSearch(const Level& level, bool honour_marks, ThreadPool& pool)
        : level_(&level),
          honour_marks_(honour_marks),
          pool_(&pool),
          plain_(build_blockmap(level, honour_marks)),
          extras_(level, honour_marks) {}

    [[nodiscard]] BlockmapLump run() const {
        std::vector<GridChoice> choices = likely_origins();
        if (choices.size() > 1) squeeze(choices, trial_work, 0.3);
        keep_best_grids(choices, 1);
        squeeze(choices, final_work, 0.7);
        BlockmapLump usual = write_blockmap(plain_);
        if (usual.fit != BlockmapFit::too_large) {
            std::erase_if(choices,
                          [&](const GridChoice& choice) { return choice.lump.bytes.size() > usual.bytes.size(); });
            choices.push_back({.lump = std::move(usual)});
        }
        keep_best_grids(choices, 1);
        return std::move(choices.front().lump);
    }

private:
    // The best of these by the size of their plain lists.
    [[nodiscard]] std::vector<GridChoice> best_of(const std::vector<GridShift>& shifts, std::size_t count) const {
        std::vector<GridChoice> choices(shifts.size());
        pool_->for_each(shifts.size(), [&](std::size_t index) {
            const Blockmap grid = build_blockmap(*level_, honour_marks_, shifts[index]);
            BlockmapLump lump = write_blockmap(grid);
            if (lump.fit == BlockmapFit::too_large) lump.last_list = grid.starts.size() + grid.lines.size();
            choices[index] = {shifts[index], std::move(lump)};
        });
        keep_best_grids(choices, count);
        return choices;
    }

    // What a shift saves along one axis hardly depends on the other, so the best of each are crossed.
    [[nodiscard]] std::vector<GridChoice> likely_origins() const {
        const std::size_t work = plain_.starts.size() + plain_.lines.size() + level_->lines.size();
        if (work * (2 * Blockmap::block_size + shifts_crossed * shifts_crossed) > most_origin_work) return {{}};
        std::vector<GridShift> west, south, both;
        for (int x = 0; x <= most_grid_shift(plain_.left, plain_.columns); ++x) west.push_back({x, 0});
        for (int y = 0; y <= most_grid_shift(plain_.bottom, plain_.rows); ++y) south.push_back({0, y});
        const std::vector<GridChoice> best_south = best_of(south, shifts_crossed);
        for (const GridChoice& x : best_of(west, shifts_crossed)) {
            for (const GridChoice& y : best_south) both.push_back({x.shift.x, y.shift.y});
        }
        return best_of(both, origins_tried);
    }

    // Half as many again as the plain lists have, at this origin or the usual one, with or without the empty blocks.
    [[nodiscard]] std::int64_t most_reads(const Blockmap& grid) const {
        const std::int64_t usual = std::ssize(plain_.lines);
        const std::int64_t by_blocks = usual * (std::ssize(grid.starts) - 1) / (std::ssize(plain_.starts) - 1);
        const std::int64_t by_lists =
            usual * blocks_with_lines(grid) / std::max<std::int64_t>(blocks_with_lines(plain_), 1);
        return std::min({std::int64_t{std::ssize(grid.lines)}, by_blocks, by_lists}) * 3 / 2;
    }

    void squeeze(std::span<GridChoice> choices, std::int64_t work, double share) const {
        const ProgressScope all(share);
        pool_->for_each(choices.size(), [&](std::size_t index) {
            const ProgressScope one(1, choices.size());
            const Blockmap grid = build_blockmap(*level_, honour_marks_, choices[index].shift);
            const BlockLists lists(grid);
            const std::int64_t entries = std::min<std::int64_t>(std::ssize(grid.lines), most_searched_entries);
            const ChainLimits limits{.reads = most_reads(grid), .work = work * entries};
            choices[index].lump = write_chains(lists, chain_lists(lists, extras_, level_->lines.size(), limits));
        });
    }

    const Level* level_;
    bool honour_marks_;
    ThreadPool* pool_;
    Blockmap plain_;
    ExtraLines extras_;
};

}  // namespace

BlockmapLump smallest_blockmap(const Level& level, bool honour_marks, ThreadPool& pool) {
    return BlockmapSearch(level, honour_marks, pool).run();
}

}  // namespace cleave::detail::inline nodes
