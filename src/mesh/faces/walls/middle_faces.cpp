#include "mesh/faces/walls/middle_faces.hpp"

#include <vector>

namespace cleave::detail::inline mesh {
namespace {

WallEdge edge_between(std::array<FixedPoint, 2> ends, const Plane& plane) {
    return {plane.at(ends[0]), plane.at(ends[1])};
}

// The top of a quad's texture, or what is `down` below it.
WallEdge texture_edge(const WallQuad& quad, std::array<FixedPoint, 2> ends, double down = 0) {
    return {quad.top_at(ends[0]) - down, quad.top_at(ends[1]) - down};
}

// Nothing if there is none to see.
std::optional<MaterialRef> part_material(const SideView& view, WallPart part) {
    const MeshContext& context = view.context;
    const std::optional<SideId> sidedef = view.side.own_sidedef(context.level);
    const TextureId texture = sidedef ? view.wall().texture(part) : TextureId::none;
    if (texture == TextureId::none) return std::nullopt;
    if (part != WallPart::masked) return context.materials.wall(texture, AlphaMode::opaque);
    const double opacity = context.resolved.opacity[*view.side.line];
    const std::optional<MaterialRef> material = context.materials.wall(texture, AlphaMode::masked);
    if (!material || opacity == 0) return std::nullopt;
    return context.materials.translucent(*material, opacity);
}

// A self-referencing line pegs its texture to the heights of the sector that it names, which is not drawn.
OptionalId<SectorId> self_referenced_sector(const SideView& view) {
    const Level& level = view.context.level;
    const std::optional<SectorId> named = sector_on_both_sides(level, view.side.line_in(level));
    if (!named || view.context.resolved.ignores_tricks) return {};
    return *named;
}

double middle_peg(const SideView& view, WallPart part, double height) {
    const Wall wall = view.wall();
    const OptionalId<SectorId> named = self_referenced_sector(view);
    if (!named) return wall.texture_top(part, height);
    const Sector& pegs = view.context.resolved.sectors[*named].pegs;
    return Wall{wall.line, wall.side, pegs, &pegs, false, 0, 0}.texture_top(part, height);
}

// A masked middle, or a one-sided line of a polyobject. What the engine draws beyond the floor or ceiling would be
// hidden here.
void add_middle(const SideView& view, std::array<FixedPoint, 2> ends, FaceKind kind) {
    const bool is_masked = view.far != nullptr;
    const WallPart part = is_masked ? WallPart::masked : WallPart::solid;
    const std::optional<MaterialRef> material = part_material(view, part);
    if (!material) return;
    const WallTransform transform = view.transform(part);
    const WallMapping mapping = wall_mapping(transform, material->size());
    const WallQuad quad = view.make_quad(kind, *material, transform, mapping, middle_peg(view, part, mapping.height));

    const ResolvedSector& far = is_masked ? *view.far : *view.near;
    const bool is_open = view.between_skies() && !transform.is_clipped && !transform.wraps;
    const bool passes_far_sky = is_open && !view.ends_sky();
    const std::array bottoms = {edge_between(ends, view.near->floor.plane), edge_between(ends, far.floor.plane),
                                texture_edge(quad, ends, mapping.height)};
    const std::array tops = {edge_between(ends, is_open ? view.top() : view.near->ceiling.plane),
                             edge_between(ends, passes_far_sky ? view.top() : far.ceiling.plane),
                             texture_edge(quad, ends)};
    const std::size_t bounds = is_masked && !transform.wraps ? 3 : 2;  // the third is the edge of the texture
    if (const std::optional<MovingSide> moving = view.moving(ends)) {
        const MovingSide::Middle middle{view.wall().pegging(part), self_referenced_sector(view),
                                        bounds == 3 ? std::optional(mapping.height) : std::nullopt, is_open,
                                        passes_far_sky};
        if (moving->add_middle(quad, middle)) return;
    }
    add_clipped_quad(view.context, quad, *view.near, ends, std::span(bottoms).first(bounds),
                     std::span(tops).first(bounds));
}

// A two-sided line of a polyobject keeps the heights of the sectors between which it was drawn. The sector in which it
// stands gives only its light, and hides what is beyond its planes.
struct TwoSidedPolyobjectSide {
    const SideView& view;
    std::array<FixedPoint, 2> ends;
    const ResolvedSector &front, &back;

