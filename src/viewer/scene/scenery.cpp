#include "viewer/scene/scenery.hpp"

#include <limits>
#include <map>

#include "art/sprite_views.hpp"
#include "game/maps/sky.hpp"
#include "level/things.hpp"
#include "render/stage.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::uint32_t zenith_of(const Texture& sky) {
    const std::size_t texels = std::size_t{sky.width()} * std::min(sky.height(), 4U);
    std::array<std::size_t, 3> sum{};
    for (std::size_t texel = 0; texel < texels; ++texel) {
        const Rgba colour = sky.colour(texel);
        sum = {sum[0] + colour.red, sum[1] + colour.green, sum[2] + colour.blue};
    }
    return static_cast<std::uint32_t>(sum[0] / texels << 16 | sum[1] / texels << 8 | sum[2] / texels);
}

Clump::Shape shape_of(const Face& face) {
    if (face.kind == FaceKind::middle) return Clump::Shape::solid_wall;
    if (face.kind == FaceKind::upper || face.kind == FaceKind::lower)
        return face.other ? Clump::Shape::step : Clump::Shape::wall;
    return face.kind == FaceKind::slab_side ? Clump::Shape::wall : Clump::Shape::other;
}

// Whether the frames after its first are an idle loop. Beyond Doom they often show a thing breaking or in use.
bool idles(const ThingType& type, Game game) {
    if (!type.sprite.ends_with('A')) return false;
    if (is_either_doom(game)) return type.is_pickup() || type.category == ThingCategory::decoration;
    return type.category == ThingCategory::key ||
           (type.category == ThingCategory::decoration && type.has(thing_traits::bright));
}

WallPart part_of(FaceKind kind) {
    if (kind == FaceKind::upper) return WallPart::upper;
    return kind == FaceKind::lower ? WallPart::lower : WallPart::solid;
}

class SceneryMaker {
public:
    SceneryMaker(const Level& level, const Art& art, const SceneryOptions& options)
        : level_(level),
          art_(art),
          made_{.model = list_faces(level, art, options.sky, options.skill),
                .sectors = level.sectors,
                .start = start_states(level),
                .polyobjects = still_moment(level).polyobjects,
                .level_textures = level.textures.size(),
                .sky_horizon = render::sky_horizon(level.game)},
          flipbook_(made_.flipbook.emplace(level, art)),
          sky_(swatch(render::find_sky(level, art, options.sky), Swatch::Use::sky)),
          of_material_(made_.model.materials.size()) {
        made_.skins.emplace(art);
        made_.wall_swatches.rows.resize(flipbook_.names().size());
        made_.flat_swatches.rows.resize(flipbook_.names().size());
        for (std::uint32_t at = 0; at < made_.model.rooms.polyobjects.size(); ++at) {
            for (const LineId line : made_.model.rooms.polyobjects[at].lines) polyobject_of_[line] = at;
        }
    }

    Scenery make() && {
        for (const SectorId id : level_.sectors.ids()) {
            made_.flat_mappings.add(
                {flat_mapping(level_, id, SectorPlane::floor), flat_mapping(level_, id, SectorPlane::ceiling)});
            // Any sector's flat may be handed to another.
            add_name(level_.sectors[id].floor_flat, true);
            add_name(level_.sectors[id].ceiling_flat, true);
        }
        FaceList& model = made_.model;
        made_.quad = static_cast<std::uint32_t>(model.indices.size());
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) model.indices.push_back(corner);
        const std::size_t facets = model.faces.size() + model.live_walls.size() + model.things.size();
        made_.facets.rows.reserve(facets);
        made_.clumps.reserve(facets + model.indices.size() / clump_indices);
        made_.vertex_count = model.corners.size() + 4 * (facets - model.faces.size());
        for (std::uint32_t item = 0; item < model.faces.size(); ++item) add_face(item);
        for (std::uint32_t item = 0; item < model.live_walls.size(); ++item) add_live_wall(item);
        const SpriteViews views(art_);
        for (const PlacedThing& thing : model.things) add_billboard(thing, views);
        return std::move(made_);
    }

