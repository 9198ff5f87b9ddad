#include "render/traversal/bsp_traversal.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace cleave::detail::inline render {
namespace {

// Which eighth of a turn a direction is in, counted anticlockwise from east.
std::size_t octant(double x, double y) {
    std::size_t eighths = 0;
    if (y < 0) {
        x = -x;
        y = -y;
        eighths = 4;
    }
    if (x > 0) return eighths + (y >= x ? 1 : 0);
    return eighths + (-x >= y ? 3 : 2);
}

int floor_of(double value) {
    constexpr double far_off_screen = 1e8;
    return static_cast<int>(std::floor(std::clamp(value, -far_off_screen, far_off_screen)));
}

void set_scales(Drawseg& drawseg, const Camera& camera) {
    const double zoom = camera.focal / game_focal_length;
    const double across = drawseg.right.x - drawseg.left.x, away = drawseg.right.y - drawseg.left.y;
    const double inverse_area = 1 / cross(drawseg.right, drawseg.left);
    const auto scale_at = [&](int column) {
        return std::clamp(camera.focal * (across - camera.ray_slope(column) * away) * inverse_area, zoom / 256,
                          zoom * 64);
    };
    const double first = scale_at(drawseg.columns.first), last = scale_at(drawseg.columns.end - 1);
    drawseg.scale = static_cast<float>(first);
    drawseg.scale_step = static_cast<float>((last - first) / std::max(drawseg.columns.size() - 1, 1));
}

// An edge of the opening can hide something if it drops away beyond, or if the plane beyond is seen from behind.
Silhouette silhouette_of(const RenderSeg& seg, const RenderLevel& render_level, double eye) {
    constexpr double always = Silhouette::never;
    if (!seg.far) return {always, -always};
    const RenderSector& near = render_level.sectors[seg.near];
    const RenderSector& far = render_level.sectors[*seg.far];
    Silhouette hides;
    if (near.floor > far.floor) {
        hides.feet_below = near.floor;
    } else if (far.floor > eye || seg.masked) {
        hides.feet_below = always;
    }
    if (near.ceiling < far.ceiling) {
        hides.head_above = near.ceiling;
    } else if (far.ceiling < eye || seg.masked) {
        hides.head_above = -always;
    }
    return hides;
}

// For each column: one for a masked texture, and one for each clip that sprites need and that is not simply shut.
int openings_of(const Drawseg& drawseg, const RenderLevel& render_level) {
    const RenderSeg& seg = *drawseg.seg;
    if (!seg.far) return 0;
    const RenderSector& near = render_level.sectors[seg.near];
    const RenderSector& far = render_level.sectors[*seg.far];
    const bool bottom = drawseg.silhouette.feet_below > -Silhouette::never && far.ceiling > near.floor;
    const bool top = drawseg.silhouette.head_above < Silhouette::never && far.floor < near.ceiling;
    return drawseg.columns.size() * (int{seg.masked} + int{bottom} + int{top});
}

// The values that are constant over a drawseg's columns.
struct ColumnClipper {
    float centre;
    float ceiling, floor, far_ceiling, far_floor;  // above the eye
    bool upper, lower;

    // A wall covers the rows from its top, rounded up, to its foot, rounded down.
    template <class Vector>
    [[nodiscard, gnu::always_inline]] Vector from(Vector height, Vector low, Vector high) const {
        return high - floored(max_of(high - max_of(centre - height, low), Vector{}));
    }
    template <class Vector>
    [[nodiscard, gnu::always_inline]] Vector after(Vector height, Vector low, Vector high) const {
        return floored(min_of(max_of(centre + 1 - height, low), high));
    }