    void add(WallPart part) const {
        const bool between_skies = front.has_sky && back.has_sky;
        const WallEdge floor = edge_between(ends, front.floor.plane), far_floor = edge_between(ends, back.floor.plane);
        const WallEdge ceiling = edge_between(ends, front.ceiling.plane);
        const WallEdge far_ceiling = edge_between(ends, back.ceiling.plane);
        const Wall seen = view.wall();
        const Wall wall{seen.line, seen.side, front.pegs, &back.pegs, between_skies, 0, 0};
        if (part == WallPart::upper && !between_skies) add_between(wall, part, far_ceiling, ceiling);
        if (part == WallPart::lower) add_between(wall, part, floor, lower(far_floor, ceiling));
        if (part != WallPart::masked) return;
        // The middle goes on over a step that has no texture.
        add_between(wall, part, wall.side.lower == TextureId::none ? lower(floor, far_floor) : far_floor,
                    wall.side.upper == TextureId::none ? higher(ceiling, far_ceiling) : far_ceiling);
    }

    void add_between(const Wall& wall, WallPart part, WallEdge bottom, WallEdge top) const {
        const WallTransform transform = view.transform(part);
        const bool has_edges = part == WallPart::masked && !transform.wraps;
        const bool is_bounded = !has_edges || &front != &back;
        const std::optional<MaterialRef> material =
            is_bounded && !has_height(bottom, top) ? std::nullopt : part_material(view, part);
        if (!material) return;
        const WallMapping mapping = wall_mapping(transform, material->size());
        WallQuad quad =
            view.make_quad(FaceKind::polyobject, *material, transform, mapping, wall.texture_top(part, mapping.height));
        quad.skew = view.rise_of(transform.skew, front, &back);

        std::vector bottoms = {edge_between(ends, view.near->floor.plane)}, tops = {edge_between(ends, view.top())};
        if (is_bounded) {
            bottoms.push_back(bottom);
            tops.push_back(top);
        }
        if (has_edges) {
            bottoms.push_back(texture_edge(quad, ends, mapping.height));
            tops.push_back(texture_edge(quad, ends));
        }
        add_clipped_quad(view.context, quad, *view.near, ends, bottoms, tops);
    }
};

// The centre of a door that starts inside a wall may be in the void.
OptionalId<SectorId> sector_of(const MeshContext& context, const Polyobject& polyobject) {
    const auto sector_at = [&](FixedPoint at) { return context.resolved.seen_in[context.regions.at(at)]; };
    OptionalId<SectorId> sector = sector_at(centre_of(context.unrepaired, polyobject));
    if (!sector) sector = sector_at(polyobject.start);
    for (const LineId id : polyobject.lines) {
        if (!sector) sector = sector_at(polyobject.placed(context.level.vertices[context.level.lines[id].from]));
    }
    return sector;
}

}  // namespace

void add_masked_middle(const SideView& view, std::array<FixedPoint, 2> ends) {
    add_middle(view, ends, FaceKind::masked);
}

void add_polyobject(const MeshContext& context, const Polyobject& polyobject) {
    const OptionalId<SectorId> sector = sector_of(context, polyobject);
    if (!sector) return;
    const Level& level = context.level;
    const Table<SectorId, ResolvedSector>& sectors = context.resolved.sectors;
    for (const LineId id : polyobject.lines) {
        const Line& line = level.lines[id];
        std::array ends = {polyobject.placed(level.vertices[line.from]), polyobject.placed(level.vertices[line.to])};
        if (ends[0] == ends[1]) continue;
        for (const Facing facing : both_facings) {
            const SideView view{.context = context,
                                .side = {id, facing},
                                .sector = *sector,
                                .near = &sectors[*sector],
                                .start = ends[0]};
            const std::optional<SectorId> front = level.sector(line, facing),
                                          back = level.sector(line, opposite(facing));
            if (front && back) {
                const TwoSidedPolyobjectSide side{view, ends, sectors[*front], sectors[*back]};
                for (const WallPart part : {WallPart::upper, WallPart::lower, WallPart::masked}) side.add(part);
            } else {
                add_middle(view, ends, FaceKind::polyobject);
            }
            std::swap(ends[0], ends[1]);
        }
    }
}

}  // namespace cleave::detail::inline mesh
