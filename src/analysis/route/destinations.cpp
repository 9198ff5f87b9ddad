#include "analysis/route/destinations.hpp"

#include <algorithm>
#include <map>

#include "analysis/things/teleports.hpp"

namespace cleave::detail::inline analysis {
namespace {

class Spots {
public:
    Spots(const NavMesh& nav, const std::vector<bool>& is_there, bool is_one_game)
        : nav_(nav), is_one_game_(is_one_game) {
        for (const ThingId id : teleport_spots(nav.level)) {
            if (!is_there[number(id)]) continue;
            by_id_.emplace(nav.level.things[id].id, id);
            for (const HalfEdgeId triangle : nav.triangles_round(id)) {
                const Region& region = nav.regions.regions[nav.regions.left_of[triangle]];
                for (const std::optional<SectorId>& sector : {region.physical, region.drawn}) {
                    if (sector) by_sector_.emplace(*sector, id);
                }
            }
        }
    }

    [[nodiscard]] std::vector<HalfEdgeId> of(const LineSpecial& special) const {
        std::vector<HalfEdgeId> found;
        if (special.thing_id != 0) {
            for (auto [at, end] = by_id_.equal_range(special.thing_id); at != end; ++at) add(at->second, found);
        } else if (special.tag != 0) {
            for (const SectorId sector : nav_.mover_rules.index().tagged(special.tag)) {
                if (add_those_in(sector, found)) break;
            }
        } else if (nav_.level.specials == SpecialStyle::doom) {
            // To the original engine 0 is a tag like any other.
            const auto untagged = [&](const auto& each) { return nav_.level.sectors[each.first].tag == 0; };
            if (const auto first = std::ranges::find_if(by_sector_, untagged); first != by_sector_.end())
                add(first->second, found);
        }
        return found;
    }

private:
    // Whether it is surely in one sector.
    bool add(ThingId spot, std::vector<HalfEdgeId>& found) const {
        const std::vector<HalfEdgeId> triangles = nav_.triangles_round(spot);
        found.insert(found.end(), triangles.begin(), triangles.end());
        return std::ranges::all_of(triangles, [&](HalfEdgeId triangle) {
            return nav_.regions.regions[nav_.regions.left_of[triangle]].drawn == nav_.sector(triangles.front());
        });
    }

    // Whether the engine looks no further.
    bool add_those_in(SectorId sector, std::vector<HalfEdgeId>& found) const {
        for (auto [at, end] = by_sector_.equal_range(sector); at != end; ++at) {
            if (add(at->second, found) && is_one_game_) return true;
        }
        return false;
    }

    const NavMesh& nav_;
    bool is_one_game_;
    std::multimap<std::int32_t, ThingId> by_id_;
    std::multimap<SectorId, ThingId> by_sector_;
};

// The body comes out on the line, at the higher of its floors.
std::vector<HalfEdgeId> beside_exit(const NavMesh& nav, LineId exit) {
    std::vector<HalfEdgeId> found;
    for (const LineSpan& span : nav.regions.of_line[exit]) {
        for (const Facing facing : both_facings) found.push_back(nav.beside(span, facing));
    }
    return found;
}

}  // namespace

Destinations find_destinations(const NavMesh& nav, const std::vector<bool>& is_there, bool is_one_game) {
    Destinations all{.takes_away = std::vector<bool>(nav.triggers.size())};
    all.list_of.rows.resize(nav.triggers.size());
    const bool may_be_scripted = nav.unknown && nav.level.specials == SpecialStyle::hexen;
    const Spots spots(nav, is_there, is_one_game);
    const Teleports teleports(nav.level, nav.mover_rules.index(), {});
    // It is the same for all the lines of a tag but the exit itself.
    std::map<std::int32_t, std::optional<LineId>> first_exits;
    const auto exit_line = [&](LineId line, const LineSpecial& special) {
        const auto [first, is_new] = first_exits.try_emplace(special.tag);
        if (is_new) first->second = teleports.exit_line(LineId{nav.level.lines.size()}, special);
        return first->second == line ? teleports.exit_line(line, special) : first->second;
    };
    std::map<std::tuple<bool, std::int32_t, std::int32_t>, std::uint32_t> known;
    for (const TriggerId id : nav.triggers.ids()) {
        const auto& [line, special] = nav.triggers[id];
        if (special.effect != Effect::teleport) continue;
        const bool is_to_line = special.target == TargetKind::lines;
        const std::optional<LineId> exit = is_to_line ? exit_line(line, special) : std::nullopt;
        if (is_to_line && !exit) continue;
        const auto key = exit ? std::tuple(true, static_cast<std::int32_t>(number(*exit)), 0)
                              : std::tuple(false, special.tag, special.thing_id);
        const auto [list, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(all.lists.size()));
        if (is_new) all.lists.push_back(exit ? beside_exit(nav, *exit) : spots.of(special));
        all.list_of[id] = list->second;
        all.takes_away[number(id)] =
            !may_be_scripted && !exit && special.tag != 0 && special.has(LineFlag::repeats) && !all.of(id).empty();
    }
    return all;
}

}  // namespace cleave::detail::inline analysis
