#include "nodes/blockmap/chain_lists.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/groups.hpp"
#include "base/progress.hpp"

namespace cleave::detail::inline nodes {
namespace {

constexpr std::int64_t word_price = 1024;
// At first, a move that costs this much more is taken half the time.
constexpr std::int64_t first_heat = 350;
constexpr std::int64_t cooling_steps = 256;

struct ChainCost {
    std::int64_t words = 0, reads = 0;
};

struct PricedChain {
    ListChain lists;
    ChainCost cost;
};

class ChainSearch {
public:
    ChainSearch(const BlockLists& lists, const ExtraLines& extras, std::uint32_t lines, ChainLimits limits)
        : lists_(&lists.lists), extras_(&extras), limits_(limits), seen_(lines) {
        std::vector<std::pair<LineId, BlockListId>> entries;
        for (const BlockListId id : lists_->ids()) {
            for (const LineId line : (*lists_)[id].lines) entries.emplace_back(line, id);
            chain_of_.push_back(chains_.size());
            chains_.push_back({.lists = {{id}}, .cost = cost_of({{id}})});
            reads_ += chains_.back().cost.reads;
        }
        with_line_ = {lines, entries};
    }

    std::vector<ListChain> run() && {
        const std::int64_t spare = limits_.reads - reads_;
        for (std::int64_t step = 1; step <= cooling_steps; ++step) {
            ProgressScope::stop_if_cancelled();
            heat_ = first_heat * (cooling_steps - step) / cooling_steps;
            while (work_ < limits_.work * step / cooling_steps) try_move();
            // Reads cost what keeps them just within their limit, so that they go where they save the most.
            const std::int64_t change = read_price_ / 16 + 1;
            read_price_ += limits_.reads - reads_ < spare / 64 ? change : -change;
            read_price_ = std::clamp<std::int64_t>(read_price_, 1, word_price);
        }
        std::vector<ListChain> found;
        for (PricedChain& chain : chains_) {
            if (!chain.lists.empty()) found.push_back(std::move(chain.lists));
        }
        return found;
    }

private:
    // Standard distributions differ between libraries.
    std::size_t pick(std::size_t count) { return static_cast<std::size_t>((std::uint64_t{next()} * count) >> 32); }
    std::uint32_t next() {
        random_ = random_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(random_ >> 32);
    }

    ChainCost cost_of(const ListChain& chain) {
        ChainCost cost;
        std::int64_t blocks = 0;
        const std::uint32_t visit = ++visit_;
        for (std::size_t at = chain.size(); at-- > 0;) {
            const BlockList& list = (*lists_)[chain[at].list];
            for (const LineId line : list.lines) cost.words += std::exchange(seen_[number(line)], visit) != visit;
            work_ += std::ssize(list.lines);
            blocks += list.blocks;
            if (chain[at].starts_part) cost.reads += std::exchange(blocks, 0) * cost.words++;
        }
        if (!chain.empty()) ++cost.words;
        return cost;
    }

    bool may_read(const BlockList& list, std::span<const LineId> lines) {
        work_ += std::ssize(lines);
        return std::ranges::all_of(lines, [&](LineId line) {
            return std::ranges::binary_search(list.lines, line) || extras_->is_harmless(line, list.box);
        });
    }

    bool plays_the_same(const ListChain& chain) {
        ++visit_;
        read_.clear();
        std::uint32_t first_ordered = UINT32_MAX, first_in_later_parts = UINT32_MAX;
        for (std::size_t at = chain.size(), end = at; at-- > 0;) {
            for (const LineId line : (*lists_)[chain[at].list].lines) {
                if (std::exchange(seen_[number(line)], visit_) == visit_) continue;
                read_.push_back(line);
                if (!extras_->is_ordered(line)) continue;
                if (number(line) > first_in_later_parts) return false;
                first_ordered = std::min(first_ordered, number(line));
            }
            if (!chain[at].starts_part) continue;
            while (end > at) {
                if (!may_read((*lists_)[chain[--end].list], read_)) return false;
            }
            read_.push_back(LineId{0});
            first_in_later_parts = first_ordered;
        }
        return true;
    }

