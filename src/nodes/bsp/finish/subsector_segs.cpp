#include "nodes/bsp/finish/subsector_segs.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "geom/polygon.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// As sort_into_loop, for a subsector with so many segs that to search them all for each would be slow.
bool sort_into_long_loop(std::span<LeafSeg> leaf_segs) {
    const auto start = [](const LeafSeg& seg) { return std::bit_cast<std::uint64_t>(seg.from); };
    std::vector<LeafSeg> by_start(leaf_segs.begin(), leaf_segs.end());
    std::ranges::sort(by_start, {}, start);
    if (std::ranges::adjacent_find(by_start, {}, start) != by_start.end()) return false;
    std::vector<LeafSeg> loop = {leaf_segs.front()};
    while (loop.size() < leaf_segs.size() && loop.back().to != loop.front().from) {
        const auto next = std::ranges::lower_bound(by_start, std::bit_cast<std::uint64_t>(loop.back().to), {}, start);
        if (next == by_start.end() || next->from != loop.back().to) return false;
        loop.push_back(*next);
    }
    if (loop.size() < leaf_segs.size() || loop.back().to != loop.front().from) return false;
    std::ranges::copy(loop, leaf_segs.begin());
    return true;
}

// Puts the segs in order, if they are exactly one loop. Where walls overlap, they may join up and yet go round twice,
// so no two may start at one place.
bool sort_into_loop(std::span<LeafSeg> leaf_segs) {
    constexpr std::size_t most_searched = 100;
    if (leaf_segs.size() > most_searched) return sort_into_long_loop(leaf_segs);
    for (std::size_t next = 1; next < leaf_segs.size(); ++next) {
        const FixedPoint end = leaf_segs[next - 1].to;
        std::size_t following = 0, candidates = 0;
        for (std::size_t other = next; other < leaf_segs.size(); ++other) {
            const bool follows = coincide(leaf_segs[other].from, end);
            following = follows ? other : following;
            candidates += follows ? 1 : 0;
        }
        if (candidates != 1 || coincide(end, leaf_segs.front().from)) return false;
        std::swap(leaf_segs[next], leaf_segs[following]);
    }
    return leaf_segs.back().to == leaf_segs.front().from;
}

// Engines expect three segs or more, even of a cell with no area.
void pad_to_three(std::vector<LeafSeg>& loop) {
    while (loop.size() < 3) {
        const auto halved = std::ranges::min_element(loop, {}, &LeafSeg::is_real);
        LeafSeg first_half = *halved;
        halved->from =
            first_half.to = {std::midpoint(halved->from.x, halved->to.x), std::midpoint(halved->from.y, halved->to.y)};
        loop.insert(halved, first_half);
    }
}

void close_loop(const PartitionGeometry& geometry, const Ancestor* ancestors, std::vector<LeafSeg>& leaf_segs,
                std::size_t first) {
    const std::span<LeafSeg> own = std::span(leaf_segs).subspan(first);
    if (own.size() >= 3 && sort_into_loop(own)) return;
    std::vector<LeafSeg> real;
    std::ranges::copy_if(own, std::back_inserter(real), &LeafSeg::is_real);
    std::ranges::stable_sort(real, {}, &LeafSeg::divline);  // so that the two sides of a line weld alike
    std::vector<LeafSeg> loop = close_cell(geometry, real, ancestors);
    pad_to_three(loop);
    leaf_segs.resize(first);
    leaf_segs.insert(leaf_segs.end(), loop.begin(), loop.end());
}

// In a subsector that faces several sectors, the one with the greatest length of real segs wins. A line with one sector
// on both sides says nothing about what surrounds it, and counts only where there is no other.
SectorId majority_sector(const LineSectors& sectors, std::span<const LeafSeg> leaf_segs) {
    std::map<SectorId, std::pair<double, double>> lengths;
    for (const LeafSeg& leaf_seg : leaf_segs) {
        if (!leaf_seg.is_real) continue;
        const auto& sides = sectors[leaf_seg.line()];
        auto& [border, inner] = lengths[*sides[number(leaf_seg.facing)]];
        (sides.front() == sides.back() ? inner : border) += units_between(widen(leaf_seg.from), widen(leaf_seg.to));
    }
    return std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; })->first;
}

