#include "render/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>

#include "analysis/sectors/level_sky.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "game/maps/sky.hpp"
#include "level/surfaces/panning.hpp"
#include "level/surfaces/walls.hpp"
#include "nodes/locate.hpp"
#include "render/draw/strip.hpp"
#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {

struct Renderer::State {
    const RenderLevel& render_level;
    const Art& art;

    IndexedTextures skins{art};
    Walk walk{render_level, Walk::Keeps::everything};
    Table<TextureId, const IndexedTexture*> walls, flats;
    const IndexedTexture* sky = nullptr;
    Script script;
    std::vector<Strip> strips;  // one for each worker

    const IndexedTexture* wall_skin(TextureId id) {
        if (walls[id] == nullptr) walls[id] = &skins.of(art.wall(render_level.level->textures[id]));
        return walls[id];
    }

    const IndexedTexture* plane_skin(const RenderLevel::Look& look) {
        if (look.is_sky && look.flat != TextureId::none) return wall_skin(look.flat);
        const IndexedTexture*& skin = look.is_sky ? sky : flats[look.flat];
        if (skin != nullptr) return skin;
        skin = &skins.of(look.is_sky ? find_sky(*render_level.level, art)
                                     : art.flat(render_level.level->textures[look.flat]));
        return skin;
    }

    DressedWall dress(const RenderLevel::Edge& edge, const Camera& camera);
    void write_script(const Layout& layout, const FrameOptions& options);
};

DressedWall Renderer::State::dress(const RenderLevel::Edge& edge, const Camera& camera) {
    const Level& level = *render_level.level;
    const Line& line = level.lines[edge.line];
    const Side& side = level.sides[line.side(edge.facing).value_or(SideId{})];
    const Vertex start = level.vertices[edge.facing == Facing::front ? line.from : line.to];
    const double along = (Vec2{edge.x1, edge.y1} - to_units(start)).length();
    const Sector* const far = edge.far ? &level.sectors[*edge.far] : nullptr;
    const Wall wall{line, side, level.sectors[edge.near], far, edge.between_skies};
    const auto part = [&](bool is_there, WallPart which) -> DressedPart {
        if (!is_there) return {};
        const IndexedTexture* skin = wall_skin(wall.texture(which));
        const WallTransform finish = wall_transform(level, edge.line, line.side(edge.facing), which);
        const TextureMapping& mapping = skin->mapping;
        const double across = mapping.scale_x * finish.scale_x, down = mapping.scale_y * finish.scale_y;
        const double shift_x = panned_units(finish.offset_x, mapping.pan_x, finish.scale_x, mapping.world_panning);
        const double shift_y = panned_units(finish.offset_y, mapping.pan_y, finish.scale_y, mapping.world_panning);
        const double pegged = wall.texture_top(which, skin->height / std::abs(down)) - side.offset_y;
        return {.skin = skin,
                .top = camera.rise(pegged + shift_y),
                .column = (along + shift_x) * across,
                .across = across,
                .down = down / camera.view.stretch,
                .light = finish.light_offset.on({wall.near.light}).level,
                .wraps = finish.wraps};
    };
    return {.upper = part(edge.solid || edge.upper, edge.solid ? WallPart::solid : WallPart::upper),
            .lower = part(edge.lower, WallPart::lower),
            .masked = part(edge.masked, WallPart::masked),
            .length = Vec2{edge.x2 - edge.x1, edge.y2 - edge.y1}.length()};
}

void Renderer::State::write_script(const Layout& layout, const FrameOptions& options) {
    script.layout = &layout;
    script.options = options;
    script.walls.clear();
    script.planes.rows.clear();
    script.sprites.clear();
    for (const Drawseg& drawseg : layout.drawsegs) script.walls.push_back(dress(*drawseg.edge, layout.camera));
    for (const RenderLevel::LookId look : layout.visplanes) script.planes.add(plane_skin(render_level.looks[look]));
    for (const Vissprite& sprite : layout.sprites) {
        if (sprite.pose->texture) script.sprites.push_back({&sprite, &skins.of(sprite.pose->texture)});
    }
    std::ranges::sort(script.sprites, {},
                      [](const DressedSprite& sprite) { return std::pair(sprite.place->scale, sprite.place); });
}

Renderer::Renderer(const RenderLevel& render_level, const Art& art)
    : state_(new State{.render_level = render_level, .art = art}) {
    state_->walls.rows.resize(render_level.level->textures.size());
    state_->flats.rows.resize(render_level.level->textures.size());
    state_->script = {
        .render_level = &render_level, .skins = &state_->skins, .sky_horizon = sky_horizon(render_level.level->game)};
}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

FrameStats Renderer::draw(const View& view, const FrameOptions& options, std::span<std::uint8_t> pixels,
                          ThreadPool& pool) {
    check_frame(view, options.size);
    if (std::ssize(pixels) != std::ptrdiff_t{options.size.width} * options.size.height) {
        throw Error("the buffer for a frame must have one byte for each pixel");
    }
    const Layout& layout = state_->walk.run(view, options.size);
    state_->write_script(layout, options);

    state_->strips.resize(pool.count());
    std::atomic<int> next_column = 0;
    pool.for_each(state_->strips.size(), [&](std::size_t worker) {
        for (int column = 0; (column = next_column.fetch_add(strip_width)) < options.size.width;) {
            state_->strips[worker].paint(state_->script, column, pixels);
        }
    });
    return {layout.counts, state_->script.last_step() + 1};
}

const Palette& Renderer::palette(Paint paint) const {
    return paint == Paint::textures ? state_->skins.palette() : tint_palette();
}

void check_frame(const View& view, ScreenSize size) {
    const auto require = [](const char* what, double value, double least, double most) {
        if (value >= least && value <= most) return;
        throw Error(fmt::format("{} must be from {} to {}, and is {}", what, least, most, value));
    };
    require("the picture's width", size.width, 1, ScreenSize::max_side);
    require("the picture's height", size.height, 1, ScreenSize::max_side);
    require("the viewer's x", view.x, -32768, 32767);
    require("the viewer's y", view.y, -32768, 32767);
    require("the height of the eye", view.z, -max_eye_height, max_eye_height);
    require("the direction", view.degrees, -max_degrees, max_degrees);
    require("the field of view", view.fov, min_fov, max_fov);
    require("the pitch", view.pitch, -max_pitch, max_pitch);
    require("the stretch", view.stretch, 0.1, 10);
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