    static ListChain::iterator place_of(ListChain& chain, BlockListId list) {
        return std::ranges::find(chain, list, &ListInChain::list);
    }

    static void take_out(ListChain& chain, BlockListId list) {
        const auto at = place_of(chain, list);
        if (at->starts_part && at + 1 != chain.end()) at[1].starts_part = true;
        chain.erase(at);
    }

    // In the neighbour's part, or in a new one before or after it.
    void put_beside(ListChain& chain, BlockListId list, BlockListId neighbour) {
        const auto at = place_of(chain, neighbour);
        const std::size_t way = pick(3);
        if (way == 0) at->starts_part = true;
        chain.insert(way == 0 ? at : at + 1, {list, way != 1});
    }

    // Moves a list to a chain where another has one of its lines, or to a chain of its own.
    void try_move() {
        work_ += 16;
        const BlockListId list{static_cast<std::uint32_t>(pick(lists_->size()))};
        const std::span<const LineId> lines = (*lists_)[list].lines;
        if (lines.empty()) return;
        const std::span<const BlockListId> others = with_line_[lines[pick(lines.size())]];
        const BlockListId neighbour = others[pick(others.size())];
        const std::size_t from = chain_of_[number(list)];
        if (neighbour == list && chains_[from].lists.size() == 1) return;
        // A chain of several lists leaves another empty.
        const std::size_t to = neighbour == list ? unused_.back() : chain_of_[number(neighbour)];
        left_.lists = chains_[from].lists;
        take_out(left_.lists, list);
        joined_.lists = to == from ? left_.lists : chains_[to].lists;
        if (to == from) left_.lists.clear();
        if (neighbour == list) {
            joined_.lists.push_back({list});
        } else {
            put_beside(joined_.lists, list, neighbour);
        }
        if (!takes_move(chains_[from].cost, to == from ? ChainCost{} : chains_[to].cost)) return;
        if (neighbour == list) unused_.pop_back();
        if (left_.lists.empty() && to != from) unused_.push_back(from);
        std::swap(chains_[from], left_);
        std::swap(chains_[to], joined_);
        chain_of_[number(list)] = to;
    }

    // Whether `left_` and `joined_` take the place of two chains with these costs.
    bool takes_move(ChainCost first, ChainCost second) {
        left_.cost = cost_of(left_.lists);
        joined_.cost = cost_of(joined_.lists);
        const std::int64_t words = left_.cost.words + joined_.cost.words - first.words - second.words;
        const std::int64_t reads = left_.cost.reads + joined_.cost.reads - first.reads - second.reads;
        if (words * word_price + reads * read_price_ > heat_ * std::countl_zero(next()) ||
            reads_ + reads > limits_.reads || !plays_the_same(joined_.lists) || !plays_the_same(left_.lists))
            return false;
        reads_ += reads;
        return true;
    }

    const Table<BlockListId, BlockList>* lists_;
    const ExtraLines* extras_;
    ChainLimits limits_;
    Groups<LineId, BlockListId> with_line_;
    std::vector<PricedChain> chains_;
    std::vector<std::size_t> chain_of_, unused_;
    std::int64_t reads_ = 0, work_ = 0, heat_ = 0, read_price_ = word_price / 4;
    std::uint64_t random_ = 1;

    PricedChain left_, joined_;
    std::vector<LineId> read_;
    std::vector<std::uint32_t> seen_;  // for each line, the last visit that met it
    std::uint32_t visit_ = 0;
};

}  // namespace

std::vector<ListChain> chain_lists(const BlockLists& lists, const ExtraLines& extras, std::uint32_t lines,
                                   ChainLimits limits) {
    return ChainSearch(lists, extras, lines, limits).run();
}

}  // namespace cleave::detail::inline nodes
