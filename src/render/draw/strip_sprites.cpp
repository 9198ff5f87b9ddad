// What can be seen through: sprites and masked walls, painted from far to near.
#include <algorithm>
#include <cmath>

#include "render/draw/strip.hpp"
#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {
namespace {

bool is_behind(const Drawseg& drawseg, const Vissprite& sprite) {
    const double first = drawseg.scale, last = drawseg.scale_at(drawseg.columns.end - 1);
    if (std::max(first, last) < sprite.scale) return true;
    const auto from_sprite = [&](Sighted end) {
        return Sighted{end.right - sprite.at.right, end.depth - sprite.at.depth};
    };
    return std::min(first, last) < sprite.scale && sweep(from_sprite(drawseg.left), from_sprite(drawseg.right)) > 0;
}

// Whether a spectre's pixel shows the one above it, or else the one below.
bool looks_up(int column, int row) {
    const auto seed = static_cast<std::uint32_t>(column * ScreenSize::max_side + row) * 0x9E3779B1U;
    return ((seed ^ seed >> 15) * 0x85EBCA6BU >> 31) != 0;
}

}  // namespace

void Strip::paint_masked(Crossing& crossing, Run columns) {
    const DressedPart& part = script_->walls[crossing.drawseg].masked;
    if (part.skin == nullptr) return;
    const Drawseg& drawseg = layout_->drawsegs[crossing.drawseg];
    for (int column = columns.first; column < columns.end; ++column) {
        if (crossing.masked_done[slot(column)]) continue;
        crossing.masked_done[slot(column)] = true;
        const Run open{layout_->row(drawseg, column, &Rows::opening), layout_->row(drawseg, column, &Rows::lower)};
        if (!open.empty()) paint_post(wall_post(crossing.drawseg, part, column), column, open);
    }
}

// Leaves in `open_` what the nearer drawsegs let through, and first paints the masked walls behind the sprite.
void Strip::clip_sprite(const Vissprite& sprite, Run columns) {
    std::fill(&open_[slot(columns.first)], &open_[slot(columns.end)], Run{0, script_->options.size.height});
    const double feet = sprite.actor->z, head = feet + sprite.pose->top;
    for (std::size_t index = crossings_.size(); index-- > 0;) {
        auto* crossing = &crossings_[index];
        const Run shared = crossing->columns.within(columns);
        if (shared.empty()) continue;
        const Drawseg& drawseg = layout_->drawsegs[crossing->drawseg];
        if (is_behind(drawseg, sprite)) {
            paint_masked(*crossing, shared);
            continue;
        }
        const bool hides_feet = feet<drawseg.silhouette.feet_below, hides_head = head> drawseg.silhouette.head_above;
        if (!hides_feet && !hides_head && !drawseg.edge->closes) continue;
        for (int column = shared.first; column < shared.end; ++column) {
            Run& open = open_[slot(column)];
            if (hides_head) open.first = std::max(open.first, layout_->row(drawseg, column, &Rows::opening));
            if (hides_feet) open.end = std::min(open.end, layout_->row(drawseg, column, &Rows::lower));
            if (drawseg.edge->closes) open.end = 0;
        }
    }
}

void Strip::paint_sprite(const DressedSprite& sprite) {
    const Vissprite& place = *sprite.place;
    const Run columns = place.columns.within(columns_);
    if (columns.empty()) return;
    clip_sprite(place, columns);

    const IndexedTexture& skin = *sprite.skin;
    const RenderLevel::Costume& costume = script_->render_level->costumes[place.actor->costume];
    const int light = script_->render_level->level->sectors[place.actor->sector].light;
    const Colormap* colormap =
        &script_->skins->colormap(costume.is_bright ? 0 : wall_colormap_index(light, place.at.depth));
    if (costume.is_fuzzy) colormap = nullptr;
    if (script_->options.paint != Paint::textures) colormap = &grey_tint(0);

    const Camera& camera = layout_->camera;
    Post post{.skin = &skin,
              .top = camera.centre_y - camera.rise(place.actor->z + place.pose->top) * place.scale,
              .step = skin.mapping.scale_y / (place.scale * camera.view.stretch),
              .colormap = colormap};
    const double step = skin.mapping.scale_x / place.scale;
    for (int column = columns.first; column < columns.end; ++column) {
        const double texel = std::min(std::floor((column - place.columns.first) * step), skin.width - 1.0);
        post.start = skin.column_start(place.pose->is_mirrored ? skin.width - 1 - texel : texel);
        paint_post(post, column, open_[slot(column)]);
    }
}

void Strip::paint_post(const Post& post, int column, Run open) {
    if (open.empty()) return;
    const double height = post.skin->height;
    const auto row_from = [&](double y) {
        return static_cast<int>(std::ceil(std::clamp<double>(y, open.first, open.end)));
    };
    const Run rows = post.wraps ? open : Run{row_from(post.top), row_from(post.top + height / std::abs(post.step))};
    if (rows.empty()) return;

    const std::uint8_t* const texels = &post.skin->texels[post.start];
    const std::uint8_t* const opaque = &post.skin->opaque[post.start];
    const Colormap* const colormap = post.colormap;
    Stepper texel({(rows.first - post.top) * post.step, post.step}, static_cast<std::size_t>(post.skin->height));
    std::uint8_t* to = &pixel(column, rows.first);
    for (int row = rows.first; row < rows.end; ++row, to += strip_width) {
        const std::size_t index = texel.next();
        if (opaque[index] == 0) continue;
        if (colormap != nullptr) [[likely]] {
            *to = (*colormap)[texels[index]];
        } else {
            constexpr int fuzz_darkness = 6;
            const int other =
                std::clamp(looks_up(column, row) ? row - 1 : row + 1, 0, script_->options.size.height - 1);
            *to = script_->skins->colormap(fuzz_darkness)[pixel(column, other)];
        }
    }
}

}  // namespace cleave::detail::inline render