// The side walls of a see-through gate name a lower, open sector. They are drawn only if the subsector is in that one.
SectorId sector_of_mixed(const PartitionGeometry& geometry, std::span<const LeafSeg> leaf_segs) {
    const SectorId majority = majority_sector(geometry.sectors(), leaf_segs);
    const Sector& gate = geometry.level().sectors[majority];
    for (const LeafSeg& leaf_seg : leaf_segs) {
        if (gate.ceiling > gate.floor || !leaf_seg.is_real) continue;
        const auto [front, back] = geometry.sectors()[leaf_seg.line()];
        if (!front || back) continue;
        const Sector& named = geometry.level().sectors[*front];
        if (named.floor < gate.floor && named.ceiling > gate.floor) return *front;
    }
    return majority;
}

}  // namespace

bool start_with_sector(const PartitionGeometry& geometry, std::span<LeafSeg> leaf_segs, OptionalId<SectorId> sector) {
    const LineSectors& sectors = geometry.sectors();
    const auto sector_of = [&](const LeafSeg& seg) { return *sectors[seg.line()][number(seg.facing)]; };
    auto first_seg = std::ranges::find_if(leaf_segs, &LeafSeg::is_real);
    if (!sector) {
        sector = sector_of(*first_seg);
        bool is_mixed = false;
        for (const LeafSeg& leaf_seg : leaf_segs) is_mixed |= leaf_seg.is_real && sector_of(leaf_seg) != *sector;
        if (is_mixed) sector = sector_of_mixed(geometry, leaf_segs);
    }
    first_seg = std::find_if(first_seg, leaf_segs.end(), [&](const LeafSeg& leaf_seg) {
        return leaf_seg.is_real && sector_of(leaf_seg) == *sector;
    });
    if (first_seg == leaf_segs.end()) return false;
    std::rotate(leaf_segs.begin(), first_seg, leaf_segs.end());
    return true;
}

void add_subsector_segs(const PartitionGeometry& geometry, const BuildSegs& segs, const Ancestor* ancestors, bool is_gl,
                        std::vector<LeafSeg>& leaf_segs) {
    const std::size_t first = leaf_segs.size();
    bool has_seg = false;
    LeafSeg collapsed_seg;
    for (const BuildSeg& seg : segs) {
        if (seg.kind == SegKind::guard) continue;
        LeafSeg& leaf_seg = leaf_segs.emplace_back();
        if (seg.has_integer_ends()) {
            leaf_seg.from = {static_cast<Fixed>(seg.from_x) * fixed_one, static_cast<Fixed>(seg.from_y) * fixed_one};
            leaf_seg.to = {static_cast<Fixed>(seg.to_x) * fixed_one, static_cast<Fixed>(seg.to_y) * fixed_one};
        } else {
            leaf_seg.from = geometry.rounded_position(seg.from);
            leaf_seg.to = geometry.rounded_position(seg.to);
        }
        leaf_seg.divline = seg.divline;
        leaf_seg.facing = seg.facing;
        leaf_seg.is_real = seg.is_real();
        if (leaf_seg.is_collapsed()) {
            if (leaf_seg.is_real) collapsed_seg = leaf_seg;
            leaf_segs.pop_back();
        } else {
            has_seg |= leaf_seg.is_real;
        }
    }
    if (!has_seg) leaf_segs.push_back(collapsed_seg);  // a subsector needs one, to have a sector
    if (is_gl) close_loop(geometry, ancestors, leaf_segs, first);
}

}  // namespace cleave::detail::inline nodes::bsp
