#include "render/broken_pixels.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <vector>

namespace cleave::detail::inline render {
namespace {

constexpr ScreenSize game_screen;
using RowSet = std::bitset<game_screen.height>;

RowSet row_set(int first, int end) {
    first = std::max(first, 0);
    end = std::min(end, game_screen.height);
    if (end <= first) return {};
    return RowSet().set() >> static_cast<std::size_t>(game_screen.height - (end - first))
                                 << static_cast<std::size_t>(first);
}

// What one drawseg does to one column.
class DrawsegColumn {
public:
    DrawsegColumn(const FrameLayout& layout, const RenderLevel& render_level, const Drawseg& drawseg, int column)
        : layout_(layout), render_level_(render_level), drawseg_(drawseg), column_(column) {}

    [[nodiscard]] RowSet ceiling() const { return drawseg_.ceiling ? between(&Rows::top, &Rows::wall) : RowSet(); }
    [[nodiscard]] RowSet floor() const { return drawseg_.floor ? between(&Rows::floor, &Rows::end) : RowSet(); }
    [[nodiscard]] RowSet drawn() const {
        return ceiling() | between(&Rows::wall, &Rows::opening) | between(&Rows::lower, &Rows::floor) | floor();
    }
    [[nodiscard]] RowSet open_after() const { return between(&Rows::opening, &Rows::lower); }
    [[nodiscard]] double depth() const { return layout_.camera.focal / drawseg_.scale_at(column_); }

    // The rows that this part would cover, if it has height and no texture.
    [[nodiscard]] RowSet bare(WallPart part) const {
        const RenderSeg& seg = *drawseg_.seg;
        if (!seg.far)
            return part == WallPart::solid && !seg.solid && !seg.is_horizon ? between(&Rows::wall, &Rows::floor)
                                                                            : RowSet();
        const RenderSector& far = render_level_.sectors[*seg.far];
        if (part == WallPart::upper && !seg.upper && far.ceiling < seg.ceiling)
            return row_set(row(&Rows::wall), std::min(row_at(far.ceiling), row(&Rows::floor)));
        if (part == WallPart::lower && !seg.lower && far.floor > render_level_.sectors[seg.near].floor)
            return row_set(std::max(row_at(far.floor), row(&Rows::wall)), row(&Rows::floor));
        return {};
    }
    [[nodiscard]] RowSet bare() const { return bare(WallPart::solid) | bare(WallPart::upper) | bare(WallPart::lower); }

private:
    [[nodiscard]] int row(Floats Rows::*which) const { return layout_.row(drawseg_, column_, which); }
    [[nodiscard]] RowSet between(Floats Rows::*first, Floats Rows::*end) const { return row_set(row(first), row(end)); }
    [[nodiscard]] int row_at(double height) const {
        const Camera& camera = layout_.camera;
        const double exact = camera.centre_y - camera.height_above_eye(height) * drawseg_.scale_at(column_);
        return static_cast<int>(std::ceil(std::clamp<double>(exact, 0, game_screen.height)));
    }

    const FrameLayout& layout_;
    const RenderLevel& render_level_;
    const Drawseg& drawseg_;
    int column_;
};

// Calls visit(drawseg, column) from near to far.
template <class Visit>
void each_drawseg_column(const FrameLayout& layout, Run columns, Visit visit) {
    for (const Drawseg& drawseg : layout.drawsegs) {
        const Run run = drawseg.columns.within(columns);
        for (int column = run.first; column < run.end; ++column) visit(drawseg, column);
    }
}

void leave_out_masked(std::span<const std::uint8_t> picture, Run columns, std::vector<RowSet>& undrawn) {
    constexpr auto width = static_cast<std::size_t>(game_screen.width);
    for (std::size_t row = 0; row < picture.size() / width; ++row) {
        const auto pixels = picture.subspan(row * width + static_cast<std::size_t>(columns.first));
        for (std::size_t column = 0; column < undrawn.size(); ++column) {
            if (pixels[column] != 0) undrawn[column].reset(row);
        }
    }
}

// Rounding leaves single rows and single columns undrawn, even between sound walls.
std::uint32_t count_without_cracks(const std::vector<RowSet>& columns) {
    std::size_t count = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const RowSet& rows = columns[column];
        const RowSet beside = (column > 0 ? columns[column - 1] : RowSet()) |
                              (column + 1 < columns.size() ? columns[column + 1] : RowSet());
        count += (rows & (rows << 1 | rows >> 1) & beside).count();
    }
    return static_cast<std::uint32_t>(count);
}

// Tells whether the floor or ceiling that a pixel shows is really at the place where it is shown.
class PlaneTester {
public:
    // One pixel is tested in a square of this side.
    static constexpr int stride = 4;

    PlaneTester(const FrameLayout& layout, const RenderLevel& render_level, const Regions& regions,
                const Tricks& tricks)
        : layout_(layout), render_level_(render_level), regions_(regions), tricks_(tricks) {}

