#include "mesh/faces/walls/wall_faces.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "level/line_keys.hpp"
#include "level/specials.hpp"
#include "mesh/faces/walls/floor_3d_sides.hpp"
#include "mesh/faces/walls/middle_faces.hpp"

namespace cleave::detail::inline mesh {
namespace {

// For each sector, a texture of its solid walls.
Table<SectorId, TextureId> wall_textures(const Level& level) {
    Table<SectorId, TextureId> textures{std::vector<TextureId>(level.sectors.size())};
    for (const Line& line : level.lines) {
        if (line.back || !line.front) continue;
        const Side& side = level.sides[*line.front];
        if (side.sector && textures[*side.sector] == TextureId::none) textures[*side.sector] = side.middle;
    }
    return textures;
}

class WallBuilder {
public:
    explicit WallBuilder(const MeshContext& context)
        : context_(context),
          level_(context.level),
          resolved_(context.resolved),
          in_polyobject_(level_.lines.size()),
          fallback_textures_(wall_textures(level_)) {
        for (const Polyobject& polyobject : resolved_.polyobjects) {
            for (const LineId line : polyobject.lines) in_polyobject_[number(line)] = true;
        }
    }

    void add(EdgeId id, Facing facing) {
        const Edge& edge = context_.regions.edges[id];
        const OptionalId<SectorId> near = resolved_.seen_in[edge.region(facing)];
        if (!near) return;
        const bool forward = facing == Facing::front;
        SideView view{.context = context_,
                      .points = {forward ? edge.from : edge.to, forward ? edge.to : edge.from},
                      .sector = *near,
                      .beyond = resolved_.seen_in[edge.region(opposite(facing))],
                      .near = &resolved_.sectors[*near]};
        if (view.beyond) view.far = &resolved_.sectors[*view.beyond];
        if (!std::ranges::binary_search(resolved_.horizons, forward ? edge.half : twin(edge.half)))
            add_edge(id, facing, view);

        view.near = resolved_.under_water_of(*near);
        if (view.near == nullptr) return;
        if (const ResolvedSector* water = view.beyond ? resolved_.under_water_of(*view.beyond) : nullptr)
            view.far = water;
        add_edge(id, facing, view);
    }

private:
    // Overlapping lines share one upper and lower part, but each has its own masked texture.
    void add_edge(EdgeId id, Facing facing, SideView view) {
        const std::array ends = view.ends();
        const auto select_side = [&](SideRef side) {
            const Line& line = side.line_in(level_);
            view.side = side;
            view.start = side.line ? level_.vertices[side.facing == Facing::front ? line.from : line.to] : ends[0];
        };
        SideRef best{.facing = facing};
        for (const LineSpan& span : context_.regions.along_edge[id]) {
            if (in_polyobject_[number(span.line)]) continue;
            select_side({span.line, span.matching(facing)});
            if (!best.line || priority(view, view.side) > priority(view, best)) best = view.side;
            if (view.far != nullptr && has_middle(view.side) && !is_solid(view.side)) add_masked_middle(view, ends);
        }
        select_side(best);
        if (is_solid(best)) view.far = nullptr;

        const auto [first, last] = view.points;
        for (const PointId point : context_.vertical_edges.between(first, last)) {
            view.points[1] = point;
            add_opaque(view);
            view.points[0] = point;
        }
        view.points[1] = last;
        add_opaque(view);
    }

    // Of several lines on one edge, the one with the highest priority supplies the opaque parts.
    [[nodiscard]] int priority(const SideView& view, SideRef side) const {
        const std::optional<SideId> sidedef = side.own_sidedef(level_);
        if (!sidedef) return 0;
        const Side& own = level_.sides[*sidedef];
        const bool has_steps = own.upper != TextureId::none || own.lower != TextureId::none;
        return 1 + (own.sector == view.sector ? 4 : 0) + (is_solid(side) ? 2 : 0) + (has_steps ? 1 : 0);
    }

    [[nodiscard]] bool has_middle(SideRef side) const {
        const std::optional<SideId> sidedef = side.own_sidedef(level_);
        return sidedef && level_.sides[*sidedef].middle != TextureId::none;
    }

    // The engine goes by the flag, which a middle that can be stood on implies. Ports see through a line that lacks it
    // but has two sides, and then so do we unless there is a texture to show.
    [[nodiscard]] bool is_solid(SideRef side) const {
        const Line& line = side.line_in(level_);
        if (!side.own_sidedef(level_) || line.has(LineFlag::two_sided)) return false;
        if (!line.side(opposite(side.facing))) return true;
        return has_middle(side) && !line_has(level_, *side.line, "midtex3d");
    }

