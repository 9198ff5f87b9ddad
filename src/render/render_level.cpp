#include "render/render_level.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "analysis/sectors/resolved_sectors.hpp"
#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "level/things.hpp"
#include "nodes/locate.hpp"
#include "render/actors.hpp"

namespace cleave::detail::inline render {
namespace {

RenderLevel::Look look_of(const Level& level, const ResolvedSector& sector, SectorPlane plane) {
    const SurfacePlane& surface = sector.surface(plane);
    if (is_sky_flat(level.textures[surface.flat], level.game)) return {.flat = sector.sky, .is_sky = true};
    return {.height = surface.plane.height,
            .flat = surface.flat,
            .light = surface.light_offset.on(surface.light).level,
            .mapping = surface.mapping};
}

auto key_of(const RenderLevel::Look& look) {
    const FlatMapping& by = look.mapping;
    return std::tuple(look.height, look.flat, look.light, look.is_sky,
                      std::array{by.cos, by.sin, by.pan_x, by.pan_y, by.scale_x, by.scale_y});
}

void add_rooms(RenderLevel& render_level, const ResolvedSectors& resolved) {
    const Level& level = *render_level.level;

    std::map<decltype(key_of({})), RenderLevel::LookId> known;
    for (const SectorId id : level.sectors.ids()) {
        const auto shared_look = [&](SectorPlane plane) {
            const RenderLevel::Look look = look_of(level, resolved.sectors[id], plane);
            const auto [place, is_new] = known.try_emplace(key_of(look));
            if (is_new) place->second = render_level.looks.add(look);
            return place->second;
        };
        RenderLevel::Room room{.floor = level.sectors[id].floor,
                               .ceiling = level.sectors[id].ceiling,
                               .floor_look = shared_look(SectorPlane::floor),
                               .ceiling_look = shared_look(SectorPlane::ceiling)};
        room.has_sky = render_level.looks[room.ceiling_look].is_sky;
        render_level.rooms.add(room);
    }
}

// False if the engine passes over the seg altogether.
bool look_beyond(RenderLevel::Edge& edge, const RenderLevel& render_level, const Side& side,
                 const std::vector<bool>& is_drawn) {
    const Sector& near = render_level.level->sectors[edge.near];
    const Sector& far = render_level.level->sectors[*edge.far];
    const RenderLevel::Room& here = render_level.rooms[edge.near];
    const RenderLevel::Room& there = render_level.rooms[*edge.far];
    edge.between_skies = here.has_sky && there.has_sky;
    if (edge.between_skies) edge.ceiling = far.ceiling;
    edge.closes = far.ceiling <= near.floor || far.floor >= near.ceiling;
    const bool always = edge.closes || near.light != far.light;
    edge.bounds_floor = always || near.floor != far.floor || here.floor_look != there.floor_look;
    edge.bounds_ceiling = always || edge.ceiling != far.ceiling || here.ceiling_look != there.ceiling_look;
    edge.upper = far.ceiling < edge.ceiling && is_drawn[number(side.upper)];
    edge.lower = far.floor > near.floor && is_drawn[number(side.lower)];
    edge.masked = is_drawn[number(side.middle)];
    return edge.bounds_floor || edge.bounds_ceiling || edge.masked || near.ceiling != far.ceiling;
}

// The near sector is the leaf's, whatever the seg's own side says: that is what makes a self-referencing sector unseen.
void add_edge(RenderLevel& render_level, const Seg& seg, SectorId near, const std::vector<bool>& is_drawn) {
    const Level& level = *render_level.level;
    const Line& line = level.lines[*seg.line];
    const std::optional<SideId> side = line.side(seg.facing);
    if (!side) return;
    const Vertex from = render_level.tree->vertex(level, seg.from), to = render_level.tree->vertex(level, seg.to);
    RenderLevel::Edge edge{.x1 = to_units(from.x),
                           .y1 = to_units(from.y),
                           .x2 = to_units(to.x),
                           .y2 = to_units(to.y),
                           .ceiling = level.sectors[near].ceiling,
                           .near = near,
                           .line = *seg.line,
                           .facing = seg.facing};
    const std::optional<SectorId> far = level.sector(line, opposite(seg.facing));
    if (far && line.has(LineFlag::two_sided)) {
        edge.far = *far;
        if (!look_beyond(edge, render_level, level.sides[*side], is_drawn)) return;
    } else {
        edge.closes = edge.bounds_floor = edge.bounds_ceiling = true;
        edge.solid = is_drawn[number(level.sides[*side].middle)];
    }
    render_level.edges.push_back(edge);
}

void add_cells(RenderLevel& render_level, const Art& art) {
    const Level& level = *render_level.level;
    std::vector<bool> is_drawn;
    for (const TextureId id : level.textures.ids()) {
        is_drawn.push_back(id != TextureId::none && !art.is_null_texture(level.textures[id]));
    }
    render_level.edges.reserve(render_level.tree->segs.size());
    for (const SubsectorId leaf : render_level.tree->subsectors.ids()) {
        RenderLevel::Cell cell{.first_edge = static_cast<std::uint32_t>(render_level.edges.size())};
        if (const std::optional<SectorId> sector = sector_of(level, *render_level.tree, leaf)) {
            cell.sector = *sector;
            for (const Seg& seg : render_level.tree->segs_of(leaf)) {
                if (seg.line) add_edge(render_level, seg, *sector, is_drawn);
            }
        }
        cell.end_edge = static_cast<std::uint32_t>(render_level.edges.size());
        render_level.cells.add(cell);
    }
}

}  // namespace

RenderLevel make_render_level(const Level& level, const Tree& tree, const Art& art, const RenderOptions& options) {
    RenderLevel render_level{.level = &level, .tree = &tree};
    // The original renderer has no slopes and transfers no heights.
    const ResolvedSectors resolved = resolve_sectors(level, flat_planes(level), {.transfers_heights = false});
    add_rooms(render_level, resolved);
    add_cells(render_level, art);
    if (options.things && !render_level.cells.empty()) render::add_actors(render_level, resolved.planes, art, options);
    return render_level;
}

View standing_view(const RenderLevel& render_level, FixedPoint at, double degrees, std::optional<double> eye_height) {
    View view{.x = to_units(at.x),
              .y = to_units(at.y),
              .z = eye_height.value_or(view_height_in(render_level.level->game)),
              .degrees = degrees};
    if (render_level.cells.empty()) return view;
    if (const OptionalId<SectorId> sector = render_level.cells[subsector_at(*render_level.tree, at)].sector) {
        const RenderLevel::Room& room = render_level.rooms[*sector];
        view.z += room.floor;
        if (!eye_height) view.z = std::min(view.z, room.ceiling - eye_headroom);
    }
    return view;
}

}  // namespace cleave::detail::inline render