    std::uint32_t count_wrong(OptionalId<VisplaneId> visplane, int column, const RowSet& rows) {
        if (!visplane || column % stride != 0) return 0;
        const VisplaneKey& key = render_level_.visplane_keys[layout_.visplanes[*visplane]];
        std::uint32_t count = 0;
        for (int row = stride / 2; !key.is_sky && row < game_screen.height; row += stride) {
            if (rows[static_cast<std::size_t>(row)] && !is_there(key, column, row)) count += stride * stride;
        }
        return count;
    }

private:
    bool is_there(const VisplaneKey& key, int column, int row) {
        const Camera& camera = layout_.camera;
        const double depth = camera.height_above_eye(key.height) * camera.focal / (camera.centre_y - row);
        const Vec2 point = camera.eye() + (camera.forward + camera.forward.right() * camera.ray_slope(column)) * depth;
        if (depth <= 0 || std::max(std::abs(point.x), std::abs(point.y)) > max_coordinate) return true;
        last_ = regions_.triangulation.locate(to_fixed(point), last_).half;
        const Region& region = regions_.regions[regions_.left_of[last_]];
        const bool is_floor = key.height < camera.view.z;
        const auto has_it = [&](SectorId id) {
            constexpr int light_step = 16;
            const RenderSector& sector = render_level_.sectors[id];
            const VisplaneKey& own = render_level_.visplane_keys[is_floor ? sector.floor_key : sector.ceiling_key];
            return own.height == key.height && own.flat == key.flat && own.light / light_step == key.light / light_step;
        };
        if (!region.drawn) return region.physical && has_it(*region.physical);
        const Tricks::Shown& shown = tricks_.shown[*region.drawn];
        return has_it(*region.drawn) || has_it(is_floor ? shown.floor : shown.ceiling) ||
               has_it(region.physical.value_or(*region.drawn));
    }

    const FrameLayout& layout_;
    const RenderLevel& render_level_;
    const Regions& regions_;
    const Tricks& tricks_;
    HalfEdgeId last_{};
};

// If so, an untextured part of it lacks only a texture.
bool has_true_sectors(const Regions& regions, const RenderSeg& seg) {
    return std::ranges::all_of(regions.of_line[seg.line], [&](const LineSpan& line_span) {
        const auto is_beside = [&](SectorId sector, Facing facing) {
            const Region& region = regions.regions[regions.beside(line_span, facing)];
            return region.physical == sector || region.drawn == sector;
        };
        return is_beside(seg.near, seg.facing) && (!seg.far || is_beside(*seg.far, opposite(seg.facing)));
    });
}

}  // namespace

BrokenPixels broken_by_walls(const TracedFrame& frame, std::span<const ShownWall> walls) {
    const FrameLayout& layout = frame.layout;
    const auto is_wall = [&](const Drawseg& drawseg) {
        const auto wall = std::ranges::lower_bound(walls, drawseg.seg->line, {}, &ShownWall::line);
        return wall != walls.end() && wall->line == drawseg.seg->line && wall->facing == drawseg.seg->facing;
    };
    Run columns{game_screen.width, 0};
    for (const Drawseg& drawseg : layout.drawsegs) {
        if (is_wall(drawseg))
            columns = {std::min(columns.first, drawseg.columns.first), std::max(columns.end, drawseg.columns.end)};
    }
    if (columns.empty()) return {};
    std::vector<RowSet> undrawn(static_cast<std::size_t>(columns.size()));
    std::size_t drawn_over = 0;
    each_drawseg_column(layout, columns, [&](const Drawseg& drawseg, int column) {
        RowSet& rows = undrawn[static_cast<std::size_t>(column - columns.first)];
        if (rows.none() && !is_wall(drawseg)) return;
        const DrawsegColumn here(layout, frame.render_level, drawseg, column);
        const RowSet drawn = here.drawn();
        drawn_over += (rows & drawn).count();
        rows = is_wall(drawseg) ? (rows | here.bare(walls.front().part)) & ~drawn : rows & ~drawn & ~here.bare();
    });
    leave_out_masked(frame.picture, columns, undrawn);
    return {count_without_cracks(undrawn), static_cast<std::uint32_t>(drawn_over)};
}

BrokenPixels broken_at_segment(const TracedFrame& frame, const Regions& regions, const Tricks& tricks, Vec2 from,
                               Vec2 to) {
    constexpr double lead = 8;
    const FrameLayout& layout = frame.layout;
    const Camera& camera = layout.camera;
    const Vec2 left = camera.to_view_space(from), right = camera.to_view_space(to);
    const Run columns = cross(right, left) > 0 ? camera.columns(camera.turned(camera.from_eye(from, to))) : Run{};
    if (columns.empty()) return {};
    std::vector<RowSet> undrawn(static_cast<std::size_t>(columns.size()), RowSet().set());
    PlaneTester planes(layout, frame.render_level, regions, tricks);
    std::uint32_t wrong = 0;
    each_drawseg_column(layout, columns, [&](const Drawseg& drawseg, int column) {
        RowSet& rows = undrawn[static_cast<std::size_t>(column - columns.first)];
        const DrawsegColumn here(layout, frame.render_level, drawseg, column);
        const double depth = cross(right, left) / (right.x - left.x - camera.ray_slope(column) * (right.y - left.y));
        if (here.depth() < depth - lead) {
            rows = drawseg.seg->is_occluder ? RowSet() : rows & here.open_after();
        } else {
            wrong += planes.count_wrong(drawseg.ceiling, column, rows & here.ceiling()) +
                     planes.count_wrong(drawseg.floor, column, rows & here.floor());
        }
        rows &= ~here.drawn();
        if (const RowSet bare = here.bare(); bare.any() && has_true_sectors(regions, *drawseg.seg)) rows &= ~bare;
    });
    leave_out_masked(frame.picture, columns, undrawn);
    return {count_without_cracks(undrawn), wrong};
}

}  // namespace cleave::detail::inline render
