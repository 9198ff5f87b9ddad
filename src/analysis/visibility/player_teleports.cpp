#include "analysis/visibility/player_teleports.hpp"

#include "analysis/things/teleports.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {

PlayerTeleports::PlayerTeleports(const Level& level, const Regions& regions) {
    for (const ThingId id : teleport_spots(level)) {
        const RegionId region = regions.at(level.things[id].at);
        if (const std::optional<SectorId> sector = regions.regions[region].physical)
            exits_.emplace(Destination{false, level.sectors[*sector].tag}, region);
    }
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.tag != 0 && line.back && !regions.of_line[id].empty()) {
            for (const Facing facing : both_facings)
                exits_.emplace(Destination{true, line.tag}, regions.beside(regions.of_line[id].front(), facing));
        }
        const std::optional<LineSpecial> special = special_of(level, line);
        if (!special || special->effect != Effect::teleport) continue;
        if (!special->has(LineFlag::player_crosses) && !special->has(LineFlag::player_uses)) continue;
        const Destination destination{special->target == TargetKind::lines, special->tag};
        for (const LineSpan& line_span : regions.of_line[id])
            entrances_.emplace(regions.beside(line_span, Facing::front), destination);
        if (special->has(LineFlag::player_crosses) && special->has(LineFlag::repeats) && !destination.first &&
            exits_.contains(destination))
            repeating_.insert(id);
    }
}

std::vector<RegionId> PlayerTeleports::take_exits(RegionId region) {
    std::vector<RegionId> taken;
    const auto [first_entrance, end_entrance] = entrances_.equal_range(region);
    for (auto entrance = first_entrance; entrance != end_entrance; ++entrance) {
        const auto [first, end] = exits_.equal_range(entrance->second);
        for (auto exit = first; exit != end; ++exit) taken.push_back(exit->second);
        exits_.erase(first, end);
    }
    return taken;
}

}  // namespace cleave::detail::inline analysis
