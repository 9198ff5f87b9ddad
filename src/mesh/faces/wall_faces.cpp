#include "mesh/faces/wall_faces.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "game/specials/special_names.hpp"
#include "level/surfaces/panning.hpp"
#include "level/surfaces/walls.hpp"
#include "mesh/faces/wall_quads.hpp"
#include "mesh/movers/moving_faces.hpp"

namespace cleave::detail::inline mesh {
namespace {

// A side of a line. There is no line where an edge only closes a gap, and the line need not have a sidedef there.
struct SideRef {
    OptionalId<LineId> line;
    Facing facing{};
};

// A side as it is seen between two neighbouring vertical edges.
struct SideView {
    std::array<PointId, 2> points{};  // left and right
    SideRef side;
    SectorId sector{};
    OptionalId<SectorId> beyond;
    const ResolvedSector* near = nullptr;
    const ResolvedSector* far = nullptr;  // null for a solid wall
    FixedPoint start;                     // the left end of the side

    [[nodiscard]] bool between_skies() const { return far != nullptr && near->has_sky && far->has_sky; }
};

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
        SideView view{.points = {forward ? edge.from : edge.to, forward ? edge.to : edge.from},
                      .sector = *near,
                      .beyond = resolved_.seen_in[edge.region(opposite(facing))],
                      .near = &resolved_.sectors[*near]};
        if (view.beyond) view.far = &resolved_.sectors[*view.beyond];
        add_edge(id, facing, view);

        view.near = resolved_.under_water_of(*near);
        if (view.near == nullptr) return;
        if (const ResolvedSector* water = view.beyond ? resolved_.under_water_of(*view.beyond) : nullptr)
            view.far = water;
        add_edge(id, facing, view);
    }

    // It takes the heights and the light of the sector in which it stands.
    void add(const Polyobject& polyobject) {
        const OptionalId<SectorId> sector = resolved_.seen_in[context_.regions.at(polyobject.start)];
        if (!sector) return;
        const ResolvedSector& resolved_sector = resolved_.sectors[*sector];
        const auto moved = [&](VertexId vertex) {
            const auto shift = [](Fixed at, Fixed from, Fixed to) {
                return static_cast<Fixed>(std::int64_t{at} - from + to);
            };
            const Vertex at = level_.vertices[vertex];
            return FixedPoint{shift(at.x, polyobject.anchor.x, polyobject.start.x),
                              shift(at.y, polyobject.anchor.y, polyobject.start.y)};
        };
        for (const LineId id : polyobject.lines) {
            const Line& line = level_.lines[id];
            std::array ends = {moved(line.from), moved(line.to)};
            if (ends[0] == ends[1]) continue;
            for (const Facing facing : both_facings) {
                const SideView view{.side = {id, facing},
                                    .sector = *sector,
                                    .near = &resolved_sector,
                                    .far = line.back ? &resolved_sector : nullptr,
                                    .start = ends[0]};
                add_middle(view, ends, FaceKind::polyobject);
                std::swap(ends[0], ends[1]);
            }
        }
    }

private:
    [[nodiscard]] const Line& line_of(SideRef side) const { return side.line ? level_.lines[*side.line] : gap_line_; }
    [[nodiscard]] std::optional<SideId> own_sidedef(SideRef side) const { return line_of(side).side(side.facing); }
    // A wall may be drawn the wrong way round.
    [[nodiscard]] std::optional<SideId> any_sidedef(SideRef side) const {
        return own_sidedef(side) ? own_sidedef(side) : line_of(side).side(opposite(side.facing));
    }

