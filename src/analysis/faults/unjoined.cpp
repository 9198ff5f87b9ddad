#include "analysis/faults/unjoined.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A vertex where unequal numbers of a sector's sides arrive and leave.
struct LooseEnd {
    VertexId vertex{};
    SectorId sector{};
    int arrivals = 0;  // less departures
};

// For each vertex, the sum of a hash of the sector of each side that arrives, less those that leave. It is zero where
// they pair up, which is nearly everywhere.
Table<VertexId, std::uint64_t> side_balances(const Level& level) {
    Table<SideId, std::uint64_t> hashes;
    hashes.rows.reserve(level.sides.size());
    for (const Side& side : level.sides) {
        std::uint64_t mixed = side.sector ? std::uint64_t{number(*side.sector)} + 1 : 0;
        for (int round = 0; round < 3; ++round) mixed = (mixed ^ mixed >> 29) * 0x9E37'79B9'7F4A'7C15U;
        hashes.add(mixed);
    }
    Table<VertexId, std::uint64_t> balances{std::vector<std::uint64_t>(level.vertices.size())};
    for (const Line& line : level.lines) {
        const std::uint64_t arriving = (line.front ? hashes[*line.front] : 0) - (line.back ? hashes[*line.back] : 0);
        balances[line.to] += arriving;
        balances[line.from] -= arriving;
    }
    return balances;
}

// By vertex.
std::vector<LooseEnd> loose_ends(const Level& level, const Groups<VertexId, LineId>& lines_at) {
    std::vector<LooseEnd> ends;
    Table<SectorId, int> arrivals{std::vector<int>(level.sectors.size())};
    const Table<VertexId, std::uint64_t> balances = side_balances(level);
    for (const VertexId vertex : level.vertices.ids()) {
        if (balances[vertex] == 0) continue;
        const auto for_each_side = [&](auto visit) {
            for (const LineId id : lines_at[vertex]) {
                const Line& line = level.lines[id];
                for (const Facing facing : both_facings) {
                    const std::optional<SectorId> sector = level.sector(line, facing);
                    if (sector) visit(*sector, (line.to == vertex) == (facing == Facing::front) ? 1 : -1);
                }
            }
        };
        for_each_side([&](SectorId sector, int step) { arrivals[sector] += step; });
        for_each_side([&](SectorId sector, int /*step*/) {
            if (arrivals[sector] != 0) ends.push_back({vertex, sector, std::exchange(arrivals[sector], 0)});
        });
    }
    return ends;
}

struct Pair {
    double distance;
    VertexId first, second;
    auto operator<=>(const Pair&) const = default;
};

// Where a sector's border stops at one vertex and goes on from another nearby. Nearest first.
std::vector<Pair> near_pairs(const Level& level, const std::vector<LooseEnd>& ends) {
    constexpr int cell_bits = 18;  // a cell is as wide as the reach
    static_assert(to_units(1 << cell_bits) >= max_join_distance);
    constexpr std::size_t max_in_cell = 16;  // a heap of vertices at one place must not cost the square of its size
    std::map<std::tuple<SectorId, int, int>, std::vector<VertexId>> departures;
    for (const LooseEnd& end : ends) {
        if (end.arrivals > 0) continue;
        const Vertex at = level.vertices[end.vertex];
        std::vector<VertexId>& cell = departures[{end.sector, at.x >> cell_bits, at.y >> cell_bits}];
        if (cell.size() < max_in_cell) cell.push_back(end.vertex);
    }
    std::vector<Pair> pairs;
    for (const LooseEnd& end : ends) {
        if (end.arrivals < 0) continue;
        const Vertex at = level.vertices[end.vertex];
        for (int around = 0; around < 9; ++around) {
            const auto cell = departures.find(
                {end.sector, (at.x >> cell_bits) + around % 3 - 1, (at.y >> cell_bits) + around / 3 - 1});
            if (cell == departures.end()) continue;
            for (const VertexId other : cell->second) {
                const double distance = units_between(widen(at), widen(level.vertices[other]));
                if (distance <= max_join_distance) pairs.push_back({distance, end.vertex, other});
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

class VertexJoiner {
public:
    VertexJoiner(const Level& level, const Groups<VertexId, LineId>& lines_at)
        : level_(level), lines_at_(lines_at), states_{std::vector<VertexState>(level.vertices.size())} {}

    void offer(VertexId first, VertexId second, bool opens_sector) {
        // With a line between them, the fault is that line's.
        if (has_short_line(first, second)) return;
        const auto [stray, keep] =
            priority(first) < priority(second) ? std::pair(first, second) : std::pair(second, first);
        if (states_[stray] != VertexState::free || states_[keep] == VertexState::stray) return;
        states_[stray] = VertexState::stray;
        states_[keep] = VertexState::kept;
        found_.push_back({keep, stray, {lines_at_[stray].begin(), lines_at_[stray].end()}, opens_sector});
    }
    [[nodiscard]] bool is_stray(VertexId vertex) const { return states_[vertex] == VertexState::stray; }
    [[nodiscard]] std::vector<UnjoinedVertices> take() && { return std::move(found_); }

private:
    enum class VertexState : std::uint8_t { free, kept, stray };

    bool has_short_line(VertexId first, VertexId second) {
        if (!std::exchange(knows_short_lines_, true)) {
            for (const Line& line : level_.lines) {
                if (line_length(level_, line) <= max_join_distance)
                    short_lines_.insert(std::minmax(line.from, line.to));
            }
        }
        return short_lines_.contains(std::minmax(first, second));
    }

    // The vertex with more lines stays, and then the one on the coarser grid, and then the older.
    [[nodiscard]] std::tuple<bool, std::size_t, int, std::uint32_t> priority(VertexId vertex) const {
        const Vertex at = level_.vertices[vertex];
        return {states_[vertex] == VertexState::kept, lines_at_[vertex].size(),
                std::countr_zero(static_cast<std::uint32_t>(at.x | at.y)), ~number(vertex)};
    }

    const Level& level_;
    const Groups<VertexId, LineId>& lines_at_;
    Table<VertexId, VertexState> states_;
    std::set<std::pair<VertexId, VertexId>> short_lines_;
    bool knows_short_lines_ = false;
    std::vector<UnjoinedVertices> found_;
};

}  // namespace

Groups<VertexId, LineId> lines_by_vertex(const Level& level) {
    std::vector<Groups<VertexId, LineId>::Member> ends;
    ends.reserve(std::size_t{2} * level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.from == line.to || (!line.front && !line.back)) continue;
        ends.emplace_back(line.from, id);
        ends.emplace_back(line.to, id);
    }
    return {level.vertices.size(), ends};
}

std::vector<UnjoinedVertices> find_unjoined(const Level& level, const Regions& regions,
                                            const Groups<VertexId, LineId>& lines_at) {
    VertexJoiner joiner(level, lines_at);
    for (const Pair& pair : near_pairs(level, loose_ends(level, lines_at))) joiner.offer(pair.first, pair.second, true);

    Table<PointId, OptionalId<VertexId>> settled{
        std::vector<OptionalId<VertexId>>(regions.triangulation.point_count())};
    for (const VertexId vertex : level.vertices.ids()) {
        if (lines_at[vertex].empty() || joiner.is_stray(vertex)) continue;
        OptionalId<VertexId>& first = settled[regions.triangulation.id_of_input(number(vertex))];
        if (first) joiner.offer(*first, vertex, false);
        if (!first || joiner.is_stray(*first)) first = vertex;
    }
    return std::move(joiner).take();
}

}  // namespace cleave::detail::inline analysis
