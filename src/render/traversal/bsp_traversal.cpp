// Front-to-back BSP traversal (Gordon and Chen, 1991; the tree is that of Fuchs, Kedem and Naylor, 1980), with the Doom
// engine's occlusion by screen columns.
#include "render/traversal/bsp_traversal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "nodes/locate.hpp"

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
    Ints marks_ceiling, marks_floor;

    [[nodiscard]] Rows divide(Floats scale, Floats top, Floats end) const {
        // A wall covers the rows from its top, rounded up, to its foot, rounded down.
        const auto from = [&](float height, Floats low, Floats high) {
            return high - floored(max_of(high - max_of(centre - height * scale, low), Floats{}));
        };
        const auto after = [&](float height, Floats low, Floats high) {
            return floored(min_of(max_of(centre + 1 - height * scale, low), high));
        };
        Rows rows{.top = top, .wall = from(ceiling, top, end), .end = end};
        rows.floor = after(floor, rows.wall, end);
        rows.opening = upper ? after(far_ceiling, rows.wall, rows.floor) : rows.wall;
        rows.lower = lower ? from(far_floor, rows.opening, rows.floor) : rows.floor;
        return rows;
    }
};

Ints all_lanes(bool truth) {
    return Ints{} - int{truth};
}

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
                          .lower = seg.lower,
                          .marks_ceiling = all_lanes(static_cast<bool>(drawseg.ceiling)),
                          .marks_floor = all_lanes(static_cast<bool>(drawseg.floor))};
    if (seg.is_horizon) [[unlikely]] {
        // The planes meet between two rows, which leaves none to a wall.
        clipper.centre -= 0.5F;
        clipper.floor = clipper.ceiling = std::max(clipper.floor, std::min(clipper.ceiling, 0.0F));
    }
    return clipper;
}

ColumnBits joined_bits(Ints bits) {
    return static_cast<ColumnBits>(bits[0] | bits[1] | bits[2] | bits[3]);
}

}  // namespace

BspTraversal::BspTraversal(const RenderLevel& render_level, Keep keep)
    : render_level_(&render_level),
      keep_(keep),
      sector_valid_counts_(render_level.sectors.size()),
      far_valid_counts_(render_level.sectors.size()) {
    first_visplanes_.rows.resize(render_level.visplane_keys.size());
}

const FrameLayout& BspTraversal::run(const View& view, ScreenSize size) {
    start(view, size);
    if (!render_level_->subsectors.empty()) visit(descend(render_level_->tree->root()));
    while (!pending_.empty()) {
        const PendingChild next = pending_.back();
        pending_.pop_back();
        if (is_box_visible(*next.box)) visit(descend(next.child));
    }
    layout_.counts.solid_segs = static_cast<std::uint32_t>(closed_.max_runs());
    layout_.counts.unclaimed = static_cast<std::uint32_t>(std::int64_t{size.width} * size.height - claimed_);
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

    eye_ = {to_fixed(std::clamp(view.x, -32768.0, 32767.0)), to_fixed(std::clamp(view.y, -32768.0, 32767.0))};
    closed_.open_all(size.width);
    const auto quads = static_cast<std::size_t>((size.width + lanes - 1) / lanes);
    open_top_.assign(quads, Floats{});
    open_end_.assign(quads, Floats{} + static_cast<float>(size.height));
    words_ = word_of(size.width - 1) + 1;
    used_.assign(words_, 0);
    claimed_ = 0;
    ++valid_count_;
}

// The engine enters a near child without looking at its box, and the visplanes that this wastes count.
SubsectorId BspTraversal::descend(Child child) {
    while (!child.is_subsector()) {
        const Node& node = render_level_->tree->nodes[child.node()];
        const std::size_t near = point_on_side(node.partition, eye_);
        pending_.push_back({&node.boxes[1 - near], node.children[1 - near]});
        child = node.children[near];
    }
    return child.subsector();
}

bool BspTraversal::is_box_visible(const Box& box) const {
    const Camera& camera = layout_.camera;
    const bool west = camera.view.x <= box.left, east = !west && camera.view.x >= box.right;
    const bool north = camera.view.y >= box.top, south = !north && camera.view.y <= box.bottom;
    if (!west && !east && !north && !south) return true;

    // The two corners that bound the box, as it is seen from there.
    const auto corner = [&](bool is_right, bool is_top) {
        return camera.to_view_space({1.0 * (is_right ? box.right : box.left), 1.0 * (is_top ? box.top : box.bottom)});
    };
    const Vec2 left = corner(north || (east && !south), west || (north && !east));
    const Vec2 right = corner(south || (east && !north), east || (north && !west));
    const double width = cross(right, left);
    if (width <= 0) return dot(left, right) <= 0;
    return closed_.any_open(camera.columns(left, right));
}

