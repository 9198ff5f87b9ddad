// Floors, ceilings and the sky.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "game/maps/sky.hpp"
#include "geom/trigonometry.hpp"
#include "render/draw/strip.hpp"

namespace cleave::detail::inline render {

Run Strip::rows_of(const PlaneMark& mark, int column) const {
    const Drawseg& drawseg = layout_->drawsegs[mark.drawseg];
    return {layout_->row(drawseg, column, mark.is_floor ? &Rows::floor : &Rows::top),
            layout_->row(drawseg, column, mark.is_floor ? &Rows::end : &Rows::wall)};
}

void Strip::paint_sky(const PlaneMark& mark) {
    const Camera& camera = layout_->camera;
    const IndexedTexture& sky = *list_->planes[mark.visplane];
    // A view that reaches higher than the game's stretches the sky, whose foot would otherwise show overhead.
    const double step = std::min(game_focal_length / (camera.focal * camera.view.stretch),
                                 list_->sky_horizon / std::max(camera.centre_y, 1.0));
    const Run columns = layout_->drawsegs[mark.drawseg].columns.within(columns_);
    for (int column = columns.first; column < columns.end; ++column) {
        const Run rows = rows_of(mark, column);
        if (rows.empty()) continue;
        const double turns = camera.view.degrees / 360 - trig::atan(camera.ray_slope(column)) / (2 * std::numbers::pi);
        const double along = (turns - std::floor(turns)) * sky_columns_per_turn;
        const Bytes texels(&sky.texels[sky.column_start(along * sky.mapping.scale_x)],
                           static_cast<std::size_t>(sky.height));
        const double row = std::max(0.0, list_->sky_horizon + (rows.first - camera.centre_y) * step);
        draw_column(column_pixels(column, rows), texels, {row * sky.mapping.scale_y, step * sky.mapping.scale_y},
                    mark.tint != nullptr ? *mark.tint : list_->textures->colormap(0));
    }
}

void Strip::paint_planes() {
    for (auto first = marks_.begin(); first != marks_.end();) {
        const auto end = std::find_if(first, marks_.end(), [&](const PlaneMark& mark) {
            return mark.visplane != first->visplane || mark.tint != first->tint;
        });
        if (!list_->render_level->visplane_keys[layout_->visplanes[first->visplane]].is_sky) paint_plane({first, end});
        first = end;
    }
}

// From left to right, a span starts in each row that a column gains, and ends in each that it loses.
void Strip::paint_plane(std::span<const PlaneMark> marks) {
    open_.fill({});
    for (const PlaneMark& mark : marks) {
        const Run columns = layout_->drawsegs[mark.drawseg].columns.within(columns_);
        for (int column = columns.first; column < columns.end; ++column) {
            if (const Run rows = rows_of(mark, column); !rows.empty()) open_[slot(column)] = rows;
        }
    }
    const auto for_rows_only_in = [](Run these, Run others, auto act) {
        for (int row = these.first; row < std::min(these.end, others.first); ++row) act(row);
        for (int row = std::max(these.first, others.end); row < these.end; ++row) act(row);
    };
    Run before;
    for (int column = columns_.first; column <= columns_.end; ++column) {
        const Run now = open_[slot(column)];
        for_rows_only_in(before, now, [&](int row) {
            paint_span(marks.front(), row, {span_starts_[static_cast<std::size_t>(row)], column});
        });
        for_rows_only_in(now, before, [&](int row) { span_starts_[static_cast<std::size_t>(row)] = column; });
        before = now;
    }
}

void Strip::paint_span(const PlaneMark& mark, int row, Run columns) {
    const Camera& camera = layout_->camera;
    const VisplaneKey& key = list_->render_level->visplane_keys[layout_->visplanes[mark.visplane]];
    const IndexedTexture& flat = *list_->planes[mark.visplane];
    const double step = std::abs(camera.height_above_eye(key.height) / (row - camera.centre_y + 0.5));
    const double depth = step * camera.focal, right = depth * camera.ray_slope(columns.first);
    const double x = camera.view.x + depth * camera.forward.x + right * camera.forward.y;
    const double y = camera.view.y + depth * camera.forward.y - right * camera.forward.x;
    const double east = step * camera.forward.y, north = -step * camera.forward.x;
    const FlatMapping& by = key.mapping;
    const double across = by.scale_x * flat.mapping.scale_x, down = by.scale_y * flat.mapping.scale_y;
    draw_span({&pixel(columns.first, row), static_cast<std::size_t>(columns.size())}, flat,
              {(x * by.cos - y * by.sin + by.pan_x) * across, (east * by.cos - north * by.sin) * across},
              {(by.pan_y - x * by.sin - y * by.cos) * down, -(east * by.sin + north * by.cos) * down},
              mark.tint != nullptr ? *mark.tint : list_->textures->colormap(plane_colormap_index(key.light, depth)));
}

}  // namespace cleave::detail::inline render
