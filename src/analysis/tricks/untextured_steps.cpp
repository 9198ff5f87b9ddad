#include "analysis/tricks/untextured_steps.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "analysis/regions/union_find.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A line between two different sectors, seen from one of them.
struct StepBorder {
    LineId line;
    SectorId near, far;
    SideId near_side, far_side;
};
using StepBorders = std::span<const StepBorder>;

// Each such line from both sides.
std::vector<StepBorder> step_borders(const Level& level) {
    std::vector<StepBorder> borders;
    borders.reserve(level.sides.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (!line.front || !line.back) continue;
        const std::optional<SectorId>&front = level.sides[*line.front].sector, &back = level.sides[*line.back].sector;
        if (!front || !back || *front == *back) continue;
        borders.push_back({id, *front, *back, *line.front, *line.back});
        borders.push_back({id, *back, *front, *line.back, *line.front});
    }
    return borders;
}

bool is_between_skies(const Level& level, const StepBorder& border) {
    const TextureId flat = level.sectors[border.near].ceiling_flat;
    return flat == level.sectors[border.far].ceiling_flat && is_sky_flat(level.textures[flat], level.definitions());
}

// How much of an outline each neighbour has.
class Neighbours {
public:
    void add(const Level& level, const StepBorder& border) {
        const Line& line = level.lines[border.line];
        lengths_[border.far] += line_length(level, line);
        lines_.push_back(border.line);
    }
    [[nodiscard]] SectorId longest() const {
        return std::ranges::max_element(lengths_, {}, [](const auto& entry) { return entry.second; })->first;
    }
    [[nodiscard]] const std::vector<LineId>& lines() const { return lines_; }

private:
    std::map<SectorId, double> lengths_;
    std::vector<LineId> lines_;
};

double plane_height(const Sector& sector, WallPart part) {
    return part == WallPart::lower ? sector.floor : sector.ceiling;
}

// For each sector, whether it is open and has no solid wall.
std::vector<bool> open_all_round(const Level& level) {
    std::vector<bool> is_open;
    is_open.reserve(level.sectors.size());
    for (const Sector& sector : level.sectors) is_open.push_back(sector.ceiling > sector.floor);
    for (const Line& line : level.lines) {
        if (line.back) continue;
        if (const std::optional<SectorId> front = level.sector(line, Facing::front)) is_open[number(*front)] = false;
    }
    return is_open;
}

// Takes out the sectors that have something drawn on a step round them.
void keep_undrawn(const Level& level, StepBorders borders, WallPart part, std::vector<bool>& members) {
    for (const StepBorder& border : borders) {
        if (!members[number(border.near)]) continue;
        const double rise =
            plane_height(level.sectors[border.far], part) - plane_height(level.sectors[border.near], part);
        const Side& seen = level.sides[(rise > 0) == (part == WallPart::lower) ? border.near_side : border.far_side];
        const bool is_drawn = part == WallPart::lower
                                  ? seen.lower != TextureId::none
                                  : seen.upper != TextureId::none || is_between_skies(level, border);
        if (rise != 0 && is_drawn) members[number(border.near)] = false;
    }
}

UnionFind<SectorId> connected(const Level& level, StepBorders borders, const std::vector<bool>& members) {
    UnionFind<SectorId> groups(level.sectors.size());
    for (const StepBorder& border : borders) {
        if (members[number(border.near)] && members[number(border.far)]) groups.join(border.near, border.far);
    }
    return groups;
}

// Leaves the groups whose neighbours are all at one height, other than their own.
void keep_under_bleeds(const Level& level, StepBorders borders, WallPart part, std::vector<bool>& members) {
    UnionFind<SectorId> groups = connected(level, borders, members);
    struct Outline {
        std::optional<double> height;
        bool is_level = true;
    };
    Table<SectorId, Outline> outlines{std::vector<Outline>(level.sectors.size())};
    for (const StepBorder& border : borders) {
        if (!members[number(border.near)] || members[number(border.far)]) continue;
        Outline& outline = outlines[groups.root(border.near)];
        const double height = plane_height(level.sectors[border.far], part);
        outline.is_level &= outline.height.value_or(height) == height;
        outline.height = height;
    }
    for (const SectorId sector : level.sectors.ids()) {
        const Outline& outline = outlines[groups.root(sector)];
        members[number(sector)] =
            outline.height && outline.is_level && outline.height != plane_height(level.sectors[sector], part);
    }
}

