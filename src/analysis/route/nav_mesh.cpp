#include "analysis/route/nav_mesh.hpp"

#include <algorithm>
#include <set>

#include "analysis/movers/may_move.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/things/check_position.hpp"
#include "game/measures.hpp"

namespace cleave::detail::inline analysis {

bool player_crosses(const LineSpecial& special) {
    return special.has(LineFlag::player_crosses);
}

bool monster_crosses(const LineSpecial& special) {
    return special.has(LineFlag::monster_crosses) ||
           (special.has(LineFlag::player_crosses) && special.has(LineFlag::monsters_activate));
}

bool keeps_height(const Level& level, LineId line) {
    const auto [special, args] = hexen_style_special(level, level.lines[line]);
    return special == zdoom::Teleport_Line || (special == zdoom::Teleport_NoFog && args[3] != 0);
}

NavMesh::NavMesh(const Level& source, const Regions& found)
    : level(source),
      regions(found),
      mesh(found.triangulation),
      mover_rules(source),
      planes(find_planes(source, found)),
      unknown(find_route_unknown(source)),
      may_move(sectors_that_may_move(source)),
      player_moves(analysis::player_moves(source)),
      boss_actions(analysis::boss_actions(source)),
      edge_of(found),
      is_movable(may_move),
      pushes(source.sectors.size()) {
    for (const PointId id : IdRange<PointId>{mesh.point_count()}) {
        const WidePoint at = mesh.at(id);
        points.add({static_cast<double>(at.x) / fixed_one, static_cast<double>(at.y) / fixed_one});
    }
    for (const Thing& thing : level.things) {
        thing_types.add(type_of(level, thing));
        thing_triangles.add(mesh.locate(thing.at).half);
    }
    for (const Sector& sector : level.sectors) sector_specials.add(special_of(level, sector).value_or(SectorSpecial{}));
    add_triggers();
    add_borders();
    add_pushers();
    add_untagged_targets();
}

void NavMesh::add_triggers() {
    trigger_of.rows.resize(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        if (level.lines[id].special == 0) continue;
        std::optional<LineSpecial> special = special_of(level, level.lines[id]);
        if (!special || !(special->moves() || special->effect == Effect::teleport || is_exit(*special))) continue;
        if (special->lock == 0)
            special->lock = static_cast<std::int32_t>(level.line_properties.integer(id, "locknumber").value_or(0));
        trigger_of[id] = triggers.add({id, *special});
        if (special->has(LineFlag::shot_hits) || special->has(LineFlag::missile_crosses))
            shot_triggers.push_back(*trigger_of[id]);
    }
}

NavEdge NavMesh::border_of(EdgeId edge) const {
    const std::optional<SectorId> front = regions.regions[regions.edges[edge].front].physical,
                                  back = regions.regions[regions.edges[edge].back].physical;
    NavEdge border{.is_solid = false, .blocks_players = false, .blocks_monsters = false};
    if (regions.along_edge[edge].empty()) {
        if (!front || !back) return {};
        border.sectors = {*front, *back};
    }
    for (const LineSpan& span : regions.along_edge[edge]) {
        const Line& line = level.lines[span.line];
        border.has_trigger = border.has_trigger || trigger_of[span.line];
        const std::optional<SectorId> first = level.sector(line, span.matching(Facing::front)),
                                      second = level.sector(line, span.matching(Facing::back));
        if (!first || !second) {
            border.is_solid = border.blocks_players = border.blocks_monsters = true;
            continue;
        }
        border.sectors = {*first, *second};
        border.has_other_sectors = first != front || second != back;
        // A script can unblock a line that has an id.
        if (unknown && level.specials == SpecialStyle::hexen && has_id(level, span.line)) continue;
        border.blocks_players |= is_wall_for(line, Walker::player);
        border.blocks_monsters |= is_wall_for(line, Walker::monster);
    }
    return border;
}

void NavMesh::add_borders() {
    std::vector<std::pair<PointId, EdgeId>> ends;
    std::vector<std::pair<RegionId, EdgeId>> rims;
    std::vector<std::pair<RegionId, RegionId>> windows;
    for (const EdgeId id : regions.edges.ids()) {
        const Edge& edge = regions.edges[id];
        const NavEdge& border = borders[borders.add(border_of(id))];
        if (!regions.along_edge[id].empty()) ends.insert(ends.end(), {{edge.from, id}, {edge.to, id}});
        for (const Facing facing : both_facings) {
            const auto is_unseen = [&](const LineSpan& span) {
                return !level.lines[span.line].side(span.matching(facing));
            };
            if (border.is_solid && regions.regions[edge.region(facing)].physical &&
                std::ranges::all_of(regions.along_edge[id], is_unseen))
                windows.emplace_back(edge.region(facing), edge.region(opposite(facing)));
        }
        if (border.is_solid && !border.has_trigger) continue;
        rims.emplace_back(edge.front, id);
        if (edge.back != edge.front) rims.emplace_back(edge.back, id);
    }
    edges_at = {points.size(), ends};
    windows_of = {regions.regions.size(), windows};
    edges_of = {regions.regions.size(), rims};
}

void NavMesh::add_untagged_targets() {
    const auto has_tag_0 = [](const TriggerLine& trigger) {
        return trigger.special.moves() && trigger.special.target == TargetKind::sectors && trigger.special.tag == 0;
    };
    // Stairs may lead on from there to any sector.
    const auto is_silent = [&](const TriggerLine& trigger) { return keeps_height(level, trigger.line); };
    if (std::ranges::any_of(triggers, has_tag_0) || std::ranges::any_of(triggers, is_silent))
        is_movable.assign(is_movable.size(), true);
}

void NavMesh::add_pushers() {
    const SectorIndex& index = mover_rules.index();
    std::set<std::int32_t> tags;
    for (const Line& line : level.lines) {
        if (line.special == 0) continue;
        const auto [special, args] = special_in_zdoom(level, line);
        // A point pusher acts beyond its own sector.
        if (special == zdoom::PointPush_SetForce) return pushes.assign(pushes.size(), true);
        const bool carries = special == zdoom::Scroll_Floor && args[2] != 0;
        if (carries ||
            is_any_of(special, {zdoom::Sector_SetWind, zdoom::Sector_SetCurrent, zdoom::Sector_CopyScroller}))
            tags.insert(args[0]);
    }
    for (const SectorId id : level.sectors.ids()) {
        if (!tags.contains(level.sectors[id].tag) && !sector_specials[id].pushes) continue;
        // A conveyor carries all whose box is partly on it.
        pushes[number(id)] = true;
        for (const SectorId other : index.neighbours(id)) pushes[number(other)] = true;
    }
}

std::vector<HalfEdgeId> NavMesh::triangles_round(ThingId thing) const {
    constexpr double nudge = 1.0 / 16;
    const Vec2 at = to_units(level.things[thing].at);
    std::vector<HalfEdgeId> found;
    for (const Vec2 offset :
         {Vec2{}, {nudge, nudge / 3}, {-nudge / 3, nudge}, {-nudge, -nudge / 3}, {nudge / 3, -nudge}}) {
        if (std::max(std::abs(at.x), std::abs(at.y)) > max_coordinate && offset != Vec2{}) break;
        const HalfEdgeId half =
            std::ranges::min(sides(mesh.locate(to_fixed(at + offset), thing_triangles[thing]).half));
        if (sector(half) && std::ranges::find(found, half) == found.end()) found.push_back(half);
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