    // Overlapping lines share one upper and lower part, but each has its own masked texture.
    void add_edge(EdgeId id, Facing facing, SideView view) {
        const std::array ends = {context_.vertical_edges.position(view.points[0]),
                                 context_.vertical_edges.position(view.points[1])};
        const auto select_side = [&](SideRef side) {
            const Line& line = line_of(side);
            view.side = side;
            view.start = side.line ? level_.vertices[side.facing == Facing::front ? line.from : line.to] : ends[0];
        };
        SideRef best{.facing = facing};
        for (const LineSpan& span : context_.regions.along_edge[id]) {
            if (in_polyobject_[number(span.line)]) continue;
            select_side({span.line, span.matching(facing)});
            if (!best.line || priority(view, view.side) > priority(view, best)) best = view.side;
            if (view.far != nullptr && !is_solid(view.side)) add_middle(view, ends, FaceKind::masked);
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
        const std::optional<SideId> sidedef = own_sidedef(side);
        if (!sidedef) return 0;
        const Side& own = level_.sides[*sidedef];
        const bool has_steps = own.upper != TextureId::none || own.lower != TextureId::none;
        return 1 + (own.sector == view.sector ? 4 : 0) + (is_solid(side) ? 2 : 0) + (has_steps ? 1 : 0);
    }

    // The engine goes by the flag. Ports see through a line that lacks it but has two sides, and then so do we unless
    // there is a texture to show.
    [[nodiscard]] bool is_solid(SideRef side) const {
        const std::optional<SideId> sidedef = own_sidedef(side);
        if (!sidedef || line_of(side).has(LineFlag::two_sided)) return false;
        return !line_of(side).side(opposite(side.facing)) || level_.sides[*sidedef].middle != TextureId::none;
    }

    // Without panning: `make_quad` adds the offsets.
    [[nodiscard]] Wall wall_of(const SideView& view) const {
        const std::optional<SideId> sidedef = any_sidedef(view.side);
        return {line_of(view.side),
                sidedef ? level_.sides[*sidedef] : blank_side_,
                view.near->pegs,
                view.far != nullptr ? &view.far->pegs : nullptr,
                view.between_skies(),
                0,
                0};
    }

    [[nodiscard]] WallTransform transform_of(const SideView& view, WallPart part) const {
        return view.side.line ? wall_transform(level_, *view.side.line, any_sidedef(view.side), part) : WallTransform{};
    }

    [[nodiscard]] static WallQuad make_quad(const SideView& view, FaceKind kind, const MaterialRef& material,
                                            const WallTransform& transform, double peg) {
        return {
            .face = {kind, view.sector, view.side.line, view.side.facing, view.beyond, material},
            .light_offset = transform.light_offset,
            .start = view.start,
            .shift = panned_units(transform.offset_x, material.pan_x, transform.scale_x, material.world_panning),
            .top = peg + panned_units(transform.offset_y, material.pan_y, transform.scale_y, material.world_panning),
            .scale_x = transform.scale_x,
            .scale_y = transform.scale_y};
    }

    [[nodiscard]] const Plane& top_of(const SideView& view) const { return resolved_.top_of(view.sector, *view.near); }

    [[nodiscard]] WallEdge wall_edge(const SideView& view, const Plane& plane) const {
        return {context_.vertical_edges.height(view.points[0], plane),
                context_.vertical_edges.height(view.points[1], plane)};
    }

    // Between two skies the original engine draws sky down to the far ceiling only where it has to end the near
    // visplane: the light changes, or the opening is closed. Elsewhere the view passes over.
    [[nodiscard]] bool ends_sky(const SideView& view) const {
        const Sector& near = view.near->pegs;
        const Sector& far = view.far->pegs;
        if (level_.specials == SpecialStyle::hexen && level_.game != Game::hexen) return far.ceiling <= far.floor;
        return near.light != far.light || far.ceiling <= near.floor || far.floor >= near.ceiling;
    }

    // Nothing if the side is static.
    [[nodiscard]] std::optional<MovingSide> moving_side(const SideView& view, std::array<FixedPoint, 2> ends) const {
        if (context_.moving == nullptr) return std::nullopt;
        const MovingSide side{context_, view.sector, view.beyond, *view.near, view.far, ends};
        return side.may_move() ? std::optional(side) : std::nullopt;
    }
    [[nodiscard]] std::optional<MovingSide> moving_side(const SideView& view) const {
        return moving_side(
            view, {context_.vertical_edges.position(view.points[0]), context_.vertical_edges.position(view.points[1])});
    }

    void add_opaque(const SideView& view) {
        const WallEdge floor = wall_edge(view, view.near->floor.plane);
        const WallEdge ceiling = wall_edge(view, view.near->ceiling.plane);
        const WallEdge sky_top = view.near->has_sky ? wall_edge(view, top_of(view)) : ceiling;
        if (view.far == nullptr) {
            add_part(view, WallPart::solid, floor, ceiling);
            add_sky(view, higher(floor, ceiling), sky_top);
            return;
        }
        const WallEdge far_floor = wall_edge(view, view.far->floor.plane);
        const WallEdge far_ceiling = wall_edge(view, view.far->ceiling.plane);
        const bool between_skies = view.between_skies();
        // Where the far floor is above its ceiling, the upper part is drawn first and keeps what both would cover.
        add_part(view, WallPart::lower, floor, lower(lower(far_floor, far_ceiling), between_skies ? sky_top : ceiling));
        if (!between_skies) {
            add_part(view, WallPart::upper, higher(far_ceiling, floor), ceiling);
            add_sky(view, higher(floor, ceiling), sky_top);
        } else if (resolved_.ignores_tricks || ends_sky(view)) {
            add_sky(view, higher(far_ceiling, floor), sky_top);
        }
        const WallEdge open_bottom = higher(floor, far_floor);
        const WallEdge open_top = between_skies ? sky_top : lower(ceiling, far_ceiling);
        for (const ResolvedFloor3D& floor_3d : view.far->floors_3d) {
            if (!continues_into(floor_3d, *view.near)) add_floor_3d_side(view, floor_3d, open_bottom, open_top);
        }
        for (const ResolvedFloor3D& floor_3d : view.near->floors_3d) {
            if (floor_3d.rule.is_seen_from_inside && !continues_into(floor_3d, *view.far))
                add_floor_3d_side(view, floor_3d, open_bottom, open_top);
        }
    }

    void add_sky(const SideView& view, WallEdge bottom, WallEdge top) {
        const std::optional<MovingSide> moving = moving_side(view);
        if (!moving && !has_height(bottom, top)) return;
        const WallQuad quad = make_quad(view, FaceKind::upper, context_.materials.sky(view.near->sky), {}, 0);
        if (moving && moving->add_sky(quad)) return;
        add_welded_quad(context_, quad, *view.near, view.points, bottom, top);
    }

    void add_part(const SideView& view, WallPart part, WallEdge bottom, WallEdge top) {
        const std::optional<MovingSide> moving = moving_side(view);
        if (!moving && !has_height(bottom, top)) return;
        constexpr std::array kinds = {FaceKind::middle, FaceKind::upper, FaceKind::lower};
        const Wall wall = wall_of(view);
        const MaterialRef material = opaque_material(view, wall, part);
        const WallTransform transform = transform_of(view, part);
        const double peg = wall.texture_top(part, material.height / std::abs(transform.scale_y));
        const WallQuad quad = make_quad(view, kinds[number(part)], material, transform, peg);
        if (moving && moving->add_part(quad, part, wall.pegging(part))) return;
        add_welded_quad(context_, quad, *view.near, view.points, bottom, top);
    }

    // Where a texture is missing the engine bleeds a flat over the gap. The wall gets a neighbouring texture if there
    // is one, or else that flat.
    MaterialRef opaque_material(const SideView& view, const Wall& wall, WallPart part) {
        Materials& materials = context_.materials;
        const bool is_horizon = level_.specials == SpecialStyle::hexen && wall.line.special == zdoom::Line_Horizon;
        if (is_horizon && part == WallPart::solid) return materials.sky(view.near->sky);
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

    // Whether the sector has this 3D floor too, or one like it, so that it has no side there.
    static bool continues_into(const ResolvedFloor3D& floor_3d, const ResolvedSector& resolved_sector) {
        return std::ranges::any_of(resolved_sector.floors_3d, [&](const ResolvedFloor3D& other) {
            return other.top.plane == floor_3d.top.plane && other.bottom.plane == floor_3d.bottom.plane &&
                   other.rule.opacity >= floor_3d.rule.opacity;
        });
    }

    void add_floor_3d_side(const SideView& view, const ResolvedFloor3D& floor_3d, WallEdge open_bottom,
                           WallEdge open_top) {
        const WallEdge bottom = higher(open_bottom, wall_edge(view, floor_3d.bottom.plane));
        const WallEdge top = lower(open_top, wall_edge(view, floor_3d.top.plane));
        const std::optional<MovingSide> moving = moving_side(view);
        if (floor_3d.rule.opacity == 0 || (!moving && !has_height(bottom, top))) return;
        const Side& side_textures = wall_of(view).side;
        const bool is_own = floor_3d.rule.sides == Floor3D::Sides::own;
        const TextureId texture = std::array{floor_3d.rule.side.middle, side_textures.upper,
                                             side_textures.lower}[number(floor_3d.rule.sides)];
        const std::optional<MaterialRef> material = context_.materials.wall_with_holes(texture);
        if (!material) return;

        WallTransform transform = transform_of(
            view, std::array{WallPart::solid, WallPart::upper, WallPart::lower}[number(floor_3d.rule.sides)]);
        if (is_own) {
            const LineId control = floor_3d.rule.control_line;
            const WallTransform given = wall_transform(level_, control, level_.lines[control].front, WallPart::solid);
            transform = {transform.offset_x + given.offset_x, transform.offset_y + given.offset_y, given.scale_x,
                         given.scale_y, transform.light_offset};
        }
        WallQuad quad =
            make_quad(view, FaceKind::floor_3d_side, context_.materials.translucent(*material, floor_3d.rule.opacity),
                      transform, floor_3d.peg);
        quad.face.other = floor_3d.rule.control_sector;
        quad.face.is_passable = !floor_3d.rule.is_solid;
        if (moving && moving->add_floor_3d_side(quad, floor_3d)) return;
        add_welded_quad(context_, quad, *view.near, view.points, bottom, top);
    }

    // A masked middle, or a side of a polyobject. What the engine draws beyond the floor or ceiling would be hidden
    // here.
    void add_middle(const SideView& view, std::array<FixedPoint, 2> ends, FaceKind kind) {
        const std::optional<SideId> sidedef = own_sidedef(view.side);
        if (!sidedef || level_.sides[*sidedef].middle == TextureId::none) return;
        const bool is_masked = view.far != nullptr;
        const double opacity = is_masked ? resolved_.opacity[*view.side.line] : 1;
        const auto material =
            context_.materials.wall(level_.sides[*sidedef].middle, is_masked ? AlphaMode::masked : AlphaMode::opaque);
        if (!material || opacity == 0) return;

        const WallPart part = is_masked ? WallPart::masked : WallPart::solid;
        const WallTransform transform = transform_of(view, part);
        const double height = material->height / std::abs(transform.scale_y);
        const WallQuad quad = make_quad(view, kind, context_.materials.translucent(*material, opacity), transform,
                                        middle_peg(view, part, height));

        const auto edge_of = [&](const Plane& plane) { return WallEdge{plane.at(ends[0]), plane.at(ends[1])}; };
        const ResolvedSector& far = is_masked ? *view.far : *view.near;
        const bool is_open = view.between_skies() && !transform.is_clipped && !transform.wraps;
        const std::array bottoms = {edge_of(view.near->floor.plane), edge_of(far.floor.plane),
                                    WallEdge{quad.top - height, quad.top - height}};
        const std::array tops = {edge_of(is_open ? top_of(view) : view.near->ceiling.plane),
                                 edge_of(is_open && !ends_sky(view) ? top_of(view) : far.ceiling.plane),
                                 WallEdge{quad.top, quad.top}};
        const std::size_t bounds = is_masked && !transform.wraps ? 3 : 2;  // the third is the edge of the texture
        if (const std::optional<MovingSide> moving = moving_side(view, ends)) {
            const MovingSide::Middle middle{wall_of(view).pegging(part), self_referenced_sector(view),
                                            bounds == 3 ? std::optional(height) : std::nullopt, is_open,
                                            is_open && !ends_sky(view)};
            if (moving->add_middle(quad, middle)) return;
        }
        add_clipped_quad(context_, quad, *view.near, ends, std::span(bottoms).first(bounds),
                         std::span(tops).first(bounds));
    }

    // A self-referencing line pegs its texture to the heights of the sector that it names, which is not drawn.
    [[nodiscard]] OptionalId<SectorId> self_referenced_sector(const SideView& view) const {
        const std::optional<SectorId> named = sector_on_both_sides(level_, line_of(view.side));
        if (!named || resolved_.ignores_tricks || in_polyobject_[number(*view.side.line)]) return {};
        return *named;
    }

    [[nodiscard]] double middle_peg(const SideView& view, WallPart part, double height) const {
        const Wall wall = wall_of(view);
        const OptionalId<SectorId> named = self_referenced_sector(view);
        if (!named) return wall.texture_top(part, height);
        const Sector& pegs = resolved_.sectors[*named].pegs;
        return Wall{wall.line, wall.side, pegs, &pegs, false, 0, 0}.texture_top(part, height);
    }

    const MeshContext& context_;
    const Level& level_;
    const MeshSectors& resolved_;
    std::vector<bool> in_polyobject_;  // for each line, whether it belongs to a polyobject
    Table<SectorId, TextureId> fallback_textures_;
    const Line gap_line_;
    const Side blank_side_;
};

}  // namespace

void add_walls(const MeshContext& context) {
    WallBuilder builder(context);
    for (const EdgeId edge : context.regions.edges.ids()) {
        ProgressScope::stop_if_cancelled();
        for (const Facing facing : both_facings) builder.add(edge, facing);
    }
    for (const Polyobject& polyobject : context.resolved.polyobjects) builder.add(polyobject);
}

}  // namespace cleave::detail::inline mesh
