#include "render/draw/strip.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {

void Strip::paint(const DrawList& draw_list, int first_column, std::span<std::uint8_t> frame) {
    list_ = &draw_list;
    layout_ = draw_list.layout;
    const auto width = static_cast<std::size_t>(draw_list.options.size.width);
    const auto height = static_cast<std::size_t>(draw_list.options.size.height);
    columns_ = Run{first_column, first_column + strip_width}.within({0, draw_list.options.size.width});
    // An odd number of blocks, so that the columns do not share cache sets.
    stride_ = ((height / block_side + 2) | 1) * block_side;
    by_column_.assign(stride_ * strip_width, 0);
    by_row_.resize(stride_ * strip_width);
    span_starts_.resize(height);

    gather();
    const std::size_t steps = draw_list.options.steps;
    for (const StripSeg& strip_seg : segs_) {
        if (strip_seg.drawseg < steps) paint_wall(strip_seg);
    }
    for (const PlaneMark& mark : marks_) {
        if (draw_list.render_level->visplane_keys[layout_->visplanes[mark.visplane]].is_sky) paint_sky(mark);
    }
    transpose();
    paint_planes();
    for (std::size_t index = 0; index < draw_list.sprites.size() && draw_list.sprite_steps() + index < steps; ++index) {
        paint_sprite(draw_list.sprites[index]);
    }
    if (draw_list.last_step() < steps) {
        std::for_each(segs_.rbegin(), segs_.rend(), [&](StripSeg& far) { paint_masked(far, far.columns); });
    }

    for (std::size_t row = 0; row < height; ++row) {
        std::uint8_t* const to = &frame[row * width + static_cast<std::size_t>(first_column)];
        if (columns_.size() == strip_width) {
            std::memcpy(to, &by_row_[row * strip_width], strip_width);
        } else {
            std::copy_n(&by_row_[row * strip_width], columns_.size(), to);
        }
    }
}

void Strip::gather() {
    segs_.clear();
    marks_.clear();
    for (std::size_t index = 0; index < layout_->drawsegs.size(); ++index) {
        const Drawseg& drawseg = layout_->drawsegs[index];
        const Run columns = drawseg.columns.within(columns_);
        if (columns.empty()) continue;
        segs_.push_back({index, columns});
        for (const bool is_floor : {false, true}) {
            const OptionalId<VisplaneId> visplane = is_floor ? drawseg.floor : drawseg.ceiling;
            if (!visplane || list_->plane_steps() + number(*visplane) >= list_->options.steps) continue;
            marks_.push_back({*visplane, tint(index, visplane), index, is_floor});
        }
    }
    std::ranges::sort(marks_, {},
                      [](const PlaneMark& mark) { return std::tuple(mark.visplane, mark.drawseg, mark.is_floor); });
}

void Strip::transpose() {
    const auto height = static_cast<std::size_t>(list_->options.size.height);
    for (std::size_t row = 0; row < height; row += block_side) {
        for (std::size_t column = 0; column < slot(columns_.end); column += block_side) {
            transpose_block(&by_column_[column * stride_ + row], stride_, &by_row_[row * strip_width + column]);
        }
    }
}

std::span<std::uint8_t> Strip::column_pixels(int column, Run rows) {
    return {&by_column_[slot(column) * stride_ + static_cast<std::size_t>(rows.first)],
            static_cast<std::size_t>(rows.size())};
}

// The one colour of a drawseg's wall or of a plane beside it. Null if it has none of its own.
const Colormap* Strip::tint(std::size_t drawseg, OptionalId<VisplaneId> visplane) const {
    switch (list_->options.paint) {
        case Paint::visplanes:
            return visplane ? &item_tint(number(*visplane), false) : nullptr;
        case Paint::subsectors:
            return &item_tint(number(layout_->drawsegs[drawseg].subsector), !visplane);
        case Paint::drawsegs:
            return &item_tint(static_cast<std::uint32_t>(drawseg), static_cast<bool>(visplane));
        case Paint::textures:
            break;
    }
    return nullptr;
}

Strip::TextureColumn Strip::wall_column(std::size_t drawseg, const TexturedPart& part, int column) const {
    const Drawseg& seg = layout_->drawsegs[drawseg];
    const Camera& camera = layout_->camera;
    const double slope = camera.ray_slope(column);
    const double before = slope * seg.left.y - seg.left.x, after = seg.right.x - slope * seg.right.y;
    const double along = before + after > 0 ? list_->walls[drawseg].length * before / (before + after) : 0;
    // A ray through a texel's very edge, as is common on a square grid, must not fall short by rounding.
    constexpr double epsilon = 1e-6;
    const double scale = seg.scale_at(column), pixel_size = 1 / scale;
    const int colormap_index = wall_colormap_index(part.light, camera.focal * pixel_size);
    const Colormap* colormap = &list_->textures->colormap(colormap_index);
    if (list_->options.paint != Paint::textures) {
        colormap = list_->options.paint == Paint::visplanes ? &grey_tint(colormap_index) : tint(drawseg, {});
    }
    return {.texture = part.texture,
            .start = part.texture->column_start(part.column + along * part.across + epsilon),
            .top = camera.centre_y - part.top * scale,
            .step = part.down * pixel_size,
            .colormap = colormap,
            .wraps = part.wraps};
}

void Strip::paint_wall(const StripSeg& strip_seg) {
    const Drawseg& drawseg = layout_->drawsegs[strip_seg.drawseg];
    const auto paint_part = [&](const TexturedPart& part, Floats Rows::*first, Floats Rows::*end) {
        if (part.texture == nullptr) return;
        for (int column = strip_seg.columns.first; column < strip_seg.columns.end; ++column) {
            const Run rows{layout_->row(drawseg, column, first), layout_->row(drawseg, column, end)};
            if (rows.empty()) continue;
            const TextureColumn texture_column = wall_column(strip_seg.drawseg, part, column);
            const Bytes texels(&part.texture->texels[texture_column.start],
                               static_cast<std::size_t>(part.texture->height));
            draw_column(column_pixels(column, rows), texels,
                        {(rows.first - texture_column.top) * texture_column.step, texture_column.step},
                        *texture_column.colormap);
        }
    };
    paint_part(list_->walls[strip_seg.drawseg].upper, &Rows::wall, &Rows::opening);
    paint_part(list_->walls[strip_seg.drawseg].lower, &Rows::lower, &Rows::floor);
}

}  // namespace cleave::detail::inline render
