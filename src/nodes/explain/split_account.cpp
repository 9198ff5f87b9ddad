#include "nodes/explain/split_account.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "base/progress.hpp"
#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/seg_splitter.hpp"

namespace cleave::detail::inline nodes {
namespace {

using namespace bsp;

// The same for collinear lines, whichever way they run.
using LineKey = std::tuple<std::int64_t, std::int64_t, std::uint64_t>;

LineKey key_of_line(const PartitionGeometry& geometry, DivlineId divline) {
    const auto [origin, dx, dy] = partition_along(geometry.divline(divline));
    const std::int64_t unit = std::gcd(dx, dy) * (dx < 0 || (dx == 0 && dy < 0) ? -1 : 1);
    const auto product = [](std::int64_t one, std::int64_t other) {
        return static_cast<std::uint64_t>(one) * static_cast<std::uint64_t>(other);  // which may wrap
    };
    return {dx / unit, dy / unit, product(dx / unit, origin.y) - product(dy / unit, origin.x)};
}

std::optional<float> cost_in(Score score) {
    if (score == no_score) return std::nullopt;
    return std::bit_cast<float>(score & ~score_lane_bits);
}

std::vector<SplitAccount::Piece> real_pieces(const PartitionGeometry& geometry, const BuildSegs& segs) {
    std::vector<SplitAccount::Piece> pieces;
    for (const BuildSeg& seg : segs) {
        if (seg.is_real()) pieces.push_back({geometry.rounded_position(seg.from), geometry.rounded_position(seg.to)});
    }
    return pieces;
}

std::vector<SplitAccount::Cut> cuts_by(const PartitionGeometry& geometry, DivlineId partition, const BuildSegs& segs) {
    const Divline divline = geometry.divline(partition);
    std::vector<SplitAccount::Cut> cuts;
    for (const BuildSeg& seg : segs) {
        if (!seg.is_real()) continue;
        const SegEnds ends = classify_ends(geometry, seg, divline);
        if (static_cast<int>(ends.from_side) * static_cast<int>(ends.to_side) >= 0) continue;
        cuts.push_back({geometry.rounded_position(ExactPoint::of(seg.plane, partition)), LineId{number(seg.divline)}});
    }
    return cuts;
}

// The partition, and one of each other line that has a score. Cheapest first, and the partition first among equals.
std::vector<ScoredLine> distinct_candidates(const PartitionGeometry& geometry, const CellVisit& visit) {
    std::vector<ScoredLine> all = visit.scored;
    all.push_back({visit.partition});
    std::ranges::sort(all, {}, [&](const ScoredLine& line) {
        return std::tuple(cost_in(line.score).value_or(INFINITY), line.divline != visit.partition, line.divline);
    });
    const LineKey chosen = key_of_line(geometry, visit.partition);
    std::set<LineKey> seen;
    std::vector<ScoredLine> distinct;
    for (const ScoredLine& line : all) {
        const LineKey key = key_of_line(geometry, line.divline);
        const bool is_wanted = key == chosen ? line.divline == visit.partition : line.score != no_score;
        if (is_wanted && seen.insert(key).second) distinct.push_back(line);
    }
    return distinct;
}

// The kernel keeps no counts, so each candidate is put through the builder's own splitter.
void add_candidates(const PartitionGeometry& geometry, const CellVisit& visit, std::span<const ScoredLine> lines,
                    SplitAccount& account) {
    SegSplitter splitter(geometry, false);
    BuildSegs right, left;
    const auto count_real = [](const BuildSegs& segs) {
        return static_cast<std::uint32_t>(std::ranges::count_if(segs, &BuildSeg::is_real));
    };
    for (const auto& [divline, score] : lines) {
        ProgressScope::stop_if_cancelled();
        right = visit.segs;
        splitter.split(divline, right, left);
        std::vector<SplitAccount::Cut> cuts = cuts_by(geometry, divline, visit.segs);
        const bool is_linedef = number(divline) < geometry.level().lines.size();
        account.candidates.push_back({.partition = partition_along(geometry.divline(divline)),
                                      .line = is_linedef ? LineId{number(divline)} : OptionalId<LineId>{},
                                      .right = count_real(right),
                                      .left = count_real(left),
                                      .cuts = static_cast<std::uint32_t>(cuts.size()),
                                      .cost = cost_in(score),
                                      .is_chosen = divline == visit.partition});
        if (divline != visit.partition) continue;
        account.right = real_pieces(geometry, right);
        account.left = real_pieces(geometry, left);
        account.cuts = std::move(cuts);
    }
}

SplitAccount::Ground ground_of(const PartitionGeometry& geometry, const CellVisit& visit, std::size_t rollouts) {
    using Ground = SplitAccount::Ground;
    if (key_of_line(geometry, visit.partition) != key_of_line(geometry, visit.first_choice))
        return Ground::found_by_search;
    if (visit.was_searched) return Ground::kept_by_search;
    if (visit.took_self_referencing) return Ground::self_referencing_first;
    return rollouts > 1 ? Ground::lookahead : Ground::cheapest;
}

}  // namespace

SplitAccount account_of(const PartitionGeometry& geometry, const CellVisit& visit) {
    std::set<LineKey> own, rolled_out;
    for (const BuildSeg& seg : visit.segs) {
        if (seg.is_candidate()) own.insert(key_of_line(geometry, seg.divline));
    }
    for (const DivlineId divline : visit.rolled_out) rolled_out.insert(key_of_line(geometry, divline));
    const auto own_among = [&](std::span<const ScoredLine> lines) {
        std::set<LineKey> found;
        for (const ScoredLine& line : lines) {
            if (const LineKey key = key_of_line(geometry, line.divline); own.contains(key)) found.insert(key);
        }
        return found.size();
    };

    const std::vector<ScoredLine> candidates = distinct_candidates(geometry, visit);
    SplitAccount account{.ground = ground_of(geometry, visit, rolled_out.size()),
                         .cell_lines = own.size(),
                         .cell_lines_scored = own_among(visit.scored),
                         .cell_lines_listed = own_among(candidates),
                         .rollouts = rolled_out.size()};
    add_candidates(geometry, visit, candidates, account);
    return account;
}

}  // namespace cleave::detail::inline nodes
