#include "analysis/regions/regions_near.hpp"

#include <algorithm>
#include <bit>

namespace cleave::detail::inline analysis {
namespace {

// Which cells of a coarse grid over a level some boxes touch.
class BoxGrid {
public:
    explicit BoxGrid(const Bounds& extent) : extent_(extent) {}

    void mark(const Bounds& box) {
        for (std::size_t at = row(box.low); at <= row(box.high); ++at) rows_[at] |= columns(box);
    }
    [[nodiscard]] bool touches(const Bounds& box) const {
        std::uint64_t marked = 0;
        for (std::size_t at = row(box.low); at <= row(box.high); ++at) marked |= rows_[at];
        return (marked & columns(box)) != 0;
    }

private:
    static constexpr std::int64_t cells = 64;

    static std::size_t cell(std::int64_t at, std::int64_t low, std::int64_t high) {
        return static_cast<std::size_t>((std::clamp(at, low, high) - low) * cells / (high - low + 1));
    }
    [[nodiscard]] std::size_t row(FixedPoint at) const { return cell(at.y, extent_.low.y, extent_.high.y); }
    [[nodiscard]] std::size_t column(FixedPoint at) const { return cell(at.x, extent_.low.x, extent_.high.x); }
    [[nodiscard]] std::uint64_t columns(const Bounds& box) const {
        return (std::uint64_t{2} << column(box.high)) - (std::uint64_t{1} << column(box.low));
    }

    Bounds extent_;
    std::array<std::uint64_t, cells> rows_{};
};

struct SectorOutline {
    Bounds box{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    std::uint64_t balance = 0;  // the scrambled ends of its sides less their starts, which cancel round a loop
};

std::uint64_t scrambled(FixedPoint point) {
    const std::uint64_t product = std::bit_cast<std::uint64_t>(point) * 0x9E37'79B9'7F4A'7C15U;
    return (product ^ (product >> 32)) * 0x9E37'79B9'7F4A'7C15U;
}

Table<SectorId, SectorOutline> sector_outlines(const Level& level, const LineSectors& sectors) {
    Table<SectorId, SectorOutline> outlines{std::vector<SectorOutline>(level.sectors.size())};
    for (const LineId id : level.lines.ids()) {
        const Vertex from = level.vertices[level.lines[id].from];
        const Vertex to = level.vertices[level.lines[id].to];
        std::uint64_t step = scrambled(to) - scrambled(from);
        for (const OptionalId<SectorId> sector : sectors[id]) {
            if (sector) {
                outlines[*sector].box = bounds_union(outlines[*sector].box, bounds_of(from, to));
                outlines[*sector].balance += step;
            }
            step = 0 - step;
        }
    }
    return outlines;
}

// For each sector, whether it reaches the boxes. Nothing if one that does is unclosed.
std::optional<std::vector<std::uint8_t>> sectors_near(const Level& level, const LineSectors& sectors,
                                                      std::span<const Bounds> boxes) {
    const Table<SectorId, SectorOutline> outlines = sector_outlines(level, sectors);
    Bounds extent = boxes.front();
    for (const SectorOutline& outline : outlines) extent = bounds_union(extent, outline.box);
    BoxGrid grid(extent);
    for (const Bounds& box : boxes) grid.mark(box);
    std::vector<std::uint8_t> is_near;
    for (const SectorOutline& outline : outlines) {
        is_near.push_back(outline.box.low.x <= outline.box.high.x && grid.touches(outline.box) ? 1 : 0);
        if (is_near.back() != 0 && outline.balance != 0) return std::nullopt;
    }
    return is_near;
}

// The sides that face some sectors, as a level in which each sector has one sidedef, with the sector's own number.
Level part_of(const Level& level, const LineSectors& sectors, const std::vector<std::uint8_t>& is_kept,
              Table<LineId, LineId>& whole_lines) {
    Level part{.origin = level.origin};
    part.sectors.rows.resize(level.sectors.size());
    for (const SectorId sector : level.sectors.ids()) part.sides.add({.sector = sector});
    std::vector<OptionalId<VertexId>> copies(level.vertices.size());
    const auto copy_of = [&](VertexId vertex) {
        OptionalId<VertexId>& copy = copies[number(vertex)];
        if (!copy) copy = part.vertices.add(level.vertices[vertex]);
        return *copy;
    };
    const auto keeps = [&](OptionalId<SectorId> sector) { return sector && is_kept[number(*sector)] != 0; };
    for (const LineId id : level.lines.ids()) {
        const auto [front, back] = sectors[id];
        if (!keeps(front) && !keeps(back)) continue;
        Line& line = part.lines.rows.emplace_back();
        line.from = copy_of(level.lines[id].from);
        line.to = copy_of(level.lines[id].to);
        if (keeps(front)) line.front = SideId{front.code()};
        if (keeps(back)) line.back = SideId{back.code()};
        whole_lines.add(id);
    }
    return part;
}

}  // namespace

std::optional<Regions> find_regions_near(const Level& level, const LineSectors& sectors,
                                         std::span<const Bounds> boxes) {
    const std::optional<std::vector<std::uint8_t>> is_near = sectors_near(level, sectors, boxes);
    if (!is_near) return std::nullopt;
    Table<LineId, LineId> whole_lines;
    const Level part = part_of(level, sectors, *is_near, whole_lines);
    if (part.lines.size() > level.lines.size() / 2) return std::nullopt;

    Regions found = find_regions(part);
    std::vector<Groups<EdgeId, LineSpan>::Member> by_edge;
    std::vector<Groups<LineId, LineSpan>::Member> by_line;
    for (const EdgeId edge : found.edges.ids()) {
        for (LineSpan line_span : found.along_edge[edge]) {
            line_span.line = whole_lines[line_span.line];
            by_edge.emplace_back(edge, line_span);
            by_line.emplace_back(line_span.line, line_span);
        }
    }
    found.along_edge = {found.edges.size(), by_edge};
    found.of_line = {level.lines.size(), by_line};
    return found;
}

}  // namespace cleave::detail::inline analysis