private:
    static constexpr std::uint32_t clump_indices = 3 * 6;

    SwatchId swatch(const TexturePtr& texture, Swatch::Use use) {
        const auto [known, is_new] = swatches_.try_emplace({texture.get(), use});
        if (!is_new) return known->second;
        known->second = made_.swatches.add({texture, use, static_cast<std::uint32_t>(made_.texel_count),
                                            use == Swatch::Use::sky ? zenith_of(*texture) : 0});
        made_.texel_count += std::size_t{texture->width()} * texture->height();
        if (made_.texel_count > std::numeric_limits<std::int32_t>::max())
            throw Error("the level's pictures have more than 2 billion texels");
        return known->second;
    }

    // With all that it can turn into.
    void add_name(TextureId first, bool is_flat) {
        auto& known = is_flat ? made_.flat_swatches : made_.wall_swatches;
        if (known[first]) return;
        for (std::vector<TextureId> wanted = {first}; !wanted.empty();) {
            const TextureId id = wanted.back();
            wanted.pop_back();
            if (id == TextureId::none || known[id]) continue;
            const std::string& name = flipbook_.names()[id];
            known[id] = is_flat && is_sky_flat(name, level_.game)
                            ? sky_
                            : swatch(is_flat ? art_.flat(name) : art_.wall(name), Swatch::Use::surface);
            for (const Flipbook::Page& page : is_flat ? flipbook_.flat_pages(id) : flipbook_.wall_pages(id))
                wanted.push_back(page.picture);
            if (!is_flat) wanted.push_back(flipbook_.flipped(id));
        }
    }

    SwatchId swatch_of(const Coating& paint) {
        if (paint.is_sky && paint.name == TextureId::none) return sky_;
        if (!paint.is_sky && number(paint.name) < made_.level_textures) add_name(paint.name, paint.is_flat);
        OptionalId<SwatchId>& known = of_material_[number(paint.material)];
        if (!known)
            known = swatch(made_.model.materials[paint.material].texture,
                           paint.is_sky ? Swatch::Use::sky : Swatch::Use::surface);
        return *known;
    }

    // Tricks and transfers lend a plane's height with its flat or without.
    [[nodiscard]] std::optional<PlaneOf> flat_source(const Face& face) const {
        const bool is_slab = face.kind == FaceKind::slab_top || face.kind == FaceKind::slab_bottom;
        const bool is_floor = face.kind == FaceKind::floor || face.kind == FaceKind::slab_bottom;
        const SectorId carrier = face.other ? *face.other : face.sector;
        for (const SectorId id : {carrier, is_slab ? carrier : face.sector}) {
            const TextureId flat = is_floor ? level_.sectors[id].floor_flat : level_.sectors[id].ceiling_flat;
            if (face.paint.is_sky ? is_sky_flat(level_.textures[flat], level_.game) : flat == face.paint.name)
                return PlaneOf{id, is_floor ? SectorPlane::floor : SectorPlane::ceiling};
        }
        return std::nullopt;
    }

    FacetId add_facet(Facet::Source source, std::uint32_t item, const Face& face) {
        Facet facet{source, item, swatch_of(face.paint)};
        if (is_plane(face.kind)) {
            facet.flat_of = flat_source(face);
        } else if (face.kind == FaceKind::slab_side) {
            facet.side = control_side(face);
        } else if (face.line && face.line.code() < level_.lines.size() && !face.paint.is_sky) {
            if (const std::optional<SideId> side = level_.lines[*face.line].side(face.facing)) facet.side = *side;
            if (face.kind == FaceKind::polyobject) facet.polyobject = polyobject_of_.at(*face.line);
        }
        if (facet.side) facet.scale = wall_scale(level_, *facet.side, part_of(face.kind));
        return made_.facets.add(facet);
    }

    [[nodiscard]] OptionalId<SideId> control_side(const Face& face) const {
        const auto known = control_sides_.find(*face.other);
        return known == control_sides_.end() ? OptionalId<SideId>() : known->second;
    }

    [[nodiscard]] std::map<SectorId, SideId> find_control_sides() const {
        std::map<SectorId, SideId> sides;
        for (const Room& room : made_.model.rooms.of_sector) {
            for (const ResolvedFloor3D& slab : room.floors_3d) {
                if (const std::optional<SideId> side = level_.lines[slab.rule.control_line].front)
                    sides.try_emplace(slab.rule.control_sector, *side);
            }
        }
        return sides;
    }

    static Clump clump_between(FacetId facet, const Face& face, const ListedCorner& left, const ListedCorner& right) {
        return {.facet = facet,
                .shape = shape_of(face),
                .left_x = left.x,
                .left_y = left.y,
                .right_x = right.x,
                .right_y = right.y,
                .height = left.height};
    }

    void add_face(std::uint32_t item) {
        const FaceList& model = made_.model;
        const ListedFace& face = model.faces[item];
        if (face.index_count == 0) return;
        const auto corners = std::span(model.corners).subspan(face.first_corner, face.corner_count);
        const Clump whole =
            clump_between(add_facet(Facet::Source::face, item, face.face), face.face, corners[0], corners[1]);
        const std::uint32_t most = face.face.line ? face.index_count : clump_indices;
        for (std::uint32_t done = 0; done < face.index_count; done += most) {
            Clump& clump = made_.clumps.emplace_back(whole);
            clump.first_index = face.first_index + done;
            clump.index_count = std::min(most, face.index_count - done);
            for (const std::uint32_t index : std::span(model.indices).subspan(clump.first_index, clump.index_count))
                clump.box.take(corners[index].x, corners[index].y);
        }
    }

    void add_live_wall(std::uint32_t item) {
        const LiveWall& wall = made_.model.live_walls.rows[item];
        Clump clump =
            clump_between(add_facet(Facet::Source::live_wall, item, wall.face), wall.face, wall.ends[0], wall.ends[1]);
        clump.first_index = made_.quad;
        clump.index_count = 6;
        for (const ListedCorner& end : wall.ends) clump.box.take(end.x, end.y);
        made_.clumps.push_back(clump);
    }

    OptionalId<OutfitId> outfit_for(const std::string& frame, const SpriteViews& views) {
        const auto [known, is_new] = outfits_.try_emplace(frame);
        if (!is_new) return known->second;
        const std::optional<SpriteView> front = views.find(frame, SpriteViews::from_the_front);
        if (!front) return {};
        Outfit& outfit = made_.outfits.emplace_back();
        for (std::size_t side = 0; side < outfit.swatches.size(); ++side) {
            const SpriteView view =
                views.find(frame, SpriteViews::from_the_front + static_cast<int>(side)).value_or(*front);
            outfit.swatches[side] = swatch(view.texture, Swatch::Use::sprite);
            outfit.is_mirrored[side] = view.is_mirrored;
            const double left = view.texture->mapping().offset.left / view.texture->mapping().scale_x;
            outfit.reach = std::max({outfit.reach, stored(left), stored(view.texture->map_width() - left)});
        }
        known->second = static_cast<OutfitId>(made_.outfits.size() - 1);
        return known->second;
    }

    std::vector<OutfitId> outfits_for(const ThingType& type, const SpriteViews& views) {
        constexpr std::size_t longest_loop = 8;  // Hexen's torches are unlit in their ninth frame
        const std::size_t most = idles(type, level_.game) ? longest_loop : 1;
        std::vector<OutfitId> outfits;
        std::string frame(type.sprite);
        while (const OptionalId<OutfitId> outfit = outfit_for(frame, views)) {
            outfits.push_back(*outfit);
            ++frame.back();
            if (outfits.size() == most || !views.has(frame)) break;
        }
        return outfits;
    }

    void add_billboard(const PlacedThing& placed, const SpriteViews& views) {
        const ThingType& type = *placed.type;
        std::vector<OutfitId> outfits = outfits_for(type, views);
        if (outfits.empty()) return;
        const float x = stored(to_units(placed.at.x)), y = stored(to_units(placed.at.y));
        float reach = 0;
        for (const OutfitId outfit : outfits)
            reach = std::max(reach, made_.outfits[number(outfit)].reach * stored(std::abs(placed.look.scale_x)));
        const FacetId facet =
            made_.facets.add({Facet::Source::billboard, static_cast<std::uint32_t>(made_.billboards.size())});
        made_.billboards.push_back(
            {placed, std::move(outfits), x, y, stored(placed.degrees), type.category == ThingCategory::monster});
        made_.clumps.push_back({.box = {x - reach, y - reach, x + reach, y + reach},
                                .facet = facet,
                                .first_index = made_.quad,
                                .index_count = 6,
                                .height = stored(placed.z)});
    }

    const Level& level_;
    const Art& art_;
    Scenery made_;
    const Flipbook& flipbook_;
    std::map<std::pair<const Texture*, Swatch::Use>, SwatchId> swatches_;
    SwatchId sky_;
    std::vector<OptionalId<SwatchId>> of_material_;
    std::map<LineId, std::uint32_t> polyobject_of_;
    std::map<SectorId, SideId> control_sides_ = find_control_sides();  // by a slab's model
    std::map<std::string, OptionalId<OutfitId>> outfits_;
};

}  // namespace

Scenery prepare_scenery(const Level& level, const Art& art, const SceneryOptions& options) {
    return SceneryMaker(level, art, options).make();
}

}  // namespace cleave::detail::inline viewer