    template <class Vector>
    [[nodiscard, gnu::always_inline]] RowsOf<Vector> divide(Vector scale, Vector top, Vector end) const {
        RowsOf<Vector> rows{.top = top, .wall = from(ceiling * scale, top, end), .end = end};
        rows.floor = after(floor * scale, rows.wall, end);
        rows.opening = upper ? after(far_ceiling * scale, rows.wall, rows.floor) : rows.wall;
        rows.lower = lower ? from(far_floor * scale, rows.opening, rows.floor) : rows.floor;
        return rows;
    }
};

ColumnClipper clipper_of(const Drawseg& drawseg, const RenderLevel& render_level, const Camera& camera) {
    const RenderSeg& seg = *drawseg.seg;
    const RenderSector& near = render_level.sectors[seg.near];
    const RenderSector& far = seg.far ? render_level.sectors[*seg.far] : near;
    const auto above_eye = [&](double height) { return static_cast<float>(camera.height_above_eye(height)); };
    // A solid wall is an upper part that reaches the floor.
    ColumnClipper clipper{.centre = static_cast<float>(camera.centre_y),
                          .ceiling = above_eye(seg.ceiling),
                          .floor = above_eye(near.floor),
                          .far_ceiling = above_eye(seg.solid ? near.floor : far.ceiling),
                          .far_floor = above_eye(far.floor),
                          .upper = seg.upper || seg.solid,
                          .lower = seg.lower};
    if (seg.is_horizon) [[unlikely]] {
        // The planes meet between two rows, which leaves none to a wall.
        clipper.centre -= 0.5F;
        clipper.floor = clipper.ceiling = std::max(clipper.floor, std::min(clipper.ceiling, 0.0F));
    }
    return clipper;
}

template <class Vector>
[[gnu::always_inline]] inline std::uint32_t sum_of_lanes(Vector values) {
    if constexpr (sizeof(Vector) > sizeof(Ints)) {
        return sum_of_lanes(__builtin_shufflevector(values, values, 0, 1, 2, 3) +
                            __builtin_shufflevector(values, values, 4, 5, 6, 7));
    } else {
        values += __builtin_shufflevector(values, values, 2, 3, 0, 1);
        return static_cast<std::uint32_t>((values + __builtin_shufflevector(values, values, 1, 0, 3, 2))[0]);
    }
}

}  // namespace

BspTraversal::BspTraversal(const RenderLevel& render_level, Keep keep)
    : render_level_(&render_level),
      keep_(keep),
      sector_valid_counts_(render_level.sectors.size()),
      far_valid_counts_(render_level.sectors.size()) {
    set_state(render_level);
}

void BspTraversal::set_state(const RenderLevel& render_level) {
    render_level_ = &render_level;
    first_visplanes_.rows.resize(std::max(first_visplanes_.size(), render_level.visplane_keys.size()));
}

const FrameLayout& BspTraversal::run(const View& view, ScreenSize size) {
    const Camera& last = layout_.camera;
    const bool has_segs = valid_count_ != 0 && last.eye() == Vec2{view.x, view.y} &&
                          last.view.degrees == view.degrees && last.view.fov == view.fov && last.size == size &&
                          visible_.holds_for(*render_level_);
    start(view, size);
#ifdef __x86_64__
    // The rows that are kept are of four columns.
    if (keep_ != Keep::everything && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        traverse_with_avx2(has_segs);
        return layout_;
    }
#endif
    traverse<Floats>(has_segs);
    return layout_;
}

void BspTraversal::start(const View& view, ScreenSize size) {
    for (const VisplaneKeyId key : layout_.visplanes) first_visplanes_[key] = {};
    layout_.camera.set_view(view, size);
    layout_.counts = {};
    layout_.visplanes.rows.clear();
    layout_.drawsegs.clear();
    layout_.rows.clear();
    layout_.sprites.clear();
    ++valid_count_;
    if (keep_ == Keep::wall_counts) return;

    words_ = word_of(size.width - 1) + 1;
    open_top_.assign(words_ * columns_in_word, 0);
    open_end_.assign(words_ * columns_in_word, static_cast<float>(size.height));
    has_open_rows_.assign(words_, ~ColumnBits{0});
    used_.assign(words_, 0);
    layout_.counts.unclaimed = static_cast<std::uint32_t>(size.width * size.height);
}

