#include "viewer/scene/vertex_builder.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/sectors/wall_texture_size.hpp"
#include "render/camera.hpp"
#include "viewer/scene/culling.hpp"

namespace cleave::detail::inline viewer {
namespace {

template <class T>
T of_part(FaceKind kind, T upper, T middle, T lower) {
    if (kind == FaceKind::upper) return upper;
    return kind == FaceKind::lower ? lower : middle;
}

std::array<std::uint8_t, 4> tint_bytes(std::uint32_t colour, double opacity) {
    return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
            static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(std::lround(255 * opacity))};
}

std::array<ListedCorner, 4> corners_now(const DynamicWall& wall, const SurfaceState& state) {
    std::array corners = {wall.ends[0], wall.ends[1], wall.ends[1], wall.ends[0]};
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].row = to_float((corners[at].height + state.lift - state.edges[at]) * wall.scale_y);
        corners[at].height = state.edges[at];
    }
    return corners;
}

SideId scrolled_side(const WallScroll* scroll) {
    return scroll->side;
}
SectorId scrolled_sector(const FlatScroll* scroll) {
    return scroll->sector;
}

}  // namespace

VertexBuilder::VertexBuilder(const GpuLevel& gpu_level, const View& eye, const WorldState& world_state,
                             const DrawStyle& style, const std::vector<bool>& taken)
    : gpu_level_(gpu_level), eye_(eye), world_state_(world_state), style_(style), taken_(taken) {
    for (const WallScroll& scroll : world_state.wall_scrolls) wall_scrolls_.push_back(&scroll);
    for (const FlatScroll& scroll : world_state.flat_scrolls) flat_scrolls_.push_back(&scroll);
    std::ranges::stable_sort(wall_scrolls_, {}, scrolled_side);
    std::ranges::stable_sort(flat_scrolls_, {}, scrolled_sector);
}

bool VertexBuilder::has_moved(const MovingWall& wall) const {
    const auto has_moved_plane = [&](PlaneOf plane) { return plane_offset(plane) != 0; };
    const auto bound_has_moved = [&](const WallBound& bound) { return bound.plane && has_moved_plane(*bound.plane); };
    return std::ranges::any_of(wall.below, bound_has_moved) || std::ranges::any_of(wall.above, bound_has_moved) ||
           std::ranges::any_of(wall.peg.planes, has_moved_plane);
}

// Clips the wall to its planes' current heights. False if nothing is left of it.
bool VertexBuilder::clip_wall(const MovingWall& wall, SurfaceState& state) const {
    const double lift =
        wall.peg.planes.empty() ? 0 : wall.peg.height(world_state_.heights) - wall.peg.height(gpu_level_.start);
    state.lift = to_float(lift);
    bool has_height = false;
    for (const std::size_t end : {0U, 1U}) {
        const auto height = [&](const WallBound& bound) {
            return bound.at[end] + (bound.plane ? plane_offset(*bound.plane) : 0);
        };
        double bottom = wall.texture_bottom[end] + lift, top = wall.texture_top[end] + lift;
        for (const WallBound& bound : wall.below) bottom = std::max(bottom, height(bound));
        for (const WallBound& bound : wall.above) top = std::min(top, height(bound));
        state.edges[end] = to_float(bottom);
        state.edges[3 - end] = to_float(std::max(bottom, top));
        has_height |= top > bottom;
    }
    return has_height;
}

std::uint16_t VertexBuilder::start_colormap(int light, OptionalId<SectorId> light_sector) const {
    if (style_.is_full_bright) return 0;
    const std::int64_t change = light_sector ? std::int64_t{world_state_.appearance[*light_sector].light} -
                                                   gpu_level_.sectors[*light_sector].light
                                             : 0;
    return static_cast<std::uint16_t>(
        render::start_colormap_index(static_cast<int>(std::clamp<std::int64_t>(light + change, 0, Light::full))));
}

TextureSlotId VertexBuilder::slot_of(const Surface& surface, const Face& face) const {
    TextureId name = face.material.texture;
    bool is_flat = face.material.is_flat;
    bool is_changed = false;
    if (surface.flat_of) {
        const bool is_floor = surface.flat_of->plane == SectorPlane::floor;
        const SectorAppearance& now = world_state_.appearance[surface.flat_of->sector];
        const Sector& start = gpu_level_.sectors[surface.flat_of->sector];
        name = is_floor ? now.floor_flat : now.ceiling_flat;
        is_flat = true;
        is_changed = name != (is_floor ? start.floor_flat : start.ceiling_flat);
    } else if (const auto found =
                   surface.side ? world_state_.switched.find(*surface.side) : world_state_.switched.end();
               found != world_state_.switched.end()) {
        const TextureId now = of_part(face.kind, found->second.upper, found->second.middle, found->second.lower);
        is_changed = now != TextureId::none && !is_flat;
        if (is_changed) name = now;
    }
    if (!is_changed && (face.material.is_sky || number(name) >= gpu_level_.level_textures)) return surface.slot;
    if (!gpu_level_.animations) return surface.slot;
    const OptionalId<TextureSlotId> slot =
        is_flat ? gpu_level_.flat_slots[gpu_level_.animations->flat_at(name, world_state_.tic)]
                : gpu_level_.wall_slots[gpu_level_.animations->wall_at(name, world_state_.tic)];
    return slot ? *slot : surface.slot;
}

