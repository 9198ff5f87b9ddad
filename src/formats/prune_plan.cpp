#include "formats/prune_plan.hpp"

#include <bit>

namespace cleave::detail::inline formats {
namespace {

Renumbering renumbering_of(const std::vector<bool>& is_kept) {
    Renumbering result;
    result.new_numbers.reserve(is_kept.size());
    for (std::uint32_t old = 0; old < is_kept.size(); ++old) {
        result.new_numbers.push_back(static_cast<std::uint32_t>(result.kept.size()));
        if (is_kept[old]) result.kept.push_back(old);
    }
    return result;
}

Renumbering lines_with_length(const Level& level) {
    std::vector<bool> is_kept;
    for (const Line& line : level.lines) is_kept.push_back(level.vertices[line.from] != level.vertices[line.to]);
    // A line with a bad vertex only seems to have no length, and its author may want to fix it.
    for (const BadReference& bad : level.bad_references) {
        using enum BadReference::Field;
        if (bad.field == line_from || bad.field == line_to) is_kept[bad.item] = true;
    }
    return renumbering_of(is_kept);
}

Renumbering merged_vertices(const Level& level, const Renumbering& lines) {
    constexpr std::uint32_t unseen = UINT32_MAX;
    Renumbering result{.new_numbers = std::vector(level.vertices.size(), unseen)};
    // A hash table of the first vertex at each point.
    std::vector<OptionalId<VertexId>> firsts(std::bit_ceil(2 * std::size_t{level.vertices.size()} + 1));
    const auto first_at_same_point = [&](VertexId id) {
        const auto point = std::bit_cast<std::uint64_t>(level.vertices[id]);
        const std::uint64_t hash = (point ^ (point >> 29)) * 0x9E37'79B9'7F4A'7C15U;
        for (auto slot = static_cast<std::size_t>(hash >> (std::countl_zero(std::uint64_t{firsts.size()}) + 1));;
             ++slot) {
            OptionalId<VertexId>& first = firsts[slot & (firsts.size() - 1)];
            if (!first) first = id;
            if (level.vertices[*first] == level.vertices[id]) return *first;
        }
    };
    for (const std::uint32_t old : lines.kept) {
        const Line& line = level.lines[LineId{old}];
        for (const VertexId id : {line.from, line.to}) {
            if (result.new_numbers[number(id)] != unseen) continue;
            // Merging would lose a vertex's own keys, such as the heights of a slope.
            const VertexId first = level.vertex_properties.list.all(number(id)).empty() ? first_at_same_point(id) : id;
            if (first == id) {
                result.new_numbers[number(id)] = static_cast<std::uint32_t>(result.kept.size());
                result.kept.push_back(number(id));
            } else {
                result.new_numbers[number(id)] = result.new_numbers[number(first)];
            }
        }
    }
    return result;
}

}  // namespace

PrunePlan plan_pruning(const Level& level, const PruneOptions& options) {
    PrunePlan plan;
    if (options.lines_and_vertices) {
        plan.lines = lines_with_length(level);
        plan.vertices = merged_vertices(level, plan.lines);
    } else {
        plan.lines = renumbering_of(std::vector(level.lines.size(), true));
        plan.vertices = renumbering_of(std::vector(level.vertices.size(), true));
    }
    std::vector<bool> sides(level.sides.size(), !options.sides_and_sectors);
    std::vector<bool> sectors(level.sectors.size(), !options.sides_and_sectors);
    for (const std::uint32_t old : plan.lines.kept) {
        const Line& line = level.lines[LineId{old}];
        for (const Facing facing : both_facings) {
            if (const std::optional<SideId> side = line.side(facing)) sides[number(*side)] = true;
            if (const std::optional<SectorId> sector = level.sector(line, facing)) sectors[number(*sector)] = true;
        }
    }
    plan.sides = renumbering_of(sides);
    plan.sectors = renumbering_of(sectors);
    return plan;
}

}  // namespace cleave::detail::inline formats
