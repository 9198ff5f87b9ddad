#include "analysis/tricks/tricks.hpp"

#include <algorithm>
#include <map>

#include "analysis/regions/sector_mismatch.hpp"
#include "analysis/tricks/bare_islands.hpp"
#include "analysis/tricks/untextured_steps.hpp"

namespace cleave::detail::inline analysis {
namespace {

std::vector<SelfReference> find_self_references(const Level& level, const Regions& regions) {
    std::map<std::pair<SectorId, std::optional<SectorId>>, std::vector<LineId>> groups;
    for (const LineId line : self_referencing_lines(level, regions)) {
        const std::optional<SectorId> sector = level.sector(level.lines[line], Facing::front);
        std::optional<SectorId> around;
        for (const LineSpan& line_span : regions.of_line[line]) {
            for (const Facing facing : both_facings) {
                const std::optional<SectorId> drawn = regions.regions[regions.beside(line_span, facing)].drawn;
                if (drawn && drawn != sector) around = drawn;
            }
        }
        if (sector) groups[{*sector, around}].push_back(line);
    }
    std::vector<SelfReference> found;
    found.reserve(groups.size());
    for (auto& [key, lines] : groups) found.push_back({key.first, key.second, std::move(lines)});
    return found;
}

std::vector<LineStack> find_stacks(const Level& level, const Regions& regions) {
    const auto ends = [&](const LineSpan& line_span) {
        const Line& line = level.lines[line_span.line];
        return std::pair(level.vertices[line_span.reversed ? line.to : line.from],
                         level.vertices[line_span.reversed ? line.from : line.to]);
    };
    std::vector<LineStack> stacks;
    for (const EdgeId edge : regions.edges.ids()) {
        const std::span<const LineSpan> layers = regions.along_edge[edge];
        if (layers.size() < 2 || regions.of_line[layers[0].line][0].edge != edge) continue;
        const auto belongs = [&](const LineSpan& layer) {
            return level.lines[layer.line].front && level.lines[layer.line].back && ends(layer) == ends(layers[0]);
        };
        // Otherwise they are what is left of a sector that was squeezed flat.
        const auto fits_the_plan = [&](const LineSpan& layer) {
            return sector_on_both_sides(level, level.lines[layer.line]) || sides_match_owners(level, regions, layer);
        };
        if (!std::ranges::all_of(layers, belongs) || !std::ranges::all_of(layers, fits_the_plan)) continue;
        LineStack& stack = stacks.emplace_back();
        for (const LineSpan& layer : layers) stack.lines.push_back(layer.line);
    }
    std::ranges::sort(stacks, {}, &LineStack::lines);
    return stacks;
}

// A wall that has a room behind only a part of it is there by mistake, and one with the void in front is back to front.
std::vector<OneWayWindow> find_windows(const Level& level, const Regions& regions) {
    std::vector<OneWayWindow> windows;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const std::span<const LineSpan> line_spans = regions.of_line[id];
        if (line.back || line.has(LineFlag::two_sided) || line_spans.size() != 1) continue;
        const std::optional<SectorId> behind = regions.regions[regions.beside(line_spans[0], Facing::back)].drawn;
        if (!behind || regions.along_edge[line_spans[0].edge].size() > 1) continue;
        if (regions.regions[regions.beside(line_spans[0], Facing::front)].drawn) windows.push_back({id, *behind});
    }
    return windows;
}

void fill_shown(const Level& level, Tricks& tricks) {
    tricks.shown.rows.reserve(level.sectors.size());
    for (const SectorId sector : level.sectors.ids()) tricks.shown.add({sector, sector});
    for (const Bleed& bleed : tricks.floor_bleeds) {
        for (const SectorId sector : bleed.sectors) tricks.shown[sector].floor = bleed.source;
    }
    for (const Bleed& bleed : tricks.ceiling_bleeds) {
        for (const SectorId sector : bleed.sectors) tricks.shown[sector].ceiling = bleed.source;
    }
    for (const TransparentDoor& door : tricks.doors) {
        tricks.shown[door.door] = {tricks.shown[door.source].floor, tricks.shown[door.source].ceiling, true};
    }
}

void fill_roles(const Level& level, Tricks& tricks) {
    using Role = Tricks::Role;
    tricks.roles.rows.resize(level.lines.size());
    const auto mark = [&](const std::vector<LineId>& lines, bool Role::*role) {
        for (const LineId line : lines) tricks.roles[line].*role = true;
    };
    for (const SelfReference& each : tricks.self_references) mark(each.lines, &Role::is_self_referencing);
    for (const LineStack& stack : tricks.stacks) mark(stack.lines, &Role::is_stacked);
    for (const SkyStep& step : tricks.sky_steps) mark(step.lines, &Role::hides_upper);
    for (const OneWayWindow& window : tricks.windows) tricks.roles[window.line].is_window = true;
    for (const TransparentDoor& door : tricks.doors) {
        mark(door.lines, &Role::hides_upper);
        mark(door.lines, &Role::hides_lower);
    }
    // The steps between the sectors under one bleeding flat are hidden like those of its outline.
    for (const LineId id : level.lines.ids()) {
        if (!level.lines[id].back) continue;
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> sector = level.sector(level.lines[id], facing);
            if (!sector || tricks.shown[*sector].is_transparent_door) continue;
            tricks.roles[id].hides_lower |= tricks.shown[*sector].floor != sector;
            tricks.roles[id].hides_upper |= tricks.shown[*sector].ceiling != sector;
        }
    }
}

}  // namespace

Tricks find_tricks(const Level& level, const Regions& regions) {
    Tricks tricks{.self_references = find_self_references(level, regions),
                  .stacks = find_stacks(level, regions),
                  .windows = find_windows(level, regions)};
    find_untextured_steps(level, tricks);
    fill_shown(level, tricks);
    fill_roles(level, tricks);
    tricks.islands = find_bare_islands(level, regions, tricks);
    for (const BareIsland& island : tricks.islands) {
        const Sector& sector = level.sectors[island.sector];
        tricks.shown[island.sector].is_see_through_gate |=
            island.part == WallPart::upper && island.sticks_out && sector.ceiling <= sector.floor;
        for (const LineId line : island.lines) {
            tricks.roles[line].has_bare_upper |= island.part == WallPart::upper;
            tricks.roles[line].has_bare_lower |= island.part == WallPart::lower;
        }
    }
    return tricks;
}

}  // namespace cleave::detail::inline analysis
