#include "viewer/scene/gpu_level.hpp"

#include <limits>
#include <map>

#include "analysis/sectors/level_sky.hpp"
#include "art/sprite_views.hpp"
#include "game/maps/sky.hpp"
#include "level/surfaces/flat_alignment.hpp"
#include "level/things.hpp"
#include "render/render_level.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::uint32_t zenith_of(const Texture& sky) {
    const Rgba mean = mean_of_rows(sky, 0, std::min(sky.height(), 4U));
    return std::uint32_t{mean.red} << 16 | std::uint32_t{mean.green} << 8 | mean.blue;
}

Batch::Shape shape_of(const Face& face) {
    if (face.kind == FaceKind::middle) return Batch::Shape::solid_wall;
    if (face.kind == FaceKind::upper || face.kind == FaceKind::lower)
        return face.other ? Batch::Shape::step : Batch::Shape::wall;
    return face.kind == FaceKind::floor_3d_side ? Batch::Shape::wall : Batch::Shape::other;
}

// Whether the frames after the first are an idle loop. Outside Doom they often show a thing breaking or in use, and in
// a mod another thing.
bool has_idle_loop(const ThingType& type, Game game) {
    if (!type.sprite.ends_with('A') || type.has(thing_traits::from_mod)) return false;
    if (is_either_doom(game)) return type.is_pickup() || type.category == ThingCategory::decoration;
    return type.category == ThingCategory::key ||
           (type.category == ThingCategory::decoration && type.has(thing_traits::bright));
}

WallPart part_of(FaceKind kind) {
    if (kind == FaceKind::upper) return WallPart::upper;
    return kind == FaceKind::lower ? WallPart::lower : WallPart::solid;
}

class GpuLevelBuilder {
public:
    GpuLevelBuilder(const Level& level, const Art& art, const GpuLevelOptions& options)
        : level_(level),
          art_(art),
          built_{.model = list_faces(level, art, options.skill),
                 .sectors = level.sectors,
                 .start = start_states(level),
                 .polyobjects = initial_world_state(level).polyobjects,
                 .level_textures = level.textures.size(),
                 .sky_horizon = sky_horizon(level.game)},
          animations_(built_.animations.emplace(level, art)),
          sky_(slot_for(find_sky(level, art), TextureSlot::Use::sky)),
          of_material_(built_.model.materials.size()) {
        built_.indexed_textures.emplace(art);
        built_.wall_slots.rows.resize(animations_.names().size());
        built_.flat_slots.rows.resize(animations_.names().size());
        for (std::uint32_t at = 0; at < built_.model.resolved.polyobjects.size(); ++at) {
            for (const LineId line : built_.model.resolved.polyobjects[at].lines) polyobject_of_[line] = at;
        }
    }

    GpuLevel make() && {
        const FlatAlignments alignments(level_);
        for (const SectorId id : level_.sectors.ids()) {
            built_.flat_mappings.add(
                {alignments.mapping(id, SectorPlane::floor), alignments.mapping(id, SectorPlane::ceiling)});
            // A special may copy any sector's flat to another.
            add_name(level_.sectors[id].floor_flat, true);
            add_name(level_.sectors[id].ceiling_flat, true);
        }
        FaceList& model = built_.model;
        built_.quad = static_cast<std::uint32_t>(model.indices.size());
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) model.indices.push_back(corner);
        const std::size_t surfaces = model.faces.size() + model.dynamic_walls.size() + model.things.size();
        built_.surfaces.rows.reserve(surfaces);
        built_.batches.reserve(surfaces + model.indices.size() / max_batch_indices);
        built_.vertex_count = model.corners.size() + 4 * (surfaces - model.faces.size());
        for (std::uint32_t item = 0; item < model.faces.size(); ++item) add_face(item);
        for (std::uint32_t item = 0; item < model.dynamic_walls.size(); ++item) add_dynamic_wall(item);
        const SpriteViews views(art_);
        for (const PlacedThing& thing : model.things) add_billboard(thing, views);
        return std::move(built_);
    }

