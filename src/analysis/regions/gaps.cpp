#include "analysis/regions/gaps.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "geom/z_order.hpp"

namespace cleave::detail::inline analysis {
namespace {

// Where a sector's border reaches or leaves a point.
struct End {
    SectorId sector{};
    std::uint64_t place = 0;
    PointId point{};
    int arrivals = 0;  // less departures
    bool lacks_line = false;
};

// Calls visit(sector, from, to, region) for each side that borders a sector, which is on the right of from and to.
template <class Visit>
void for_each_border(const Level& level, const Regions& traced, Visit visit) {
    for (const EdgeId id : traced.edges.ids()) {
        const Edge& edge = traced.edges[id];
        for (const LineSpan& line_span : traced.along_edge[id]) {
            const Line& line = level.lines[line_span.line];
            const std::optional<SectorId> front = level.sector(line, line_span.matching(Facing::front));
            const std::optional<SectorId> back = level.sector(line, line_span.matching(Facing::back));
            if (front == back) continue;
            if (front) visit(*front, edge.from, edge.to, edge.front);
            if (back) visit(*back, edge.to, edge.from, edge.back);
        }
    }
}

// One for each sector and point with unequal numbers of sides arriving and leaving, by sector and then by place.
std::vector<End> open_ends(const Level& level, const Triangulation& triangulation, const Regions& traced) {
    // Nearly every point is closed, and there the scrambled sector numbers cancel.
    struct Junction {
        std::uint64_t balance = 0;
        int arrivals = 0;  // of all sectors together, which a wrong reference leaves at 0
        OptionalId<PointId> neighbour;
        bool leads_on = false;
    };
    Table<PointId, Junction> junctions{std::vector<Junction>(triangulation.point_count())};
    const auto meet = [&](PointId point, PointId neighbour, std::uint64_t weight) {
        Junction& junction = junctions[point];
        junction.balance += weight;
        junction.leads_on |= junction.neighbour && *junction.neighbour != neighbour;
        junction.neighbour = neighbour;
    };
    for_each_border(level, traced, [&](SectorId sector, PointId from, PointId to, RegionId /*region*/) {
        std::uint64_t weight = (number(sector) + std::uint64_t{1}) * 0x9E37'79B9'7F4A'7C15U;
        weight *= weight >> 29 | 1;
        meet(to, from, weight);
        meet(from, to, 0 - weight);
        ++junctions[to].arrivals;
        --junctions[from].arrivals;
    });
    if (std::ranges::all_of(junctions, [](const Junction& junction) { return junction.balance == 0; })) return {};

    std::vector<End> ends;
    for_each_border(level, traced, [&](SectorId sector, PointId from, PointId to, RegionId region) {
        for (const PointId point : {from, to}) {
            const Junction& junction = junctions[point];
            if (junction.balance == 0) continue;
            const bool leaks = region == RegionId::outside && junction.arrivals != 0;
            ends.push_back({sector, z_order(triangulation.position(point)), point, point == to ? 1 : -1,
                            leaks || !junction.leads_on});
        }
    });
    std::ranges::sort(ends, {}, [](const End& end) { return std::pair(end.sector, end.place); });
    std::vector<End> summed;
    for (const End& end : ends) {
        if (summed.empty() || summed.back().sector != end.sector || summed.back().point != end.point) {
            summed.push_back(end);
        } else {
            summed.back().arrivals += end.arrivals;
            summed.back().lacks_line |= end.lacks_line;
        }
    }
    std::erase_if(summed, [](const End& end) { return end.arrivals == 0; });
    return summed;
}

struct Pairing {
    double cost;
    std::size_t first, second;
};

// Likeliest first. Each end is tried only with those that follow it closely, so thousands of ends cost linear time.
std::vector<Pairing> pairings(const Triangulation& triangulation, std::span<const End> ends) {
    constexpr std::size_t window = 24;
    std::vector<Pairing> found;
    for (std::size_t first = 0; first < ends.size(); ++first) {
        for (std::size_t second = first + 1; second < std::min(ends.size(), first + window); ++second) {
            const End& a = ends[first];
            const End& b = ends[second];
            if (a.sector != b.sector) break;
            if ((a.arrivals > 0) == (b.arrivals > 0) || !(a.lacks_line || b.lacks_line)) continue;
            const double penalty = a.lacks_line && b.lacks_line ? 1 : 2;
            found.push_back(
                {penalty * units_between(triangulation.at(a.point), triangulation.at(b.point)), first, second});
        }
    }
    std::ranges::sort(found, {}, [](const Pairing& pair) { return std::tuple(pair.cost, pair.first, pair.second); });
    return found;
}

}  // namespace

std::vector<Segment> find_gaps(const Level& level, const Triangulation& triangulation, const Regions& traced) {
    std::vector<End> ends = open_ends(level, triangulation, traced);
    std::vector<Segment> gaps;
    // Ends that were out of each other's reach come nearer as those between them are paired off.
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        for (const Pairing& pair : pairings(triangulation, ends)) {
            End& a = ends[pair.first];
            End& b = ends[pair.second];
            if (a.arrivals == 0 || b.arrivals == 0) continue;
            const int step = a.arrivals > 0 ? 1 : -1;
            a.arrivals -= step;
            b.arrivals += step;
            gaps.push_back({a.point, b.point, gap_label});
        }
        std::erase_if(ends, [](const End& end) { return end.arrivals == 0; });
    }
    return gaps;
}

}  // namespace cleave::detail::inline analysis
