#include "viewer/scene/dressing.hpp"

#include <algorithm>
#include <cmath>

#include "level/surfaces/panning.hpp"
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

std::array<ListedCorner, 4> corners_now(const LiveWall& wall, const Attire& attire) {
    std::array corners = {wall.ends[0], wall.ends[1], wall.ends[1], wall.ends[0]};
    for (std::size_t at = 0; at < corners.size(); ++at) {
        corners[at].row = stored((corners[at].height + attire.lift - attire.edges[at]) * wall.scale_y);
        corners[at].height = attire.edges[at];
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

Dresser::Dresser(const Scenery& scenery, const View& eye, const Moment& moment, const SceneryStyle& style,
                 const std::vector<bool>& taken)
    : scenery_(scenery), eye_(eye), moment_(moment), style_(style), taken_(taken) {
    for (const WallScroll& scroll : moment.wall_scrolls) wall_scrolls_.push_back(&scroll);
    for (const FlatScroll& scroll : moment.flat_scrolls) flat_scrolls_.push_back(&scroll);
    std::ranges::sort(wall_scrolls_, {}, scrolled_side);
    std::ranges::sort(flat_scrolls_, {}, scrolled_sector);
}

bool Dresser::is_stirred(const MovingWall& wall) const {
    const auto is_away = [&](PlaneOf plane) { return lift_of(plane) != 0; };
    const auto bound_is_away = [&](const WallBound& bound) { return bound.plane && is_away(*bound.plane); };
    return std::ranges::any_of(wall.below, bound_is_away) || std::ranges::any_of(wall.above, bound_is_away) ||
           std::ranges::any_of(wall.peg.planes, is_away);
}

// False if nothing is left of it.
bool Dresser::cut(const MovingWall& wall, Attire& attire) const {
    const double lift =
        wall.peg.planes.empty() ? 0 : wall.peg.height(moment_.heights) - wall.peg.height(scenery_.start);
    attire.lift = stored(lift);
    bool has_height = false;
    for (const std::size_t end : {0U, 1U}) {
        const auto height = [&](const WallBound& bound) {
            return bound.at[end] + (bound.plane ? lift_of(*bound.plane) : 0);
        };
        double bottom = wall.texture_bottom + lift, top = wall.texture_top + lift;
        for (const WallBound& bound : wall.below) bottom = std::max(bottom, height(bound));
        for (const WallBound& bound : wall.above) top = std::min(top, height(bound));
        attire.edges[end] = stored(bottom);
        attire.edges[3 - end] = stored(std::max(bottom, top));
        has_height |= top > bottom;
    }
    return has_height;
}

std::uint16_t Dresser::darkness(int light, OptionalId<SectorId> light_sector) const {
    if (style_.is_full_bright) return 0;
    const std::int64_t change =
        light_sector ? std::int64_t{moment_.looks[*light_sector].light} - scenery_.sectors[*light_sector].light : 0;
    return static_cast<std::uint16_t>(
        render::far_darkness(static_cast<int>(std::clamp<std::int64_t>(light + change, 0, Light::full))));
}

SwatchId Dresser::swatch_of(const Facet& facet, const Face& face) const {
    TextureId name = face.paint.name;
    bool is_flat = face.paint.is_flat;
    bool is_changed = false;
    if (facet.flat_of) {
        const bool is_floor = facet.flat_of->plane == SectorPlane::floor;
        const SectorLook& now = moment_.looks[facet.flat_of->sector];
        const Sector& start = scenery_.sectors[facet.flat_of->sector];
        name = is_floor ? now.floor_flat : now.ceiling_flat;
        is_flat = true;
        is_changed = name != (is_floor ? start.floor_flat : start.ceiling_flat);
    } else if (const auto found = facet.side ? moment_.switched.find(*facet.side) : moment_.switched.end();
               found != moment_.switched.end()) {
        const TextureId now = of_part(face.kind, found->second.upper, found->second.middle, found->second.lower);
        is_changed = now != TextureId::none && !is_flat;
        if (is_changed) name = now;
    }
    if (!is_changed && (face.paint.is_sky || number(name) >= scenery_.level_textures)) return facet.swatch;
    if (!scenery_.flipbook) return facet.swatch;
    const OptionalId<SwatchId> swatch = is_flat ? scenery_.flat_swatches[scenery_.flipbook->flat_at(name, moment_.tic)]
                                                : scenery_.wall_swatches[scenery_.flipbook->wall_at(name, moment_.tic)];
    return swatch ? *swatch : facet.swatch;
}

Vec2 Dresser::scroll_of(const Facet& facet, const Face& face, const TextureMapping& mapping) const {
    Vec2 sum;
    if (facet.side) {
        for (const WallScroll* each : std::ranges::equal_range(wall_scrolls_, *facet.side, {}, scrolled_side)) {
            if (!of_part(face.kind, each->upper, each->middle, each->lower)) continue;
            const Vec2 by = each->scroll.at(moment_.tic);
            const WallScale scale = facet.scale;
            sum = {sum.x + panned_units(by.x, mapping.pan_x, scale.x, mapping.world_panning) * scale.x,
                   sum.y + panned_units(by.y, mapping.pan_y, scale.y, mapping.world_panning) * scale.y};
        }
    } else if (facet.flat_of) {
        for (const FlatScroll* each :
             std::ranges::equal_range(flat_scrolls_, facet.flat_of->sector, {}, scrolled_sector)) {
            if (each->plane != facet.flat_of->plane) continue;
            const FlatMapping& map = scenery_.flat_mappings[each->sector][number(each->plane)];
            const Vec2 by = each->scroll.at(moment_.tic);
            sum = {sum.x - map.scale_x * (by.x * map.cos - by.y * map.sin),
                   sum.y + map.scale_y * (by.x * map.sin + by.y * map.cos)};
        }
    }
    return sum;
}

std::optional<Attire> Dresser::attire(const Billboard& billboard) const {
    const PlacedThing& thing = billboard.thing;
    if (!style_.things || (billboard.is_monster && !style_.monsters)) return std::nullopt;
    if (number(thing.id) < taken_.size() && taken_[number(thing.id)]) return std::nullopt;
    constexpr double front_starts_at = 202.5;
    const double sight = std::atan2(billboard.y - eye_.y, billboard.x - eye_.x) / radians(1);
    const auto side =
        static_cast<std::size_t>(std::lrint(std::floor((sight - billboard.degrees + front_starts_at) / 45)) & 7);
    constexpr double tics_in_frame = 6;
    const auto frame = static_cast<std::size_t>(std::max(moment_.tic, 0.0) / tics_in_frame);
    const Outfit& outfit = scenery_.outfits[number(billboard.outfits[frame % billboard.outfits.size()])];
    return Attire{.swatch = outfit.swatches[side],
                  .coat = thing.look.is_translucent ? Coat::blended : Coat::masked,
                  .is_mirrored = outfit.is_mirrored[side],
                  .darkness = darkness(thing.look.light, thing.light_sector),
                  .lift = stored(lift_of({*thing.sector, thing.support}))};
}

std::optional<Attire> Dresser::attire(const Facet& facet) const {
    if (facet.source == Facet::Source::billboard) return attire(scenery_.billboards[facet.item]);
    const FaceList& model = scenery_.model;
    const Face& face = *scenery_.face_of(facet);
    Attire made;
    if (facet.source == Facet::Source::live_wall) {
        const MovingWall& wall = model.live_walls.rows[facet.item].bounds;
        if (!is_stirred(wall) || !cut(wall, made)) return std::nullopt;
    } else {
        const OptionalId<LiveWallId> live = model.faces[facet.item].live;
        if (live && is_stirred(model.live_walls[*live].bounds)) return std::nullopt;
        if (face.rig) made.lift = stored(model.rigs[*face.rig].pose(moment_.heights).lift);
    }
    made.swatch = swatch_of(facet, face);
    const Swatch& swatch = scenery_.swatches[made.swatch];
    if (swatch.use == Swatch::Use::sky) {
        made.coat = Coat::sky;
        return made;
    }
    const AlphaMode alpha = model.materials[face.paint.material].alpha;
    if (alpha == AlphaMode::blended) made.coat = Coat::blended;
    if (alpha == AlphaMode::masked && swatch.texture->has_holes()) made.coat = Coat::masked;
    made.darkness = darkness(face.light.level, face.light_sector);
    if (const Vec2 shift = scroll_of(facet, face, swatch.texture->mapping()); shift != Vec2{}) {
        made.shift_u = stored(std::fmod(shift.x, swatch.texture->map_width()));
        made.shift_v = stored(std::fmod(shift.y, swatch.texture->map_height()));
    }
    if (facet.polyobject) {
        const PolyobjectPose& pose = moment_.polyobjects[*facet.polyobject];
        made.pose = {stored(pose.at.x), stored(pose.at.y), stored(pose.degrees)};
    }
    return made;
}

void Dresser::add_billboard(const Billboard& billboard, const Attire& attire, SceneryVertex vertex,
                            std::vector<SceneryVertex>& vertices) const {
    constexpr float inset = 1.0F / 4096;  // keeps one edge from wrapping round to the other
    const SpriteLook& look = billboard.thing.look;
    const Texture& texture = *scenery_.swatches[attire.swatch].texture;
    const SpriteCorner corner = top_left_of(texture, look);
    vertex.x = billboard.x;
    vertex.y = billboard.y;
    vertex.tint = tint_bytes(look.light_colour, look.is_translucent ? SpriteLook::ghostly : 1);
    // A negative scale would turn its back to the viewer.
    const bool is_flipped = (look.scale_x < 0) != (look.scale_y < 0);
    for (const auto& [right, down] : {std::pair{0.0F, 1.0F}, {1, 1}, {1, 0}, {0, 0}}) {
        const float across = is_flipped ? 1 - right : right;
        vertex.across = stored((corner.left + across * texture.map_width()) * look.scale_x);
        vertex.z = stored(billboard.thing.z + attire.lift + (corner.top - down * texture.map_height()) * look.scale_y);
        vertex.u = std::lerp(inset, 1 - inset, attire.is_mirrored ? 1 - across : across);
        vertex.v = std::lerp(inset, 1 - inset, down);
        vertices.push_back(vertex);
    }
}

void Dresser::add_vertices(const Facet& facet, const Attire& attire, std::vector<SceneryVertex>& vertices) const {
    const Swatch& swatch = scenery_.swatches[attire.swatch];
    const Texture& texture = *swatch.texture;
    SceneryVertex vertex{.first_texel = swatch.first_texel,
                         .width = static_cast<std::uint16_t>(texture.width()),
                         .height = static_cast<std::uint16_t>(texture.height()),
                         .darkness = attire.darkness};
    if (facet.source == Facet::Source::billboard)
        return add_billboard(scenery_.billboards[facet.item], attire, vertex, vertices);

    const FaceList& model = scenery_.model;
    const Face& face = *scenery_.face_of(facet);
    const bool is_live = facet.source == Facet::Source::live_wall, is_sky = attire.coat == Coat::sky;
    const auto cut_corners =
        is_live ? corners_now(model.live_walls.rows[facet.item], attire) : std::array<ListedCorner, 4>{};
    const std::span<const ListedCorner> corners =
        is_live ? cut_corners
                : std::span(model.corners)
                      .subspan(model.faces[facet.item].first_corner, model.faces[facet.item].corner_count);
    vertex.tint = tint_bytes(is_sky ? swatch.zenith : face.light.colour, model.materials[face.paint.material].opacity);
    vertex.is_plane = is_plane(face.kind) ? 1 : 0;

    // Small numbers are interpolated more exactly, and the nudge settles a ray that falls between two texels.
    constexpr double nudge = 1.0 / 512;
    const double wide = texture.map_width(), high = texture.map_height();
    const double shift_u = attire.shift_u + nudge - wide * std::floor(corners[0].column / wide);
    const double shift_v = attire.shift_v + nudge - high * std::floor(corners[0].row / high);
    for (const ListedCorner& corner : corners) {
        Vec2 at{corner.x, corner.y};
        if (facet.polyobject)
            at = moved_point(scenery_.polyobjects[*facet.polyobject], moment_.polyobjects[*facet.polyobject], at.x,
                             at.y);
        vertex.x = stored(at.x);
        vertex.y = stored(at.y);
        vertex.z = corner.height + (is_live ? 0 : attire.lift);
        vertex.u = stored((is_sky ? 1 : corner.column + shift_u) / wide);
        vertex.v = stored((is_sky ? 1 : corner.row + shift_v) / high);
        vertices.push_back(vertex);
    }
}

}  // namespace cleave::detail::inline viewer
