#include "render/render_level.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "analysis/sectors/resolved_sectors.hpp"
#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "game/specials/special_names.hpp"
#include "level/map_info_of.hpp"
#include "level/specials.hpp"
#include "level/things.hpp"
#include "nodes/locate.hpp"
#include "render/actors.hpp"

namespace cleave::detail::inline render {
namespace {

VisplaneKey visplane_key_of(const Level& level, const ResolvedSector& sector, SectorPlane plane) {
    const SurfacePlane& surface = sector.surface(plane);
    if (is_sky_flat(level.textures[surface.flat], level.definitions())) return {.flat = sector.sky, .is_sky = true};
    return {.height = surface.plane.height,
            .flat = surface.flat,
            .light = surface.light_offset.on(surface.light).level,
            .mapping = surface.mapping};
}

auto as_tuple(const VisplaneKey& key) {
    const FlatMapping& by = key.mapping;
    return std::tuple(key.height, key.flat, key.light, key.is_sky, key.special,
                      std::array{by.cos, by.sin, by.pan_x, by.pan_y, by.scale_x, by.scale_y});
}

// A sector's special as the renderers of Heretic and Hexen see it. Lights and timed doors clear theirs at the start.
struct FloorSpecial {
    std::int32_t of_visplane = 0, of_mark = 0;
};
FloorSpecial floor_special(Game game, std::int32_t special) {
    constexpr std::int32_t first_drawn_in_hexen = 150;
    if (game == Game::heretic && !is_any_of(special, {1, 2, 3, 8, 10, 12, 13, 14})) return {.of_visplane = special};
    if (game == Game::hexen && !is_any_of(special, {1, 2, 3, 4}))
        return {special < first_drawn_in_hexen ? 0 : special, special};
    return {};
}

void add_sectors(RenderLevel& render_level, const ResolvedSectors& resolved) {
    const Level& level = *render_level.level;

    std::map<decltype(as_tuple({})), VisplaneKeyId> known;
    for (const SectorId id : level.sectors.ids()) {
        const auto intern_key = [&](SectorPlane plane, std::int32_t special) {
            VisplaneKey key = visplane_key_of(level, resolved.sectors[id], plane);
            key.special = special;
            const auto [entry, is_new] = known.try_emplace(as_tuple(key));
            if (is_new) entry->second = render_level.visplane_keys.add(key);
            return entry->second;
        };
        const ResolvedSector& sector = resolved.sectors[id];
        const FloorSpecial special = floor_special(level.game, level.sectors[id].special);
        const VisplaneKeyId floor_key = intern_key(SectorPlane::floor, special.of_visplane);
        render_level.sectors.add({.floor = sector.floor.plane.height,
                                  .ceiling = sector.ceiling.plane.height,
                                  .light = sector.light.level,
                                  .floor_key = floor_key,
                                  .ceiling_key = intern_key(SectorPlane::ceiling, 0),
                                  .floor_mark = special.of_mark == special.of_visplane
                                                    ? floor_key
                                                    : intern_key(SectorPlane::floor, special.of_mark),
                                  .has_sky = sector.has_sky});
    }
}

// False if the engine skips the seg.
bool classify_two_sided(RenderSeg& seg, const RenderLevel& render_level, const Side& side,
                        const std::vector<bool>& is_drawn) {
    const RenderSector& near = render_level.sectors[seg.near];
    const RenderSector& far = render_level.sectors[*seg.far];
    seg.between_skies = near.has_sky && far.has_sky;
    if (seg.between_skies) seg.ceiling = far.ceiling;
    seg.is_occluder = far.ceiling <= near.floor || far.floor >= near.ceiling;
    const bool always = seg.is_occluder || near.light != far.light;
    seg.marks_floor = always || near.floor != far.floor || near.floor_mark != far.floor_mark;
    seg.marks_ceiling = always || seg.ceiling != far.ceiling || near.ceiling_key != far.ceiling_key;
    seg.upper = far.ceiling < seg.ceiling && is_drawn[number(side.upper)];
    seg.lower = far.floor > near.floor && is_drawn[number(side.lower)];
    seg.masked = is_drawn[number(side.middle)];
    return seg.marks_floor || seg.marks_ceiling || seg.masked || near.ceiling != far.ceiling;
}

// The near sector is the subsector's, whatever the seg's own side says. That is what makes a self-referencing sector
// invisible.
void add_seg(RenderLevel& render_level, const Seg& tree_seg, SectorId near, const std::vector<bool>& is_drawn,
             const std::vector<bool>& moves) {
    const Level& level = *render_level.level;
    const Line& line = level.lines[*tree_seg.line];
    const std::optional<SideId> side = line.side(tree_seg.facing);
    if (!side) return;
    RenderSeg seg{.from = to_units(render_level.tree->vertex(level, tree_seg.from)),
                  .to = to_units(render_level.tree->vertex(level, tree_seg.to)),
                  .ceiling = render_level.sectors[near].ceiling,
                  .near = near,
                  .line = *tree_seg.line,
                  .facing = tree_seg.facing};
    const std::optional<SectorId> far = level.sector(line, opposite(tree_seg.facing));
    if (far && line.has(LineFlag::two_sided)) {
        seg.far = *far;
        seg.is_skipped = !classify_two_sided(seg, render_level, level.sides[*side], is_drawn);
        if (seg.is_skipped && (moves.empty() || (!moves[number(near)] && !moves[number(*far)]))) return;
    } else {
        seg.is_occluder = seg.marks_floor = seg.marks_ceiling = true;
        seg.is_horizon = drawn_special(level, line).number == zdoom::Line_Horizon;
        seg.solid = !seg.is_horizon && is_drawn[number(level.sides[*side].middle)];
    }
    render_level.segs.push_back(seg);
}

// `moves` is empty, or says for each sector whether its heights differ in another state.
void add_subsectors(RenderLevel& render_level, const Art& art, const std::vector<bool>& moves = {}) {
    const Level& level = *render_level.level;
    std::vector<bool> is_drawn;
    for (const TextureId id : level.textures.ids()) {
        is_drawn.push_back(id != TextureId::none && !art.is_null_texture(level.textures[id]));
    }
    render_level.segs.reserve(render_level.tree->segs.size());
    for (const SubsectorId id : render_level.tree->subsectors.ids()) {
        RenderSubsector subsector{.first_seg = static_cast<std::uint32_t>(render_level.segs.size())};
        if (const std::optional<SectorId> sector = sector_of(level, *render_level.tree, id)) {
            subsector.sector = *sector;
            for (const Seg& tree_seg : render_level.tree->segs_of(id)) {
                if (tree_seg.line) add_seg(render_level, tree_seg, *sector, is_drawn, moves);
            }
        }
        subsector.end_seg = static_cast<std::uint32_t>(render_level.segs.size());
        render_level.subsectors.add(subsector);
    }
}

RenderLevel render_level_of(const Level& level, const Tree& tree, const Art& art, const RenderOptions& options,
                            const std::vector<bool>& moves) {
    RenderLevel render_level{.level = &level, .tree = &tree, .rules = map_rules_of(level)};
    // The original renderer has no slopes and transfers no heights.
    const ResolvedSectors resolved = resolve_sectors(level, flat_planes(level), {.transfers_heights = false});
    add_sectors(render_level, resolved);
    add_subsectors(render_level, art, moves);
    if (options.things && !render_level.subsectors.empty())
        render::add_actors(render_level, resolved.planes, art, options);
    return render_level;
}

}  // namespace

RenderLevel make_render_level(const Level& level, const Tree& tree, const Art& art, const RenderOptions& options) {
    return render_level_of(level, tree, art, options, {});
}

std::vector<RenderLevel> make_render_states(std::span<const Level* const> states, const Tree& tree, const Art& art) {
    std::vector<bool> moves;
    for (const SectorId id : states.front()->sectors.ids()) {
        moves.push_back(std::ranges::any_of(
            states.subspan(1), [&](const Level* state) { return state->sectors[id] != states.front()->sectors[id]; }));
    }
    std::vector<RenderLevel> render_levels;
    for (const Level* state : states) render_levels.push_back(render_level_of(*state, tree, art, {}, moves));
    return render_levels;
}

RenderLevel with_tree(const RenderLevel& render_level, const Tree& tree, const Art& art) {
    RenderLevel other{render_level.level, &tree, render_level.rules, render_level.visplane_keys, render_level.sectors};
    for (RenderSector& sector : other.sectors.rows) sector.first_actor = sector.end_actor = 0;
    add_subsectors(other, art);
    return other;
}

double standing_eye_z(const RenderLevel& render_level, SubsectorId subsector, std::optional<double> eye_height) {
    const Game game = render_level.level->game;
    if (render_level.subsectors.empty() || !render_level.subsectors[subsector].sector)
        return eye_height.value_or(view_height_in(game));
    const RenderSector& sector = render_level.sectors[*render_level.subsectors[subsector].sector];
    return eye_height ? sector.floor + *eye_height : eye_z(game, sector.floor, sector.ceiling);
}

View standing_view(const RenderLevel& render_level, FixedPoint at, double degrees, std::optional<double> eye_height) {
    return {.x = to_units(at.x),
            .y = to_units(at.y),
            .z = standing_eye_z(render_level, subsector_at(*render_level.tree, at), eye_height),
            .degrees = degrees};
}

}  // namespace cleave::detail::inline render