Vec2 VertexBuilder::scroll_of(const Surface& surface, const Face& face, const Texture& texture) const {
    Vec2 sum;
    if (surface.side) {
        for (const WallScroll* each : std::ranges::equal_range(wall_scrolls_, *surface.side, {}, scrolled_side)) {
            if (!of_part(face.kind, each->upper, each->middle, each->lower)) continue;
            const Vec2 by = each->scroll.at(world_state_.tic);
            const WallTransform scrolled{.offset_x = by.x,
                                         .offset_y = by.y,
                                         .scale_x = surface.scale.x,
                                         .scale_y = surface.scale.y,
                                         .forces_world_panning = gpu_level_.model.resolved.rules.forces_world_panning};
            const WallMapping mapping = wall_mapping(scrolled, wall_texture_size(texture));
            sum = sum + Vec2{mapping.shift_x * mapping.scale_x, mapping.shift_y * mapping.scale_y};
        }
    } else if (surface.flat_of) {
        for (const FlatScroll* each :
             std::ranges::equal_range(flat_scrolls_, surface.flat_of->sector, {}, scrolled_sector)) {
            if (each->plane != surface.flat_of->plane) continue;
            const FlatMapping& map = gpu_level_.flat_mappings[each->sector][number(each->plane)];
            const Vec2 by = each->scroll.at(world_state_.tic);
            sum = {sum.x - map.scale_x * (by.x * map.cos - by.y * map.sin),
                   sum.y + map.scale_y * (by.x * map.sin + by.y * map.cos)};
        }
    }
    return sum;
}

std::optional<SurfaceState> VertexBuilder::state_of(const Billboard& billboard) const {
    const PlacedThing& thing = billboard.thing;
    if (!style_.things || (billboard.is_monster && !style_.monsters)) return std::nullopt;
    if (number(thing.id) < taken_.size() && taken_[number(thing.id)]) return std::nullopt;
    constexpr double front_starts_at = 202.5;
    const double view_angle = std::atan2(billboard.y - eye_.y, billboard.x - eye_.x) / radians(1);
    const auto side =
        static_cast<std::size_t>(std::lrint(std::floor((view_angle - billboard.degrees + front_starts_at) / 45)) & 7);
    constexpr double tics_in_frame = 6;
    const auto frame = static_cast<std::size_t>(std::max(world_state_.tic, 0.0) / tics_in_frame);
    const SpriteFrame& sprite_frame =
        gpu_level_.sprite_frames[number(billboard.sprite_frames[frame % billboard.sprite_frames.size()])];
    return SurfaceState{.slot = sprite_frame.slots[side],
                        .pass = thing.style.is_translucent ? RenderPass::blended : RenderPass::masked,
                        .is_mirrored = sprite_frame.is_mirrored[side],
                        .start_colormap = start_colormap(thing.style.light, thing.light_sector),
                        .lift = to_float(plane_offset({*thing.sector, thing.support}))};
}

std::optional<SurfaceState> VertexBuilder::state_of(const Surface& surface) const {
    if (surface.source == Surface::Source::billboard) return state_of(gpu_level_.billboards[surface.item]);
    const FaceList& model = gpu_level_.model;
    const Face& face = *gpu_level_.face_of(surface);
    SurfaceState state;
    if (surface.source == Surface::Source::dynamic_wall) {
        const MovingWall& wall = model.dynamic_walls.rows[surface.item].bounds;
        if (!has_moved(wall) || !clip_wall(wall, state)) return std::nullopt;
    } else {
        const OptionalId<DynamicWallId> dynamic = model.faces[surface.item].dynamic_wall;
        if (dynamic && has_moved(model.dynamic_walls[*dynamic].bounds)) return std::nullopt;
        if (face.rig) state.lift = to_float(model.rigs[*face.rig].transform(world_state_.heights).offset);
    }
    state.slot = slot_of(surface, face);
    const TextureSlot& slot = gpu_level_.slots[state.slot];
    if (slot.use == TextureSlot::Use::sky) {
        state.pass = RenderPass::sky;
        return state;
    }
    const AlphaMode alpha = model.materials[face.material.id].alpha;
    if (alpha == AlphaMode::blended) state.pass = RenderPass::blended;
    if (alpha == AlphaMode::masked && slot.texture->has_holes()) state.pass = RenderPass::masked;
    state.start_colormap = start_colormap(face.light.level, face.light_sector);
    if (const Vec2 shift = scroll_of(surface, face, *slot.texture); shift != Vec2{}) {
        state.shift_u = to_float(std::fmod(shift.x, slot.texture->map_width()));
        state.shift_v = to_float(std::fmod(shift.y, slot.texture->map_height()));
    }
    if (surface.polyobject) {
        const PolyobjectPose& pose = world_state_.polyobjects[*surface.polyobject];
        state.pose = {to_float(pose.at.x), to_float(pose.at.y), to_float(pose.degrees)};
    }
    return state;
}

