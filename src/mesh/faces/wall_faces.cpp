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
struct LineSide {
    OptionalId<LineId> line;
    Facing facing{};
};

// A side as it is seen between two neighbouring posts.
struct View {
    std::array<PointId, 2> posts{};  // left and right
    LineSide side;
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
    explicit WallBuilder(const MeshStage& stage)
        : stage_(stage),
          level_(stage.level),
          resolved_(stage.resolved),
          is_moved_(level_.lines.size()),
          spare_(wall_textures(level_)) {
        for (const Polyobject& polyobject : resolved_.polyobjects) {
            for (const LineId line : polyobject.lines) is_moved_[number(line)] = true;
        }
    }

    void add(EdgeId id, Facing facing) {
        const Edge& edge = stage_.regions.edges[id];
        const OptionalId<SectorId> near = resolved_.seen_in[edge.region(facing)];
        if (!near) return;
        const bool forward = facing == Facing::front;
        View view{.posts = {forward ? edge.from : edge.to, forward ? edge.to : edge.from},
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
        const OptionalId<SectorId> sector = resolved_.seen_in[stage_.regions.at(polyobject.start)];
        if (!sector) return;
        const ResolvedSector& room = resolved_.sectors[*sector];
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
                const View view{.side = {id, facing},
                                .sector = *sector,
                                .near = &room,
                                .far = line.back ? &room : nullptr,
                                .start = ends[0]};
                add_hanging(view, ends, FaceKind::polyobject);
                std::swap(ends[0], ends[1]);
            }
        }
    }