template <class Vector>
void BspTraversal::traverse(bool has_segs) {
    if (!has_segs) visible_.find(*render_level_, layout_.camera);
    layout_.counts.solid_segs = static_cast<std::uint32_t>(visible_.solid_segs());
    std::uint32_t next = 0;
    for (const VisibleSegs::Visit& visit : visible_.visits()) {
        enter(visit.subsector);
        for (; next < visit.end_run; ++next) {
            const VisibleSegs::SegRun& run = visible_.runs()[next];
            add_drawseg<Vector>(
                {.seg = &render_level_->segs[run.seg], .subsector = visit.subsector, .columns = run.columns});
        }
    }
}

#ifdef __x86_64__
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] void BspTraversal::traverse_with_avx2(bool has_segs) {
    traverse<WideFloats>(has_segs);
}
#endif

void BspTraversal::enter(SubsectorId id) {
    const SectorId sector_id = *render_level_->subsectors[id].sector;
    const RenderSector& sector = render_level_->sectors[sector_id];
    if (keep_ != Keep::wall_counts) {
        const double eye = layout_.camera.view.z;
        floor_ = ceiling_ = {};
        if (sector.floor < eye) floor_ = find_visplane(sector.floor_key);
        if (sector.ceiling > eye || sector.has_sky) ceiling_ = find_visplane(sector.ceiling_key);
    }
    if (std::exchange(sector_valid_counts_[number(sector_id)], valid_count_) != valid_count_) {
        for (std::uint32_t actor = sector.first_actor; actor < sector.end_actor; ++actor)
            add_sprite(render_level_->actors[actor]);
    }
}

void BspTraversal::add_sprite(const RenderLevel::Actor& actor) {
    constexpr double min_depth = 4, max_slope = 4;
    const Camera& camera = layout_.camera;
    const Vec2 at = camera.to_view_space(actor.at);
    if (at.y < min_depth || std::abs(at.x) > max_slope * camera.edge_slope * at.y) return;

    const Vec2 offset = actor.at - camera.eye();
    const std::size_t rotation_index = octant(dot(offset, actor.first_rotation), cross(actor.first_rotation, offset));
    const RenderLevel::SpriteRotation& rotation = render_level_->sprite_frames[actor.frame].rotations[rotation_index];
    const double scale = camera.focal / at.y;
    const double left = camera.centre_x + (at.x - rotation.left) * scale, right = left + rotation.width * scale;
    if (left >= camera.size.width + 1 || right < 1) return;

    ++layout_.counts.sprites;
    if (keep_ == Keep::everything) {
        layout_.sprites.push_back({&actor, &rotation, at, scale, {floor_of(left), floor_of(right)}});
    }
}

template <class Vector>
void BspTraversal::add_drawseg(Drawseg drawseg) {
    const RenderSeg& seg = *drawseg.seg;
    if (seg.far) far_valid_counts_[number(*seg.far)] = valid_count_;
    if (seg.is_skipped) return;
    const std::uint32_t visplanes_before = layout_.visplanes.size();
    if (keep_ != Keep::wall_counts) add_to_planes<Vector>(drawseg);
    drawseg.silhouette = silhouette_of(seg, *render_level_, layout_.camera.view.z);

    // The engine drops a drawseg that it has no room for, before that can take anything from the other tables.
    if (++layout_.counts.drawsegs <= frame_limits(render_level_->level->game).drawsegs) {
        layout_.counts.visplanes += layout_.visplanes.size() - visplanes_before;
        layout_.counts.openings += static_cast<std::uint32_t>(openings_of(drawseg, *render_level_));
    }
    if (std::is_same_v<Vector, Floats> && keep_ == Keep::everything) layout_.drawsegs.push_back(drawseg);
}

template <class Vector>
void BspTraversal::add_to_planes(Drawseg& drawseg) {
    const RenderSeg& seg = *drawseg.seg;
    if (ceiling_ && seg.marks_ceiling) drawseg.ceiling = ceiling_ = check_visplane(*ceiling_, drawseg.columns);
    if (floor_ && seg.marks_floor) drawseg.floor = floor_ = check_visplane(*floor_, drawseg.columns);
    if (keep_ != Keep::everything && !any_set(has_open_rows_.data(), drawseg.columns)) return;
    drawseg.left = layout_.camera.to_view_space(seg.from);
    drawseg.right = layout_.camera.to_view_space(seg.to);
    drawseg.first_rows = layout_.rows.size();
    set_scales(drawseg, layout_.camera);
    clip<Vector>(drawseg);
}