void VertexBuilder::add_billboard(const Billboard& billboard, const SurfaceState& state, GpuVertex vertex,
                                  std::vector<GpuVertex>& vertices) const {
    constexpr float inset = 1.0F / 4096;  // keeps one edge from wrapping round to the other
    const SpriteStyle& sprite_style = billboard.thing.style;
    const Texture& texture = *gpu_level_.slots[state.slot].texture;
    const SpriteCorner corner = top_left_of(texture, sprite_style);
    vertex.x = billboard.x;
    vertex.y = billboard.y;
    vertex.tint =
        tint_bytes(sprite_style.light_colour, sprite_style.is_translucent ? SpriteStyle::translucent_opacity : 1);
    // A negative scale would turn its back to the viewer.
    const bool is_flipped = (sprite_style.scale_x < 0) != (sprite_style.scale_y < 0);
    for (const auto& [right, down] : {std::pair{0.0F, 1.0F}, {1, 1}, {1, 0}, {0, 0}}) {
        const float across = is_flipped ? 1 - right : right;
        vertex.across = to_float((corner.left + across * texture.map_width()) * sprite_style.scale_x);
        vertex.z = to_float(billboard.thing.z + state.lift +
                            (corner.top - down * texture.map_height()) * sprite_style.scale_y);
        vertex.u = std::lerp(inset, 1 - inset, state.is_mirrored ? 1 - across : across);
        vertex.v = std::lerp(inset, 1 - inset, down);
        vertices.push_back(vertex);
    }
}

void VertexBuilder::add_vertices(const Surface& surface, const SurfaceState& state,
                                 std::vector<GpuVertex>& vertices) const {
    const TextureSlot& slot = gpu_level_.slots[state.slot];
    const Texture& texture = *slot.texture;
    GpuVertex vertex{.first_texel = slot.first_texel,
                     .width = static_cast<std::uint16_t>(texture.width()),
                     .height = static_cast<std::uint16_t>(texture.height()),
                     .start_colormap = state.start_colormap};
    if (surface.source == Surface::Source::billboard)
        return add_billboard(gpu_level_.billboards[surface.item], state, vertex, vertices);

    const FaceList& model = gpu_level_.model;
    const Face& face = *gpu_level_.face_of(surface);
    const bool is_dynamic = surface.source == Surface::Source::dynamic_wall, is_sky = state.pass == RenderPass::sky;
    const auto clipped_corners =
        is_dynamic ? corners_now(model.dynamic_walls.rows[surface.item], state) : std::array<ListedCorner, 4>{};
    const std::span<const ListedCorner> corners =
        is_dynamic ? clipped_corners
                   : std::span(model.corners)
                         .subspan(model.faces[surface.item].first_corner, model.faces[surface.item].corner_count);
    vertex.tint = tint_bytes(is_sky ? slot.zenith : face.light.colour, model.materials[face.material.id].opacity);
    vertex.is_plane = is_plane(face.kind) ? 1 : 0;

    // Small coordinates are interpolated more exactly, and the bias settles a ray that falls between two texels.
    constexpr double bias = 1.0 / 512;
    const double width = texture.map_width(), height = texture.map_height();
    const double shift_u = state.shift_u + bias - width * std::floor(corners[0].column / width);
    const double shift_v = state.shift_v + bias - height * std::floor(corners[0].row / height);
    for (const ListedCorner& corner : corners) {
        Vec2 at{corner.x, corner.y};
        if (surface.polyobject)
            at = moved_point(gpu_level_.polyobjects[*surface.polyobject], world_state_.polyobjects[*surface.polyobject],
                             at.x, at.y);
        vertex.x = to_float(at.x);
        vertex.y = to_float(at.y);
        vertex.z = corner.height + (is_dynamic ? 0 : state.lift);
        vertex.u = to_float((is_sky ? 1 : corner.column + shift_u) / width);
        vertex.v = to_float((is_sky ? 1 : corner.row + shift_v) / height);
        vertices.push_back(vertex);
    }
}

}  // namespace cleave::detail::inline viewer