private:
    [[nodiscard]] const Line& line_of(LineSide side) const { return side.line ? level_.lines[*side.line] : gap_line_; }
    [[nodiscard]] std::optional<SideId> own_sidedef(LineSide side) const { return line_of(side).side(side.facing); }
    // A wall may be drawn the wrong way round.
    [[nodiscard]] std::optional<SideId> any_sidedef(LineSide side) const {
        return own_sidedef(side) ? own_sidedef(side) : line_of(side).side(opposite(side.facing));
    }

    // Lines that overlap share one set of steps, but each hangs its own masked texture.
    void add_edge(EdgeId id, Facing facing, View view) {
        const std::array ends = {stage_.posts.position(view.posts[0]), stage_.posts.position(view.posts[1])};
        const auto take_side = [&](LineSide side) {
            const Line& line = line_of(side);
            view.side = side;
            view.start = side.line ? level_.vertices[side.facing == Facing::front ? line.from : line.to] : ends[0];
        };
        LineSide foremost{.facing = facing};
        for (const LineSpan& stretch : stage_.regions.along_edge[id]) {
            if (is_moved_[number(stretch.line)]) continue;
            take_side({stretch.line, stretch.matching(facing)});
            if (!foremost.line || claim(view, view.side) > claim(view, foremost)) foremost = view.side;
            if (view.far != nullptr && !is_solid(view.side)) add_hanging(view, ends, FaceKind::masked);
        }
        take_side(foremost);
        if (is_solid(foremost)) view.far = nullptr;

        const auto [first, last] = view.posts;
        for (const PointId post : stage_.posts.between(first, last)) {
            view.posts[1] = post;
            add_opaque(view);
            view.posts[0] = post;
        }
        view.posts[1] = last;
        add_opaque(view);
    }

    // Of several lines on one edge, the one with the highest claim supplies the opaque parts.
    [[nodiscard]] int claim(const View& view, LineSide side) const {
        const std::optional<SideId> sidedef = own_sidedef(side);
        if (!sidedef) return 0;
        const Side& own = level_.sides[*sidedef];
        const bool has_steps = own.upper != TextureId::none || own.lower != TextureId::none;
        return 1 + (own.sector == view.sector ? 4 : 0) + (is_solid(side) ? 2 : 0) + (has_steps ? 1 : 0);
    }

    // The engine goes by the flag. Ports see through a line that lacks it but has two sides, and then so do we unless
    // there is a texture to show.
    [[nodiscard]] bool is_solid(LineSide side) const {
        const std::optional<SideId> sidedef = own_sidedef(side);
        if (!sidedef || line_of(side).has(LineFlag::two_sided)) return false;
        return !line_of(side).side(opposite(side.facing)) || level_.sides[*sidedef].middle != TextureId::none;
    }

    // With no panning: `place` adds the offsets.
    [[nodiscard]] Wall wall_of(const View& view) const {
        const std::optional<SideId> sidedef = any_sidedef(view.side);
        return {line_of(view.side),
                sidedef ? level_.sides[*sidedef] : blank_side_,
                view.near->pegs,
                view.far != nullptr ? &view.far->pegs : nullptr,
                view.between_skies(),
                0,
                0};
    }

    [[nodiscard]] WallTransform finish_of(const View& view, WallPart part) const {
        return view.side.line ? wall_transform(level_, *view.side.line, any_sidedef(view.side), part) : WallTransform{};
    }

    [[nodiscard]] static Panel place(const View& view, FaceKind kind, const MaterialRef& paint,
                                     const WallTransform& finish, double peg) {
        return {.face = {kind, view.sector, view.side.line, view.side.facing, view.beyond, paint},
                .light_offset = finish.light_offset,
                .start = view.start,
                .shift = panned_units(finish.offset_x, paint.pan_x, finish.scale_x, paint.world_panning),
                .top = peg + panned_units(finish.offset_y, paint.pan_y, finish.scale_y, paint.world_panning),
                .scale_x = finish.scale_x,
                .scale_y = finish.scale_y};
    }

    [[nodiscard]] const Plane& top_of(const View& view) const { return resolved_.top_of(view.sector, *view.near); }

    [[nodiscard]] Rail rail(const View& view, const Plane& plane) const {
        return {stage_.posts.height(view.posts[0], plane), stage_.posts.height(view.posts[1], plane)};
    }

    // Between two skies the original engine draws sky down to the far ceiling only where it has cause to end the near
    // one: the light changes, or the way is shut. Elsewhere the view passes over.
    [[nodiscard]] bool ends_sky(const View& view) const {
        const Sector& near = view.near->pegs;
        const Sector& far = view.far->pegs;
        if (level_.specials == SpecialStyle::hexen && level_.game != Game::hexen) return far.ceiling <= far.floor;
        return near.light != far.light || far.ceiling <= near.floor || far.floor >= near.ceiling;
    }

    // Nothing where all stands still.
    [[nodiscard]] std::optional<MovingSide> moving_side(const View& view, std::array<FixedPoint, 2> ends) const {
        if (stage_.moving == nullptr) return std::nullopt;
        const MovingSide side{stage_, view.sector, view.beyond, *view.near, view.far, ends};
        return side.may_move() ? std::optional(side) : std::nullopt;
    }
    [[nodiscard]] std::optional<MovingSide> moving_side(const View& view) const {
        return moving_side(view, {stage_.posts.position(view.posts[0]), stage_.posts.position(view.posts[1])});
    }

    void add_opaque(const View& view) {
        const Rail floor = rail(view, view.near->floor.plane);
        const Rail ceiling = rail(view, view.near->ceiling.plane);
        const Rail lid = view.near->has_sky ? rail(view, top_of(view)) : ceiling;
        if (view.far == nullptr) {
            add_part(view, WallPart::solid, floor, ceiling);
            add_sky(view, higher(floor, ceiling), lid);
            return;
        }
        const Rail far_floor = rail(view, view.far->floor.plane);
        const Rail far_ceiling = rail(view, view.far->ceiling.plane);
        const bool between_skies = view.between_skies();
        // Where the far floor is above its ceiling, the upper part is drawn first and keeps what both would cover.
        add_part(view, WallPart::lower, floor, lower(lower(far_floor, far_ceiling), between_skies ? lid : ceiling));
        if (!between_skies) {
            add_part(view, WallPart::upper, higher(far_ceiling, floor), ceiling);
            add_sky(view, higher(floor, ceiling), lid);
        } else if (resolved_.ignores_tricks || ends_sky(view)) {
            add_sky(view, higher(far_ceiling, floor), lid);
        }
        const Rail sill = higher(floor, far_floor);
        const Rail head = between_skies ? lid : lower(ceiling, far_ceiling);
        for (const ResolvedFloor3D& slab : view.far->floors_3d) {
            if (!runs_on(slab, *view.near)) add_slab_side(view, slab, sill, head);
        }
        for (const ResolvedFloor3D& slab : view.near->floors_3d) {
            if (slab.rule.is_seen_from_inside && !runs_on(slab, *view.far)) add_slab_side(view, slab, sill, head);
        }
    }

    void add_sky(const View& view, Rail bottom, Rail top) {
        const std::optional<MovingSide> moving = moving_side(view);
        if (!moving && !has_room(bottom, top)) return;
        const Panel panel = place(view, FaceKind::upper, stage_.materials.sky(view.near->sky), {}, 0);
        if (moving && moving->add_sky(panel)) return;
        add_joined_panel(stage_, panel, *view.near, view.posts, bottom, top);
    }

    void add_part(const View& view, WallPart part, Rail bottom, Rail top) {
        const std::optional<MovingSide> moving = moving_side(view);
        if (!moving && !has_room(bottom, top)) return;
        constexpr std::array kinds = {FaceKind::middle, FaceKind::upper, FaceKind::lower};
        const Wall wall = wall_of(view);
        const MaterialRef paint = opaque_paint(view, wall, part);
        const WallTransform finish = finish_of(view, part);
        const double peg = wall.texture_top(part, paint.height / std::abs(finish.scale_y));
        const Panel panel = place(view, kinds[number(part)], paint, finish, peg);
        if (moving && moving->add_part(panel, part, wall.pegging(part))) return;
        add_joined_panel(stage_, panel, *view.near, view.posts, bottom, top);
    }

    // Where a texture is missing the engine lets a flat run over the gap. Unless one is borrowed, the flat is put on
    // the wall.
    MaterialRef opaque_paint(const View& view, const Wall& wall, WallPart part) {
        Materials& materials = stage_.materials;
        const bool is_horizon = level_.specials == SpecialStyle::hexen && wall.line.special == zdoom::Line_Horizon;
        if (is_horizon && part == WallPart::solid) return materials.sky(view.near->sky);
        if (const std::optional<MaterialRef> own = materials.wall(wall.texture(part), AlphaMode::opaque)) return *own;
        if (!resolved_.ignores_tricks) {
            for (const TextureId other : {wall.side.lower, wall.side.upper, spare_[view.sector]}) {
                if (const std::optional<MaterialRef> borrowed = materials.wall(other, AlphaMode::opaque))
                    return *borrowed;
            }
        }
        if (view.far == nullptr) return materials.flat(view.near->floor.flat);
        return materials.flat(part == WallPart::upper ? view.far->ceiling.flat : view.far->floor.flat);
    }

    // Whether the room has this slab too, or one like it, so that it has no side there.
    static bool runs_on(const ResolvedFloor3D& slab, const ResolvedSector& room) {
        return std::ranges::any_of(room.floors_3d, [&](const ResolvedFloor3D& other) {
            return other.top.plane == slab.top.plane && other.bottom.plane == slab.bottom.plane &&
                   other.rule.opacity >= slab.rule.opacity;
        });
    }

    void add_slab_side(const View& view, const ResolvedFloor3D& slab, Rail sill, Rail head) {
        const Rail bottom = higher(sill, rail(view, slab.bottom.plane));
        const Rail top = lower(head, rail(view, slab.top.plane));
        const std::optional<MovingSide> moving = moving_side(view);
        if (slab.rule.opacity == 0 || (!moving && !has_room(bottom, top))) return;
        const Side& border = wall_of(view).side;
        const bool is_own = slab.rule.sides == Floor3D::Sides::own;
        const TextureId texture =
            std::array{slab.rule.side.middle, border.upper, border.lower}[number(slab.rule.sides)];
        const std::optional<MaterialRef> paint = stage_.materials.wall_with_holes(texture);
        if (!paint) return;

        WallTransform finish =
            finish_of(view, std::array{WallPart::solid, WallPart::upper, WallPart::lower}[number(slab.rule.sides)]);
        if (is_own) {
            const LineId control = slab.rule.control_line;
            const WallTransform given = wall_transform(level_, control, level_.lines[control].front, WallPart::solid);
            finish = {finish.offset_x + given.offset_x, finish.offset_y + given.offset_y, given.scale_x, given.scale_y,
                      finish.light_offset};
        }
        Panel panel =
            place(view, FaceKind::floor_3d_side, stage_.materials.faded(*paint, slab.rule.opacity), finish, slab.peg);
        panel.face.other = slab.rule.control_sector;
        panel.face.is_passable = !slab.rule.is_solid;
        if (moving && moving->add_slab_side(panel, slab)) return;
        add_joined_panel(stage_, panel, *view.near, view.posts, bottom, top);
    }

    // A masked middle, or a side of a polyobject. What the engine draws beyond the floor or ceiling would be hidden
    // here.
    void add_hanging(const View& view, std::array<FixedPoint, 2> ends, FaceKind kind) {
        const std::optional<SideId> sidedef = own_sidedef(view.side);
        if (!sidedef || level_.sides[*sidedef].middle == TextureId::none) return;
        const bool is_masked = view.far != nullptr;
        const double opacity = is_masked ? resolved_.opacity[*view.side.line] : 1;
        const auto paint =
            stage_.materials.wall(level_.sides[*sidedef].middle, is_masked ? AlphaMode::masked : AlphaMode::opaque);
        if (!paint || opacity == 0) return;

        const WallPart part = is_masked ? WallPart::masked : WallPart::solid;
        const WallTransform finish = finish_of(view, part);
        const double height = paint->height / std::abs(finish.scale_y);
        const Panel panel =
            place(view, kind, stage_.materials.faded(*paint, opacity), finish, hanging_peg(view, part, height));

        const auto rail_of = [&](const Plane& plane) { return Rail{plane.at(ends[0]), plane.at(ends[1])}; };
        const ResolvedSector& far = is_masked ? *view.far : *view.near;
        const bool is_open = view.between_skies() && !finish.is_clipped && !finish.wraps;
        const std::array bottoms = {rail_of(view.near->floor.plane), rail_of(far.floor.plane),
                                    Rail{panel.top - height, panel.top - height}};
        const std::array tops = {rail_of(is_open ? top_of(view) : view.near->ceiling.plane),
                                 rail_of(is_open && !ends_sky(view) ? top_of(view) : far.ceiling.plane),
                                 Rail{panel.top, panel.top}};
        const std::size_t bounds = is_masked && !finish.wraps ? 3 : 2;  // the third is the edge of the texture
        if (const std::optional<MovingSide> moving = moving_side(view, ends)) {
            const MovingSide::Hanging hanging{wall_of(view).pegging(part), unseen_sector(view),
                                              bounds == 3 ? std::optional(height) : std::nullopt, is_open,
                                              is_open && !ends_sky(view)};
            if (moving->add_hanging(panel, hanging)) return;
        }
        add_hanging_panel(stage_, panel, *view.near, ends, std::span(bottoms).first(bounds),
                          std::span(tops).first(bounds));
    }

    // A self-referencing line hangs its texture by the heights of the sector that it names, which is not seen.
    [[nodiscard]] OptionalId<SectorId> unseen_sector(const View& view) const {
        const std::optional<SectorId> named = sector_on_both_sides(level_, line_of(view.side));
        if (!named || resolved_.ignores_tricks || is_moved_[number(*view.side.line)]) return {};
        return *named;
    }

    [[nodiscard]] double hanging_peg(const View& view, WallPart part, double height) const {
        const Wall wall = wall_of(view);
        const OptionalId<SectorId> named = unseen_sector(view);
        if (!named) return wall.texture_top(part, height);
        const Sector& pegs = resolved_.sectors[*named].pegs;
        return Wall{wall.line, wall.side, pegs, &pegs, false, 0, 0}.texture_top(part, height);
    }

    const MeshStage& stage_;
    const Level& level_;
    const MeshSectors& resolved_;
    std::vector<bool> is_moved_;  // for each line, whether it belongs to a polyobject
    Table<SectorId, TextureId> spare_;
    const Line gap_line_;
    const Side blank_side_;
};

}  // namespace

void add_walls(const MeshStage& stage) {
    WallBuilder builder(stage);
    for (const EdgeId edge : stage.regions.edges.ids()) {
        ProgressScope::stop_if_cancelled();
        for (const Facing facing : both_facings) builder.add(edge, facing);
    }
    for (const Polyobject& polyobject : stage.resolved.polyobjects) builder.add(polyobject);
}

}  // namespace cleave::detail::inline mesh