// Assigns the open rows to the planes and wall parts, and narrows the clip range to what is left.
template <class Vector>
void BspTraversal::clip(const Drawseg& drawseg) {
    using Mask = decltype(Vector{} < 0);
    constexpr int width = sizeof(Vector) / sizeof(float);
    const ColumnClipper clipper = clipper_of(drawseg, *render_level_, layout_.camera);
    const Mask marks_ceiling = Mask{} - (drawseg.ceiling ? 1 : 0), marks_floor = Mask{} - (drawseg.floor ? 1 : 0);
    const Mask moves_top = marks_ceiling | -int{clipper.upper}, moves_end = marks_floor | -int{clipper.lower};
    ColumnBits* const ceiling_used = used_columns(drawseg.ceiling);
    ColumnBits* const floor_used = used_columns(drawseg.floor);
    float* const tops = open_top_.data();
    float* const ends = open_end_.data();
    const Run run = drawseg.columns;
    const float scale = drawseg.scale, step = drawseg.scale_step, count = static_cast<float>(run.size());

    Mask lane{}, claimed{};
    for (int index = 0; index < width; ++index) lane[index] = index;
    const Mask bit = 1 << lane;
    Vector along = __builtin_convertvector(lane - (run.first & (width - 1)), Vector);
    for (int column = run.first & -width; column < run.end; column += width, along += width) {
        Vector top, end;
        std::memcpy(&top, tops + column, sizeof top);
        std::memcpy(&end, ends + column, sizeof end);
        const Mask inside = (along >= 0) & (along < count);
        RowsOf<Vector> rows = clipper.divide(scale + step * along, top, end);
        const Vector from = marks_ceiling < 0 ? top : rows.wall, to = marks_floor < 0 ? end : rows.floor;
        claimed += inside & __builtin_convertvector((rows.opening - from) + (to - rows.lower), Mask);
        const Mask has_planes = inside & ((bit & (rows.wall > top)) | (bit << 8 & (end > rows.floor)));
        top = rows.opening = (inside & moves_top) < 0 ? rows.opening : top;
        end = rows.lower = (inside & moves_end) < 0 ? rows.lower : end;
        std::memcpy(tops + column, &top, sizeof top);
        std::memcpy(ends + column, &end, sizeof end);

        // A byte each for the columns that have some ceiling, some floor, and no rows left.
        const ColumnBits bytes = sum_of_lanes(has_planes | (bit << 16 & (top >= end)));
        const int shift = column & (columns_in_word - 1);
        ceiling_used[word_of(column)] |= (bytes & 0xFF) << shift;
        floor_used[word_of(column)] |= (bytes >> 8 & 0xFF) << shift;
        has_open_rows_[word_of(column)] &= ~(bytes >> 16 << shift);
        if constexpr (width == lanes) {
            if (keep_ == Keep::everything) layout_.rows.push_back(rows);
        }
    }
    layout_.counts.unclaimed -= sum_of_lanes(claimed);
}

VisplaneId BspTraversal::add_visplane(VisplaneKeyId key) {
    used_.resize(used_.size() + words_);
    return layout_.visplanes.add(key);
}

VisplaneId BspTraversal::find_visplane(VisplaneKeyId key) {
    OptionalId<VisplaneId>& first = first_visplanes_[key];
    if (!first) {
        first = add_visplane(key);
        ++layout_.counts.visplanes;
    }
    return *first;
}

// A visplane has one top and bottom to a column. The engine does not look for another that would fit.
VisplaneId BspTraversal::check_visplane(VisplaneId current, Run columns) {
    return any_set(used_columns(current), columns) ? add_visplane(layout_.visplanes[current]) : current;
}

ColumnBits* BspTraversal::used_columns(OptionalId<VisplaneId> visplane) {
    return &used_[visplane ? (number(*visplane) + 1) * words_ : 0];
}

}  // namespace cleave::detail::inline render
