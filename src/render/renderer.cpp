#include "render/renderer.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>

#include "analysis/sectors/level_sky.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/sectors/wall_texture_size.hpp"
#include "game/maps/sky.hpp"
#include "level/surfaces/walls.hpp"
#include "nodes/locate.hpp"
#include "render/draw/strip.hpp"
#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {

struct Renderer::State {
    const RenderLevel& render_level;
    const Art& art;

    IndexedTextures textures{art};
    BspTraversal traversal{render_level, BspTraversal::Keep::everything};
    Table<TextureId, const IndexedTexture*> walls, flats;
    const IndexedTexture* sky = nullptr;
    DrawList draw_list;
    std::vector<Strip> strips;  // one for each worker

    const IndexedTexture* wall_texture(TextureId id) {
        if (walls[id] == nullptr) walls[id] = &textures.of(art.wall(render_level.level->textures[id]));
        return walls[id];
    }

    const IndexedTexture* plane_texture(const VisplaneKey& key) {
        if (key.is_sky && key.flat != TextureId::none) return wall_texture(key.flat);
        const IndexedTexture*& texture = key.is_sky ? sky : flats[key.flat];
        if (texture != nullptr) return texture;
        texture = &textures.of(key.is_sky ? find_sky(*render_level.level, art)
                                          : art.flat(render_level.level->textures[key.flat]));
        return texture;
    }

    TexturedWall texture_wall(const RenderSeg& seg, const Camera& camera);
    void build_draw_list(const FrameLayout& layout, const FrameOptions& options);
};

TexturedWall Renderer::State::texture_wall(const RenderSeg& seg, const Camera& camera) {
    const Level& level = *render_level.level;
    const Line& line = level.lines[seg.line];
    const Side& side = level.sides[line.side(seg.facing).value_or(SideId{})];
    const Vertex start = level.vertices[seg.facing == Facing::front ? line.from : line.to];
    const double along = (seg.from - to_units(start)).length();
    const Sector* const far = seg.far ? &level.sectors[*seg.far] : nullptr;
    const Wall wall{line, side, level.sectors[seg.near], far, seg.between_skies};
    const auto part = [&](bool is_present, WallPart which) -> TexturedPart {
        if (!is_present) return {};
        const IndexedTexture* texture = wall_texture(wall.texture(which));
        const WallTransform transform =
            wall_transform(level, render_level.rules, seg.line, line.side(seg.facing), which);
        const TextureMapping& own = texture->mapping;
        const WallMapping mapping = wall_mapping(transform, wall_texture_size(texture->width, texture->height, own));
        const double across = own.scale_x * mapping.scale_x;
        const double pegged = wall.texture_top(which, mapping.height) - side.offset_y;
        std::optional<HeightSpan> opening;
        if (far != nullptr && (transform.is_clipped || transform.wraps))
            opening = {camera.height_above_eye(std::max(wall.near.floor, far->floor)),
                       camera.height_above_eye(std::min(wall.near.ceiling, far->ceiling))};
        return {.texture = texture,
                .top = camera.height_above_eye(pegged + mapping.shift_y),
                .column = (along * mapping.stretch + mapping.shift_x) * across,
                .across = across * mapping.stretch,
                .down = own.scale_y * mapping.scale_y / camera.view.stretch,
                .light = transform.light_offset.on({render_level.sectors[seg.near].light}).level,
                .wraps = transform.wraps,
                .opening = opening};
    };
    return {.upper = part(seg.solid || seg.upper, seg.solid ? WallPart::solid : WallPart::upper),
            .lower = part(seg.lower, WallPart::lower),
            .masked = part(seg.masked, WallPart::masked),
            .length = (seg.to - seg.from).length()};
}

void Renderer::State::build_draw_list(const FrameLayout& layout, const FrameOptions& options) {
    draw_list.layout = &layout;
    draw_list.options = options;
    draw_list.walls.clear();
    draw_list.planes.rows.clear();
    draw_list.sprites.clear();
    for (const Drawseg& drawseg : layout.drawsegs) draw_list.walls.push_back(texture_wall(*drawseg.seg, layout.camera));
    for (const VisplaneKeyId key : layout.visplanes)
        draw_list.planes.add(plane_texture(render_level.visplane_keys[key]));
    for (const Vissprite& sprite : layout.sprites) {
        if (sprite.rotation->texture) draw_list.sprites.push_back({&sprite, &textures.of(sprite.rotation->texture)});
    }
    std::ranges::sort(draw_list.sprites, {}, [](const TexturedSprite& sprite) {
        return std::pair(sprite.vissprite->scale, sprite.vissprite);
    });
}

Renderer::Renderer(const RenderLevel& render_level, const Art& art)
    : state_(new State{.render_level = render_level, .art = art}) {
    state_->walls.rows.resize(render_level.level->textures.size());
    state_->flats.rows.resize(render_level.level->textures.size());
    state_->draw_list = {.render_level = &render_level,
                         .textures = &state_->textures,
                         .sky_horizon = sky_horizon(render_level.level->game)};
}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

std::size_t Renderer::draw(const View& view, const FrameOptions& options, std::span<std::uint8_t> pixels,
                           ThreadPool& pool) {
    if (std::ssize(pixels) != std::ptrdiff_t{options.size.width} * options.size.height) {
        throw Error("the buffer for a frame must have one byte for each pixel");
    }
    const FrameLayout& layout = state_->traversal.run(view, options.size);
    state_->build_draw_list(layout, options);

    state_->strips.resize(pool.count());
    std::atomic<int> next_column = 0;
    pool.for_each(state_->strips.size(), [&](std::size_t worker) {
        for (int column = 0; (column = next_column.fetch_add(strip_width)) < options.size.width;) {
            state_->strips[worker].paint(state_->draw_list, column, pixels);
        }
    });
    return state_->draw_list.last_step() + 1;
}

const Palette& Renderer::palette(Paint paint) const {
    return paint == Paint::textures ? state_->textures.palette() : tint_palette();
}

std::vector<std::string> undrawn_features(const RenderLevel& render_level) {
    const Level& level = *render_level.level;
    const auto in_tree = [&](FixedPoint at) { return sector_at(level, *render_level.tree, at); };
    const ResolvedSectors resolved = resolve_sectors(level, find_planes(level, in_tree), {.transfers_heights = false});
    const auto any = [&](auto has) { return std::ranges::any_of(resolved.sectors, has); };
    std::vector<std::string> features;
    if (any([](const ResolvedSector& of) { return !of.floor.plane.is_level() || !of.ceiling.plane.is_level(); }))
        features.emplace_back("slopes");
    if (any([](const ResolvedSector& of) { return !of.floors_3d.empty(); })) features.emplace_back("3D floors");
    if (any([](const ResolvedSector& of) { return static_cast<bool>(of.height_control); }))
        features.emplace_back("Boom's deep water");
    return features;
}

}  // namespace cleave::detail::inline render