private:
    static constexpr std::uint32_t max_batch_indices = 3 * 6;

    TextureSlotId slot_for(const TexturePtr& texture, TextureSlot::Use use) {
        const auto [known, is_new] = slots_.try_emplace({texture.get(), use});
        if (!is_new) return known->second;
        known->second = built_.slots.add({texture, use, static_cast<std::uint32_t>(built_.texel_count),
                                          use == TextureSlot::Use::sky ? zenith_of(*texture) : 0});
        built_.texel_count += std::size_t{texture->width()} * texture->height();
        if (built_.texel_count > std::numeric_limits<std::int32_t>::max())
            throw Error("the level's textures have more than 2 billion texels");
        return known->second;
    }

    // Also adds every animation frame and switch texture that it can turn into.
    void add_name(TextureId first, bool is_flat) {
        auto& known = is_flat ? built_.flat_slots : built_.wall_slots;
        if (known[first]) return;
        for (std::vector<TextureId> wanted = {first}; !wanted.empty();) {
            const TextureId id = wanted.back();
            wanted.pop_back();
            if (id == TextureId::none || known[id]) continue;
            const std::string& name = animations_.names()[id];
            known[id] = is_flat && is_sky_flat(name, level_.definitions())
                            ? sky_
                            : slot_for(is_flat ? art_.flat(name) : art_.wall(name), TextureSlot::Use::surface);
            for (const TextureAnimations::Frame& frame :
                 is_flat ? animations_.flat_frames(id) : animations_.wall_frames(id))
                wanted.push_back(frame.picture);
            if (!is_flat) wanted.push_back(animations_.switch_partner(id));
        }
    }

    TextureSlotId slot_of(const MaterialRef& material_ref) {
        if (material_ref.is_sky && material_ref.texture == TextureId::none) return sky_;
        if (!material_ref.is_sky && number(material_ref.texture) < built_.level_textures)
            add_name(material_ref.texture, material_ref.is_flat);
        OptionalId<TextureSlotId>& known = of_material_[number(material_ref.id)];
        if (!known)
            known = slot_for(built_.model.materials[material_ref.id].texture,
                             material_ref.is_sky ? TextureSlot::Use::sky : TextureSlot::Use::surface);
        return *known;
    }

    // Renderer tricks and transfers take another plane's height, with or without its flat.
    [[nodiscard]] std::optional<PlaneOf> flat_source(const Face& face) const {
        const bool is_floor_3d = face.kind == FaceKind::floor_3d_top || face.kind == FaceKind::floor_3d_bottom;
        const bool is_floor = face.kind == FaceKind::floor || face.kind == FaceKind::floor_3d_bottom;
        const SectorId source_sector = face.other ? *face.other : face.sector;
        for (const SectorId id : {source_sector, is_floor_3d ? source_sector : face.sector}) {
            const TextureId flat = is_floor ? level_.sectors[id].floor_flat : level_.sectors[id].ceiling_flat;
            if (face.material.is_sky ? is_sky_flat(level_.textures[flat], level_.definitions())
                                     : flat == face.material.texture)
                return PlaneOf{id, is_floor ? SectorPlane::floor : SectorPlane::ceiling};
        }
        return std::nullopt;
    }

    SurfaceId add_surface(Surface::Source source, std::uint32_t item, const Face& face) {
        Surface surface{source, item, slot_of(face.material)};
        if (is_plane(face.kind)) {
            surface.flat_of = flat_source(face);
        } else if (face.kind == FaceKind::floor_3d_side) {
            surface.side = control_side(face);
        } else if (face.line && face.line.code() < level_.lines.size() && !face.material.is_sky) {
            if (const std::optional<SideId> side = level_.lines[*face.line].side(face.facing)) surface.side = *side;
            if (face.kind == FaceKind::polyobject) surface.polyobject = polyobject_of_.at(*face.line);
        }
        if (surface.side) surface.scale = wall_scale(level_, *surface.side, part_of(face.kind));
        return built_.surfaces.add(surface);
    }

    [[nodiscard]] OptionalId<SideId> control_side(const Face& face) const {
        const auto known = control_sides_.find(*face.other);
        return known == control_sides_.end() ? OptionalId<SideId>() : known->second;
    }

    [[nodiscard]] std::map<SectorId, SideId> find_control_sides() const {
        std::map<SectorId, SideId> sides;
        for (const ResolvedSector& resolved_sector : built_.model.resolved.sectors) {
            for (const ResolvedFloor3D& floor_3d : resolved_sector.floors_3d) {
                if (const std::optional<SideId> side = level_.lines[floor_3d.rule.control_line].front)
                    sides.try_emplace(floor_3d.rule.control_sector, *side);
            }
        }
        return sides;
    }

    static Batch batch_between(SurfaceId surface, const Face& face, const ListedCorner& left,
                               const ListedCorner& right) {
        return {.surface = surface,
                .shape = shape_of(face),
                .left_x = left.x,
                .left_y = left.y,
                .right_x = right.x,
                .right_y = right.y,
                .height = left.height};
    }

    void add_face(std::uint32_t item) {
        const FaceList& model = built_.model;
        const ListedFace& face = model.faces[item];
        if (face.index_count == 0) return;
        const auto corners = std::span(model.corners).subspan(face.first_corner, face.corner_count);
        const Batch whole =
            batch_between(add_surface(Surface::Source::face, item, face.face), face.face, corners[0], corners[1]);
        const std::uint32_t limit = face.face.line ? face.index_count : max_batch_indices;
        for (std::uint32_t done = 0; done < face.index_count; done += limit) {
            Batch& batch = built_.batches.emplace_back(whole);
            batch.first_index = face.first_index + done;
            batch.index_count = std::min(limit, face.index_count - done);
            for (const std::uint32_t index : std::span(model.indices).subspan(batch.first_index, batch.index_count))
                batch.box.extend(corners[index].x, corners[index].y);
        }
    }

    void add_dynamic_wall(std::uint32_t item) {
        const DynamicWall& wall = built_.model.dynamic_walls.rows[item];
        Batch batch = batch_between(add_surface(Surface::Source::dynamic_wall, item, wall.face), wall.face,
                                    wall.ends[0], wall.ends[1]);
        batch.first_index = built_.quad;
        batch.index_count = 6;
        for (const ListedCorner& end : wall.ends) batch.box.extend(end.x, end.y);
        built_.batches.push_back(batch);
    }

    OptionalId<SpriteFrameId> frame_for(const std::string& lump, const SpriteViews& views) {
        const auto [known, is_new] = sprite_frames_.try_emplace(lump);
        if (!is_new) return known->second;
        const std::optional<SpriteView> front = views.find(lump, SpriteViews::from_the_front);
        if (!front) return {};
        SpriteFrame& sprite_frame = built_.sprite_frames.emplace_back();
        for (std::size_t side = 0; side < sprite_frame.slots.size(); ++side) {
            const SpriteView view =
                views.find(lump, SpriteViews::from_the_front + static_cast<int>(side)).value_or(*front);
            sprite_frame.slots[side] = slot_for(view.texture, TextureSlot::Use::sprite);
            sprite_frame.is_mirrored[side] = view.is_mirrored;
            const double left = view.texture->mapping().offset.left / view.texture->mapping().scale_x;
            sprite_frame.half_width =
                std::max({sprite_frame.half_width, to_float(left), to_float(view.texture->map_width() - left)});
        }
        known->second = static_cast<SpriteFrameId>(built_.sprite_frames.size() - 1);
        return known->second;
    }

    std::vector<SpriteFrameId> frames_for(const ThingType& type, const SpriteViews& views) {
        constexpr std::size_t longest_loop = 8;  // Hexen's torches are unlit in their ninth frame
        const std::size_t limit = has_idle_loop(type, level_.game) ? longest_loop : 1;
        std::vector<SpriteFrameId> sprite_frames;
        std::string lump(type.sprite);
        while (const OptionalId<SpriteFrameId> sprite_frame = frame_for(lump, views)) {
            sprite_frames.push_back(*sprite_frame);
            ++lump.back();
            if (sprite_frames.size() == limit || !views.has(lump)) break;
        }
        return sprite_frames;
    }

    void add_billboard(const PlacedThing& placed, const SpriteViews& views) {
        const ThingType& type = *placed.type;
        std::vector<SpriteFrameId> sprite_frames = frames_for(type, views);
        if (sprite_frames.empty()) return;
        const float x = to_float(to_units(placed.at.x)), y = to_float(to_units(placed.at.y));
        float half_width = 0;
        for (const SpriteFrameId sprite_frame : sprite_frames)
            half_width = std::max(half_width, built_.sprite_frames[number(sprite_frame)].half_width *
                                                  to_float(std::abs(placed.style.scale_x)));
        const SurfaceId surface =
            built_.surfaces.add({Surface::Source::billboard, static_cast<std::uint32_t>(built_.billboards.size())});
        built_.billboards.push_back({placed, std::move(sprite_frames), x, y, to_float(placed.degrees),
                                     type.category == ThingCategory::monster});
        built_.batches.push_back({.box = {x - half_width, y - half_width, x + half_width, y + half_width},
                                  .surface = surface,
                                  .first_index = built_.quad,
                                  .index_count = 6,
                                  .height = to_float(placed.z)});
    }

    const Level& level_;
    const Art& art_;
    GpuLevel built_;
    const TextureAnimations& animations_;
    std::map<std::pair<const Texture*, TextureSlot::Use>, TextureSlotId> slots_;
    TextureSlotId sky_;
    std::vector<OptionalId<TextureSlotId>> of_material_;
    std::map<LineId, std::uint32_t> polyobject_of_;
    std::map<SectorId, SideId> control_sides_ = find_control_sides();  // by a 3D floor's control sector
    std::map<std::string, OptionalId<SpriteFrameId>> sprite_frames_;
};

}  // namespace

GpuLevel build_gpu_level(const Level& level, const Art& art, const GpuLevelOptions& options) {
    return GpuLevelBuilder(level, art, options).make();
}

}  // namespace cleave::detail::inline viewer
