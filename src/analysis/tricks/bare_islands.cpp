#include "analysis/tricks/bare_islands.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/sort_distinct.hpp"
#include "game/maps/sky.hpp"

namespace cleave::detail::inline analysis {
namespace {

// What the lines round one face have in common, for one part of their walls.
struct IslandOutline {
    bool is_bare = true;
    bool sticks_out = false, recedes = false;  // at some line; a floor sticks out if it is the higher
    std::vector<LineId> lines;
};

void add_to_outline(const Level& level, LineId id, Facing facing, SectorId inside, WallPart part,
                    IslandOutline& outline) {
    const Line& line = level.lines[id];
    const std::optional<SideId> inner = line.side(facing), outer = line.side(opposite(facing));
    const std::optional<SectorId> named = level.sector(line, facing);
    const std::optional<SectorId> around = level.sector(line, opposite(facing));
    if (!inner || !outer || !around) {
        // The side walls of a gate name an open sector, so that they have a height.
        outline.is_bare &= named && named != inside;
        return;
    }
    if (named == around) return;
    const Sector &own = level.sectors[inside], &other = level.sectors[*around];
    const double rise = part == WallPart::lower ? own.floor - other.floor : other.ceiling - own.ceiling;
    const Side& seen = level.sides[rise > 0 ? *outer : *inner];
    const auto has_sky = [&](const Sector& sector) {
        return is_sky_flat(level.textures[sector.ceiling_flat], level.definitions());
    };
    const bool ends_view = own.ceiling <= other.floor || own.floor >= other.ceiling;
    const bool is_drawn = part == WallPart::lower ? seen.lower != TextureId::none
                                                  : seen.upper != TextureId::none || (has_sky(own) && has_sky(other));
    outline.is_bare &= rise != 0 && !is_drawn && !ends_view;
    outline.sticks_out |= rise > 0;
    outline.recedes |= rise < 0;
    if (outline.is_bare) outline.lines.push_back(id);
}

// Those of the lower parts, and those of the upper.
using IslandOutlines = std::array<IslandOutline, 2>;
constexpr std::array island_parts = {WallPart::lower, WallPart::upper};

Table<RegionId, IslandOutlines> outlines_of_faces(const Level& level, const Regions& regions) {
    Table<RegionId, IslandOutlines> outlines{std::vector<IslandOutlines>(regions.regions.size())};
    for (const EdgeId edge : regions.edges.ids()) {
        for (const Facing facing : both_facings) {
            const Region& region = regions.regions[regions.edges[edge].region(facing)];
            IslandOutlines& both = outlines[region.face];
            if ((unsigned{both[0].is_bare} | unsigned{both[1].is_bare}) == 0) continue;
            for (std::size_t part = 0; part < both.size(); ++part) {
                both[part].is_bare &= region.drawn && !regions.along_edge[edge].empty();
                if (!both[part].is_bare || !region.drawn) continue;
                for (const LineSpan& span : regions.along_edge[edge])
                    add_to_outline(level, span.line, span.matching(facing), *region.drawn, island_parts[part],
                                   both[part]);
            }
        }
    }
    return outlines;
}

}  // namespace

std::vector<BareIsland> find_bare_islands(const Level& level, const Regions& regions, const Tricks& tricks) {
    constexpr std::size_t fewest_lines = 2;  // of a gate across a passage
    std::map<std::tuple<SectorId, WallPart, bool>, std::vector<LineId>> by_sector;
    const Table<RegionId, IslandOutlines> outlines = outlines_of_faces(level, regions);
    for (std::size_t index = 0; index < island_parts.size(); ++index) {
        const WallPart part = island_parts[index];
        for (const RegionId face : outlines.ids()) {
            const IslandOutline& outline = outlines[face][index];
            const std::optional<SectorId> sector = regions.regions[face].drawn;
            const auto is_explained = [&](LineId line) { return tricks.explains_absent(line, part); };
            if (!sector || !outline.is_bare || outline.sticks_out == outline.recedes ||
                outline.lines.size() < fewest_lines || std::ranges::all_of(outline.lines, is_explained))
                continue;
            std::ranges::copy(outline.lines, std::back_inserter(by_sector[{*sector, part, outline.sticks_out}]));
        }
    }
    std::vector<BareIsland> islands;
    for (auto& [key, lines] : by_sector) {
        sort_distinct(lines);
        islands.push_back({std::get<SectorId>(key), std::get<WallPart>(key), std::get<bool>(key), std::move(lines)});
    }
    return islands;
}

}  // namespace cleave::detail::inline analysis
