// Sprites and masked walls, painted from far to near.
#include <algorithm>
#include <cmath>

#include "render/draw/strip.hpp"
#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {
namespace {

bool is_behind(const Drawseg& drawseg, const Vissprite& sprite) {
    const double first = drawseg.scale, last = drawseg.scale_at(drawseg.columns.end - 1);
    if (std::max(first, last) < sprite.scale) return true;

    return std::min(first, last) < sprite.scale && cross(drawseg.right - sprite.at, drawseg.left - sprite.at) > 0;
}

// Whether a spectre's pixel shows the one above it, or else the one below.
bool fuzz_reads_above(int column, int row) {
    const auto seed = static_cast<std::uint32_t>(column * ScreenSize::max_side + row) * 0x9E3779B1U;
    return ((seed ^ seed >> 15) * 0x85EBCA6BU >> 31) != 0;
}

}  // namespace

void Strip::paint_masked(StripSeg& strip_seg, Run columns) {
    const TexturedPart& part = list_->walls[strip_seg.drawseg].masked;
    if (part.texture == nullptr) return;
    const Drawseg& drawseg = layout_->drawsegs[strip_seg.drawseg];
    for (int column = columns.first; column < columns.end; ++column) {
        if (strip_seg.masked_done[slot(column)]) continue;
        strip_seg.masked_done[slot(column)] = true;
        Run open{layout_->row(drawseg, column, &Rows::opening), layout_->row(drawseg, column, &Rows::lower)};
        if (part.opening && !open.empty()) {
            const auto row_at = [&](double height) {
                const double row = layout_->camera.centre_y - height * drawseg.scale_at(column);
                return static_cast<int>(std::ceil(std::clamp<double>(row, open.first, open.end)));
            };
            open = {row_at(part.opening->top), row_at(part.opening->bottom)};
        }
        if (!open.empty()) paint_masked_column(wall_column(strip_seg.drawseg, part, column), column, open);
    }
}

// Leaves in `open_` what the nearer drawsegs let through, and first paints the masked walls behind the sprite.
void Strip::clip_sprite(const Vissprite& sprite, Run columns) {
    std::fill(&open_[slot(columns.first)], &open_[slot(columns.end)], Run{0, list_->options.size.height});
    const double feet = sprite.actor->z, head = feet + sprite.rotation->top;
    for (std::size_t index = segs_.size(); index-- > 0;) {
        auto* strip_seg = &segs_[index];
        const Run shared = strip_seg->columns.within(columns);
        if (shared.empty()) continue;
        const Drawseg& drawseg = layout_->drawsegs[strip_seg->drawseg];
        if (is_behind(drawseg, sprite)) {
            paint_masked(*strip_seg, shared);
            continue;
        }
        const bool hides_feet = feet<drawseg.silhouette.feet_below, hides_head = head> drawseg.silhouette.head_above;
        if (!hides_feet && !hides_head && !drawseg.seg->is_occluder) continue;
        for (int column = shared.first; column < shared.end; ++column) {
            Run& open = open_[slot(column)];
            if (hides_head) open.first = std::max(open.first, layout_->row(drawseg, column, &Rows::opening));
            if (hides_feet) open.end = std::min(open.end, layout_->row(drawseg, column, &Rows::lower));
            if (drawseg.seg->is_occluder) open.end = 0;
        }
    }
}

void Strip::paint_sprite(const TexturedSprite& sprite) {
    const Vissprite& vissprite = *sprite.vissprite;
    const Run columns = vissprite.columns.within(columns_);
    if (columns.empty()) return;
    clip_sprite(vissprite, columns);

    const IndexedTexture& texture = *sprite.texture;
    const RenderLevel::SpriteFrame& frame = list_->render_level->sprite_frames[vissprite.actor->frame];
    const int light = list_->render_level->sectors[vissprite.actor->sector].light;
    const Colormap* colormap =
        &list_->textures->colormap(frame.is_bright ? 0 : wall_colormap_index(light, vissprite.at.y));
    if (frame.is_fuzzy) colormap = nullptr;
    if (list_->options.paint != Paint::textures) colormap = &grey_tint(0);

    const Camera& camera = layout_->camera;
    TextureColumn texture_column{
        .texture = &texture,
        .top =
            camera.centre_y - camera.height_above_eye(vissprite.actor->z + vissprite.rotation->top) * vissprite.scale,
        .step = texture.mapping.scale_y / (vissprite.rotation->scale.y * vissprite.scale * camera.view.stretch),
        .colormap = colormap};
    const double step = texture.mapping.scale_x / (vissprite.rotation->scale.x * vissprite.scale);
    for (int column = columns.first; column < columns.end; ++column) {
        const double texel = std::min(std::floor((column - vissprite.columns.first) * step), texture.width - 1.0);
        texture_column.start =
            texture.column_start(vissprite.rotation->is_mirrored ? texture.width - 1 - texel : texel);
        paint_masked_column(texture_column, column, open_[slot(column)]);
    }
}

void Strip::paint_masked_column(const TextureColumn& texture_column, int column, Run open) {
    if (open.empty()) return;
    const double height = texture_column.texture->height;
    const auto row_from = [&](double y) {
        return static_cast<int>(std::ceil(std::clamp<double>(y, open.first, open.end)));
    };
    const Run rows = texture_column.wraps ? open
                                          : Run{row_from(texture_column.top),
                                                row_from(texture_column.top + height / std::abs(texture_column.step))};
    if (rows.empty()) return;

    const std::uint8_t* const texels = &texture_column.texture->texels[texture_column.start];
    const std::uint8_t* const opaque = &texture_column.texture->opaque[texture_column.start];
    const Colormap* const colormap = texture_column.colormap;
    Stepper texel({(rows.first - texture_column.top) * texture_column.step, texture_column.step},
                  static_cast<std::size_t>(texture_column.texture->height));
    std::uint8_t* to = &pixel(column, rows.first);
    for (int row = rows.first; row < rows.end; ++row, to += strip_width) {
        const std::size_t index = texel.next();
        if (opaque[index] == 0) continue;
        if (colormap != nullptr) [[likely]] {
            *to = (*colormap)[texels[index]];
        } else {
            constexpr int fuzz_colormap = 6;
            const int other =
                std::clamp(fuzz_reads_above(column, row) ? row - 1 : row + 1, 0, list_->options.size.height - 1);
            *to = list_->textures->colormap(fuzz_colormap)[pixel(column, other)];
        }
    }
}

}  // namespace cleave::detail::inline render