    void add_opaque(const SideView& view) {
        const WallEdge floor = view.edge_of(view.near->floor.plane);
        const WallEdge ceiling = view.edge_of(view.near->ceiling.plane);
        const WallEdge sky_top = view.near->has_sky ? view.edge_of(view.top()) : ceiling;
        if (view.far == nullptr) {
            add_part(view, WallPart::solid, floor, ceiling);
            add_sky(view, higher(floor, ceiling), sky_top);
            return;
        }
        const WallEdge far_floor = view.edge_of(view.far->floor.plane);
        const WallEdge far_ceiling = view.edge_of(view.far->ceiling.plane);
        const bool between_skies = view.between_skies();
        // Where the far floor is above its ceiling, the upper part is drawn first and keeps what both would cover.
        add_part(view, WallPart::lower, floor, lower(lower(far_floor, far_ceiling), between_skies ? sky_top : ceiling));
        if (!between_skies) {
            add_part(view, WallPart::upper, higher(far_ceiling, floor), ceiling);
            add_sky(view, higher(floor, ceiling), sky_top);
        } else if (resolved_.ignores_tricks || view.ends_sky()) {
            add_sky(view, higher(far_ceiling, floor), sky_top);
        }
        add_floor_3d_sides(view, higher(floor, far_floor), between_skies ? sky_top : lower(ceiling, far_ceiling));
    }

    void add_sky(const SideView& view, WallEdge bottom, WallEdge top) {
        const std::optional<MovingSide> moving = view.moving();
        if (!moving && !has_height(bottom, top)) return;
        const WallQuad quad = view.make_quad(FaceKind::upper, context_.materials.sky(view.near->sky), {}, {}, 0);
        if (moving && moving->add_sky(quad)) return;
        add_welded_quad(context_, quad, *view.near, view.points, bottom, top);
    }

    void add_part(const SideView& view, WallPart part, WallEdge bottom, WallEdge top) {
        const std::optional<MovingSide> moving = view.moving();
        if (!moving && !has_height(bottom, top)) return;
        constexpr std::array kinds = {FaceKind::middle, FaceKind::upper, FaceKind::lower};
        const Wall wall = view.wall();
        WallTransform transform = view.transform(part);
        const std::optional<TextureId> flat = flat_on_bare_step(view, part);
        if (flat) transform.skew = WallSkew::none;
        const MaterialRef material = flat ? context_.materials.flat(*flat) : opaque_material(view, wall, part);
        const WallMapping mapping = wall_mapping(transform, material.size());
        const WallQuad quad =
            view.make_quad(kinds[number(part)], material, transform, mapping, wall.texture_top(part, mapping.height));
        if (moving && moving->add_part(quad, part, wall.pegging(part))) return;
        add_welded_quad(context_, quad, *view.near, view.points, bottom, top);
    }

    // Beside a slope, ZDoom fills a step that the map gives no texture with the near sector's flat.
    [[nodiscard]] std::optional<TextureId> flat_on_bare_step(const SideView& view, WallPart part) const {
        if (view.far == nullptr) return std::nullopt;
        const SectorPlane which = part == WallPart::upper ? SectorPlane::ceiling : SectorPlane::floor;
        const SurfacePlane &near = view.near->surface(which), &far = view.far->surface(which);
        if (near.plane.is_level() && far.plane.is_level()) return std::nullopt;
        if (context_.materials.is_sky(near.flat) || context_.materials.is_sky(far.flat)) return std::nullopt;

        const Level& unrepaired = context_.unrepaired;
        if (!view.side.line || view.side.line.code() >= unrepaired.lines.size()) return std::nullopt;
        const std::optional<SideId> sidedef = view.side.own_sidedef(unrepaired);
        if (!sidedef) return std::nullopt;
        const Side& side = unrepaired.sides[*sidedef];
        const bool is_bare = (part == WallPart::upper ? side.upper : side.lower) == TextureId::none;
        return is_bare ? std::optional(near.flat) : std::nullopt;
    }

    // Where a texture is missing the engine bleeds a flat over the gap. The wall gets a neighbouring texture if there
    // is one, or else that flat.
    MaterialRef opaque_material(const SideView& view, const Wall& wall, WallPart part) {
        Materials& materials = context_.materials;
        if (part == WallPart::solid && wall.line.special != 0 &&
            drawn_special(level_, wall.line).number == zdoom::Line_Horizon)
            return materials.sky(view.near->sky);
        if (const std::optional<MaterialRef> own = materials.wall(wall.texture(part), AlphaMode::opaque)) return *own;
        if (!resolved_.ignores_tricks) {
            for (const TextureId other : {wall.side.lower, wall.side.upper, fallback_textures_[view.sector]}) {
                if (const std::optional<MaterialRef> borrowed = materials.wall(other, AlphaMode::opaque))
                    return *borrowed;
            }
        }
        if (view.far == nullptr) return materials.flat(view.near->floor.flat);
        return materials.flat(part == WallPart::upper ? view.far->ceiling.flat : view.far->floor.flat);
    }

    const MeshContext& context_;
    const Level& level_;
    const MeshSectors& resolved_;
    std::vector<bool> in_polyobject_;  // for each line, whether it belongs to a polyobject
    Table<SectorId, TextureId> fallback_textures_;
};

}  // namespace

void add_walls(const MeshContext& context) {
    WallBuilder builder(context);
    for (const EdgeId edge : context.regions.edges.ids()) {
        ProgressScope::stop_if_cancelled();
        for (const Facing facing : both_facings) builder.add(edge, facing);
    }
    for (const Polyobject& polyobject : context.resolved.polyobjects) add_polyobject(context, polyobject);
}

}  // namespace cleave::detail::inline mesh
