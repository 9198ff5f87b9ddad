#include "analysis/tricks/untextured_steps.hpp"

#include <algorithm>
#include <map>

#include "analysis/regions/union_find.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A line between two different sectors, seen from one of them.
struct StepBorder {
    LineId line;
    SectorId near, far;
    const Side& near_side;
    const Side& far_side;
};

// Visits each such line from both sides.
template <class Visit>
void for_each_border(const Level& level, Visit visit) {
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (!line.front || !line.back) continue;
        const Side& front = level.sides[*line.front];
        const Side& back = level.sides[*line.back];
        if (!front.sector || !back.sector || front.sector == back.sector) continue;
        visit(StepBorder{id, *front.sector, *back.sector, front, back});
        visit(StepBorder{id, *back.sector, *front.sector, back, front});
    }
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

// For each sector, whether it is open and has no solid wall, and nothing is drawn on any step round it.
std::vector<bool> with_nothing_drawn(const Level& level, WallPart part) {
    std::vector<bool> untextured;
    untextured.reserve(level.sectors.size());
    for (const Sector& sector : level.sectors) untextured.push_back(sector.ceiling > sector.floor);
    for (const Line& line : level.lines) {
        const std::optional<SectorId> front = level.sector(line, Facing::front);
        if (front && !line.back) untextured[number(*front)] = false;
    }
    for_each_border(level, [&](const StepBorder& border) {
        const Sector& near = level.sectors[border.near];
        const Sector& far = level.sectors[border.far];
        const bool is_drawn = part == WallPart::lower
                                  ? far.floor > near.floor && border.near_side.lower != TextureId::none
                                  : far.ceiling < near.ceiling &&
                                        (border.near_side.upper != TextureId::none || is_between_skies(level, border));
        if (is_drawn) untextured[number(border.near)] = untextured[number(border.far)] = false;
    });
    return untextured;
}

UnionFind<SectorId> connected(const Level& level, const std::vector<bool>& members) {
    UnionFind<SectorId> groups(level.sectors.size());
    for_each_border(level, [&](const StepBorder& border) {
        if (members[number(border.near)] && members[number(border.far)]) groups.join(border.near, border.far);
    });
    return groups;
}

// For each sector, whether it is in an untextured group whose neighbours are all at one height, other than its own.
std::vector<bool> under_bleeds(const Level& level, WallPart part) {
    std::vector<bool> members = with_nothing_drawn(level, part);
    UnionFind<SectorId> groups = connected(level, members);
    struct Outline {
        std::optional<double> height;
        bool is_level = true;
    };
    Table<SectorId, Outline> outlines{std::vector<Outline>(level.sectors.size())};
    for_each_border(level, [&](const StepBorder& border) {
        if (!members[number(border.near)] || members[number(border.far)]) return;
        Outline& outline = outlines[groups.root(border.near)];
        const double height = plane_height(level.sectors[border.far], part);
        outline.is_level &= outline.height.value_or(height) == height;
        outline.height = height;
    });
    for (const SectorId sector : level.sectors.ids()) {
        const Outline& outline = outlines[groups.root(sector)];
        members[number(sector)] =
            outline.height && outline.is_level && outline.height != plane_height(level.sectors[sector], part);
    }
    return members;
}

}  // namespace

std::vector<Bleed> find_bleeds(const Level& level, WallPart part) {
    const std::vector<bool> members = under_bleeds(level, part);
    if (std::ranges::find(members, true) == members.end()) return {};
    UnionFind<SectorId> groups = connected(level, members);
    std::map<SectorId, Neighbours> outlines;
    for_each_border(level, [&](const StepBorder& border) {
        if (members[number(border.near)] && !members[number(border.far)]) {
            outlines[groups.root(border.near)].add(level, border);
        }
    });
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

std::vector<TransparentDoor> find_transparent_doors(const Level& level) {
    constexpr double highest_sill = 8;
    struct Candidate {
        Neighbours neighbours;
        bool has_middle = false, is_untextured_sill = true;
    };
    std::map<SectorId, Candidate> shut;
    for_each_border(level, [&](const StepBorder& border) {
        const Sector& door = level.sectors[border.near];
        const Sector& room = level.sectors[border.far];
        if (door.ceiling != door.floor || room.ceiling <= room.floor) return;
        const Side& face = border.far_side;
        Candidate& candidate = shut[border.near];
        candidate.is_untextured_sill &= door.floor > room.floor && door.floor <= room.floor + highest_sill &&
                                        face.upper == TextureId::none && face.lower == TextureId::none;
        candidate.has_middle |= face.middle != TextureId::none;
        if (candidate.is_untextured_sill) candidate.neighbours.add(level, border);
    });
    std::vector<TransparentDoor> doors;
    for (const auto& [sector, candidate] : shut) {
        if (!candidate.is_untextured_sill || !candidate.has_middle) continue;
        doors.push_back({sector, candidate.neighbours.longest(), candidate.neighbours.lines()});
    }
    return doors;
}

std::vector<SkyStep> find_sky_steps(const Level& level) {
    std::map<SectorId, std::vector<LineId>> low;
    for_each_border(level, [&](const StepBorder& border) {
        if (level.sectors[border.near].ceiling < level.sectors[border.far].ceiling && is_between_skies(level, border)) {
            low[border.near].push_back(border.line);
        }
    });
    std::vector<SkyStep> steps;
    steps.reserve(low.size());
    for (auto& [sector, lines] : low) steps.push_back({sector, std::move(lines)});
    return steps;
}

}  // namespace cleave::detail::inline analysis