void BspTraversal::visit(SubsectorId id) {
    const RenderSubsector& subsector = render_level_->subsectors[id];
    if (!subsector.sector) return;
    const RenderSector& sector = render_level_->sectors[*subsector.sector];
    const double eye = layout_.camera.view.z;
    subsector_ = id;
    floor_ = ceiling_ = {};
    if (sector.floor < eye) floor_ = find_visplane(sector.floor_key);
    if (sector.ceiling > eye || sector.has_sky) ceiling_ = find_visplane(sector.ceiling_key);

    if (std::exchange(sector_valid_counts_[number(*subsector.sector)], valid_count_) != valid_count_) {
        for (std::uint32_t actor = sector.first_actor; actor < sector.end_actor; ++actor)
            add_sprite(render_level_->actors[actor]);
    }
    for (std::uint32_t seg = subsector.first_seg; seg < subsector.end_seg; ++seg) add_seg(render_level_->segs[seg]);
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

void BspTraversal::add_seg(const RenderSeg& seg) {
    const Camera& camera = layout_.camera;
    // Before the view is turned, so that a seg which points at the eye is found exactly.
    const Vec2 from = seg.from - camera.eye(), to = seg.to - camera.eye();
    if (to.x * from.y <= from.x * to.y) return;
    const Vec2 left = camera.to_view_space(seg.from), right = camera.to_view_space(seg.to);
    if (cross(right, left) <= 0) return;

    const Run range = camera.columns(left, right);
    for (Run run = closed_.first_open(range); !run.empty(); run = closed_.first_open({run.end, range.end})) {
        Drawseg drawseg{.seg = &seg, .subsector = subsector_, .columns = run, .left = left, .right = right};
        add_drawseg(drawseg);
        if (seg.is_occluder) closed_.close(run);
    }
}

void BspTraversal::add_drawseg(Drawseg& drawseg) {
    const RenderSeg& seg = *drawseg.seg;
    const std::uint32_t visplanes_before = layout_.visplanes.size();
    if (seg.far) far_valid_counts_[number(*seg.far)] = valid_count_;
    set_scales(drawseg, layout_.camera);
    if (ceiling_ && seg.marks_ceiling) drawseg.ceiling = ceiling_ = check_visplane(*ceiling_, drawseg.columns);
    if (floor_ && seg.marks_floor) drawseg.floor = floor_ = check_visplane(*floor_, drawseg.columns);
    drawseg.silhouette = silhouette_of(seg, *render_level_, layout_.camera.view.z);
    drawseg.first_rows = layout_.rows.size();
    clip(drawseg);

    // The engine drops a drawseg that it has no room for, before that can take anything from the other tables.
    if (++layout_.counts.drawsegs <= frame_limits(render_level_->level->game).drawsegs) {
        layout_.counts.visplanes += layout_.visplanes.size() - visplanes_before;
        layout_.counts.openings += static_cast<std::uint32_t>(openings_of(drawseg, *render_level_));
    }
    if (keep_ == Keep::everything) layout_.drawsegs.push_back(drawseg);
}

// Assigns the open rows to the planes and wall parts, and narrows the clip range to what is left.
void BspTraversal::clip(const Drawseg& drawseg) {
    const ColumnClipper clipper = clipper_of(drawseg, *render_level_, layout_.camera);
    const Ints moves_top = clipper.marks_ceiling | all_lanes(clipper.upper);
    const Ints moves_end = clipper.marks_floor | all_lanes(clipper.lower);
    ColumnBits* const ceiling_used = used_columns(drawseg.ceiling);
    ColumnBits* const floor_used = used_columns(drawseg.floor);
    const Run run = drawseg.columns;
    const float scale = drawseg.scale, step = drawseg.scale_step, count = static_cast<float>(run.size());

    Floats along = Floats{0, 1, 2, 3} - static_cast<float>(run.first % lanes);
    for (int column = run.first - run.first % lanes; column < run.end;) {
        const std::size_t word = word_of(column);
        const int word_end = std::min(run.end, (column | (columns_in_word - 1)) + 1);
        Ints bit = Ints{1, 2, 4, 8} << column % columns_in_word, ceiling_bits{}, floor_bits{};
        Floats claimed{};
        for (; column < word_end; column += lanes, along += lanes, bit <<= lanes) {
            Floats& top = open_top_[static_cast<std::size_t>(column) / lanes];
            Floats& end = open_end_[static_cast<std::size_t>(column) / lanes];
            const Ints inside = (along >= 0) & (along < count);
            Rows rows = clipper.divide(scale + step * along, top, end);
            const Floats from = clipper.marks_ceiling != 0 ? top : rows.wall;
            const Floats to = clipper.marks_floor != 0 ? end : rows.floor;
            claimed += inside != 0 ? (rows.opening - from) + (to - rows.lower) : Floats{};
            ceiling_bits |= bit & inside & (rows.wall > top);
            floor_bits |= bit & inside & (end > rows.floor);
            top = rows.opening = (inside & moves_top) != 0 ? rows.opening : top;
            end = rows.lower = (inside & moves_end) != 0 ? rows.lower : end;
            if (keep_ == Keep::everything) [[unlikely]]
                layout_.rows.push_back(Rows(rows));
        }
        ceiling_used[word] |= joined_bits(ceiling_bits);
        floor_used[word] |= joined_bits(floor_bits);
        claimed_ += static_cast<std::int64_t>(claimed[0] + claimed[1] + claimed[2] + claimed[3]);
    }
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