// Floor bleeds for WallPart::lower, and ceiling bleeds for WallPart::upper.
std::vector<Bleed> find_bleeds(const Level& level, StepBorders all_borders, WallPart part, std::vector<bool> members) {
    keep_undrawn(level, all_borders, part, members);
    std::vector<StepBorder> borders;
    std::ranges::copy_if(all_borders, std::back_inserter(borders),
                         [&](const StepBorder& border) { return bool{members[number(border.near)]}; });
    keep_under_bleeds(level, borders, part, members);
    if (std::ranges::find(members, true) == members.end()) return {};
    UnionFind<SectorId> groups = connected(level, borders, members);
    std::map<SectorId, Neighbours> outlines;
    for (const StepBorder& border : borders) {
        if (members[number(border.near)] && !members[number(border.far)]) {
            outlines[groups.root(border.near)].add(level, border);
        }
    }
    std::map<SectorId, std::vector<SectorId>> covered;
    for (const SectorId sector : level.sectors.ids()) {
        if (members[number(sector)]) covered[groups.root(sector)].push_back(sector);
    }
    std::vector<Bleed> bleeds;
    for (const auto& [root, outline] : outlines) {
        const SectorId source = outline.longest();
        bleeds.push_back({covered[root], outline.lines(), source, plane_height(level.sectors[source], part)});
    }
    return bleeds;
}

std::vector<TransparentDoor> find_transparent_doors(const Level& level, StepBorders borders) {
    constexpr double highest_sill = 8;
    struct Candidate {
        Neighbours neighbours;
        bool has_middle = false, is_untextured_sill = true;
    };
    std::map<SectorId, Candidate> shut;
    for (const StepBorder& border : borders) {
        const Sector& door = level.sectors[border.near];
        const Sector& room = level.sectors[border.far];
        if (door.ceiling != door.floor || room.ceiling <= room.floor) continue;
        const Side& face = level.sides[border.far_side];
        Candidate& candidate = shut[border.near];
        candidate.is_untextured_sill &= door.floor > room.floor && door.floor <= room.floor + highest_sill &&
                                        face.upper == TextureId::none && face.lower == TextureId::none;
        candidate.has_middle |= face.middle != TextureId::none;
        if (candidate.is_untextured_sill) candidate.neighbours.add(level, border);
    }
    std::vector<TransparentDoor> doors;
    for (const auto& [sector, candidate] : shut) {
        if (!candidate.is_untextured_sill || !candidate.has_middle) continue;
        doors.push_back({sector, candidate.neighbours.longest(), candidate.neighbours.lines()});
    }
    return doors;
}

std::vector<SkyStep> find_sky_steps(const Level& level, StepBorders borders) {
    std::map<SectorId, std::vector<LineId>> low;
    for (const StepBorder& border : borders) {
        if (level.sectors[border.near].ceiling < level.sectors[border.far].ceiling && is_between_skies(level, border)) {
            low[border.near].push_back(border.line);
        }
    }
    std::vector<SkyStep> steps;
    steps.reserve(low.size());
    for (auto& [sector, lines] : low) steps.push_back({sector, std::move(lines)});
    return steps;
}

}  // namespace

void find_untextured_steps(const Level& level, Tricks& tricks) {
    const std::vector<StepBorder> borders = step_borders(level);
    const std::vector<bool> is_open = open_all_round(level);
    tricks.floor_bleeds = find_bleeds(level, borders, WallPart::lower, is_open);
    tricks.ceiling_bleeds = find_bleeds(level, borders, WallPart::upper, is_open);
    tricks.doors = find_transparent_doors(level, borders);
    tricks.sky_steps = find_sky_steps(level, borders);
}

}  // namespace cleave::detail::inline analysis
