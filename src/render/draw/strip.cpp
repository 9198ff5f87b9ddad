#include "render/draw/strip.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "render/draw/tints.hpp"

namespace cleave::detail::inline render {

void Strip::paint(const Script& script, int first_column, std::span<std::uint8_t> frame) {
    script_ = &script;
    layout_ = script.layout;
    const auto width = static_cast<std::size_t>(script.options.size.width);
    const auto height = static_cast<std::size_t>(script.options.size.height);
    columns_ = Run{first_column, first_column + strip_width}.within({0, script.options.size.width});
    // An odd number of blocks, so that the columns do not share cache sets.
    stride_ = ((height / block_side + 2) | 1) * block_side;
    by_column_.assign(stride_ * strip_width, 0);
    by_row_.resize(stride_ * strip_width);
    span_starts_.resize(height);

    gather();
    const std::size_t steps = script.options.steps;
    for (const Crossing& crossing : crossings_) {
        if (crossing.drawseg < steps) paint_wall(crossing);
    }
    for (const Mark& mark : marks_) {
        if (script.render_level->looks[layout_->visplanes[mark.visplane]].is_sky) paint_sky(mark);
    }
    turn();
    paint_planes();
    for (std::size_t index = 0; index < script.sprites.size() && script.sprite_steps() + index < steps; ++index) {
        paint_sprite(script.sprites[index]);
    }
    if (script.last_step() < steps) {
        std::for_each(crossings_.rbegin(), crossings_.rend(), [&](Crossing& far) { paint_masked(far, far.columns); });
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
    crossings_.clear();
    marks_.clear();
    for (std::size_t index = 0; index < layout_->drawsegs.size(); ++index) {
        const Drawseg& drawseg = layout_->drawsegs[index];
        const Run columns = drawseg.columns.within(columns_);
        if (columns.empty()) continue;
        crossings_.push_back({index, columns});
        for (const bool is_floor : {false, true}) {
            const OptionalId<VisplaneId> visplane = is_floor ? drawseg.floor : drawseg.ceiling;
            if (!visplane || script_->plane_steps() + number(*visplane) >= script_->options.steps) continue;
            marks_.push_back({*visplane, tint(index, visplane), index, is_floor});
        }
    }
    std::ranges::sort(marks_, {},
                      [](const Mark& mark) { return std::tuple(mark.visplane, mark.drawseg, mark.is_floor); });
}

void Strip::turn() {
    const auto height = static_cast<std::size_t>(script_->options.size.height);
    for (std::size_t row = 0; row < height; row += block_side) {
        for (std::size_t column = 0; column < slot(columns_.end); column += block_side) {
            turn_block(&by_column_[column * stride_ + row], stride_, &by_row_[row * strip_width + column]);
        }
    }
}

std::span<std::uint8_t> Strip::column_pixels(int column, Run rows) {
    return {&by_column_[slot(column) * stride_ + static_cast<std::size_t>(rows.first)],
            static_cast<std::size_t>(rows.size())};
}

// The one colour of a drawseg's wall or of a plane beside it. Null if it has none of its own.
const Colormap* Strip::tint(std::size_t drawseg, OptionalId<VisplaneId> visplane) const {
    switch (script_->options.paint) {
        case Paint::visplanes:
            return visplane ? &item_tint(number(*visplane), false) : nullptr;
        case Paint::subsectors:
            return &item_tint(number(layout_->drawsegs[drawseg].leaf), !visplane);
        case Paint::drawsegs:
            return &item_tint(static_cast<std::uint32_t>(drawseg), static_cast<bool>(visplane));
        case Paint::textures:
            break;
    }
    return nullptr;
}

Strip::Post Strip::wall_post(std::size_t drawseg, const DressedPart& part, int column) const {
    const Drawseg& seg = layout_->drawsegs[drawseg];
    const Camera& camera = layout_->camera;
    const double slant = camera.slant(column);
    const double before = slant * seg.left.depth - seg.left.right, after = seg.right.right - slant * seg.right.depth;
    const double along = before + after > 0 ? script_->walls[drawseg].length * before / (before + after) : 0;
    // A ray through a texel's very edge, as is common on a square grid, must not fall short by rounding.
    constexpr double nudge = 1e-6;
    const double scale = seg.scale_at(column), pixel_size = 1 / scale;
    const int darkness = wall_colormap_index(part.light, camera.focal * pixel_size);
    const Colormap* colormap = &script_->skins->colormap(darkness);
    if (script_->options.paint != Paint::textures) {
        colormap = script_->options.paint == Paint::visplanes ? &grey_tint(darkness) : tint(drawseg, {});
    }
    return {.skin = part.skin,
            .start = part.skin->column_start(part.column + along * part.across + nudge),
            .top = camera.centre_y - part.top * scale,
            .step = part.down * pixel_size,
            .colormap = colormap,
            .wraps = part.wraps};
}

void Strip::paint_wall(const Crossing& crossing) {
    const Drawseg& drawseg = layout_->drawsegs[crossing.drawseg];
    const auto paint_part = [&](const DressedPart& part, Floats Rows::*first, Floats Rows::*end) {
        if (part.skin == nullptr) return;
        for (int column = crossing.columns.first; column < crossing.columns.end; ++column) {
            const Run rows{layout_->row(drawseg, column, first), layout_->row(drawseg, column, end)};
            if (rows.empty()) continue;
            const Post post = wall_post(crossing.drawseg, part, column);
            const Bytes texels(&part.skin->texels[post.start], static_cast<std::size_t>(part.skin->height));
            draw_column(column_pixels(column, rows), texels, {(rows.first - post.top) * post.step, post.step},
                        *post.colormap);
        }
    };
    paint_part(script_->walls[crossing.drawseg].upper, &Rows::wall, &Rows::opening);
    paint_part(script_->walls[crossing.drawseg].lower, &Rows::lower, &Rows::floor);
}

}  // namespace cleave::detail::inline render
