#include "mesh/faces/wall_quads.hpp"

#include <cmath>

namespace cleave::detail::inline mesh {
namespace {

FixedPoint along(std::array<FixedPoint, 2> ends, double fraction) {
    return {to_fixed(std::lerp(to_units(ends[0].x), to_units(ends[1].x), fraction)),
            to_fixed(std::lerp(to_units(ends[0].y), to_units(ends[1].y), fraction))};
}

// A panel's texture at one place of the plan. The sky is spread over the world, not along the wall.
class Upright {
public:
    Upright(const Panel& panel, FixedPoint at)
        : panel_(&panel),
          at_(at),
          column_((units_between(widen(panel.start), widen(at)) + panel.shift) * panel.scale_x) {}

    [[nodiscard]] Corner corner(double height) const {
        if (panel_->face.material.is_sky) return Corner::of_flat(at_, height);
        return {at_, height, column_, (panel_->top - height) * panel_->scale_y};
    }

private:
    const Panel* panel_;
    FixedPoint at_;
    double column_;
};

Face lit_face(const Panel& panel, const ResolvedSector& room, FixedPoint at, double height) {
    Face face = panel.face;
    face.light = panel.light_offset.on(room.light_at(at, height, room.light));
    if (!panel.light_offset.is_absolute) face.light_sector = room.light_sector_at(at, height, room.light_sector);
    return face;
}

// The rails at which the light changes, rising.
template <class RailOf>
std::vector<Rail> shade_rails(const ResolvedSector& room, RailOf rail_of) {
    std::vector<Rail> rails;
    for (const ResolvedFloor3D& slab : room.floors_3d) {
        if (slab.rule.shade != Floor3D::Shade::none) rails.push_back(rail_of(slab.top.plane));
        if (slab.rule.shade == Floor3D::Shade::inside) rails.push_back(rail_of(slab.bottom.plane));
    }
    std::ranges::sort(rails, {}, [](Rail rail) { return rail.left + rail.right; });
    return rails;
}

// Climbs the two upright edges, always on the one whose next cut is lower.
void add_strip(const MeshStage& stage, const Panel& panel, std::array<PointId, 2> posts, Rail bottom, Rail top) {
    std::span<const double> left = stage.posts.cuts(posts[0], bottom.left, std::max(bottom.left, top.left));
    std::span<const double> right = stage.posts.cuts(posts[1], bottom.right, std::max(bottom.right, top.right));
    const Upright left_edge(panel, stage.posts.position(posts[0]));
    const Upright right_edge(panel, stage.posts.position(posts[1]));
    std::uint32_t on_left = stage.surfaces.vertex(left_edge.corner(left[0]));
    std::uint32_t on_right = stage.surfaces.vertex(right_edge.corner(right[0]));
    while (left.size() > 1 || right.size() > 1) {
        const bool climb_left = right.size() == 1 || (left.size() > 1 && left[1] < right[1]);
        std::span<const double>& climbed = climb_left ? left : right;
        climbed = climbed.subspan(1);
        const std::uint32_t reached = stage.surfaces.vertex((climb_left ? left_edge : right_edge).corner(climbed[0]));
        stage.surfaces.triangle({on_left, on_right, reached});
        (climb_left ? on_left : on_right) = reached;
    }
}

struct Spot {
    double along, height;  // from 0 at the left end to 1 at the right
};
using Outline = std::vector<Spot>;

// Keeps what is above the rail if `sign` is 1, and what is below if it is -1.
Outline clipped(const Outline& outline, Rail rail, double sign) {
    constexpr double touching = 1. / 256;
    const auto clearance = [&](Spot spot) {
        return sign * (spot.height - std::lerp(rail.left, rail.right, spot.along));
    };
    Outline kept;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Spot from = outline[at];
        const Spot to = outline[(at + 1) % outline.size()];
        const double before = clearance(from);
        const double after = clearance(to);
        if (before >= -touching) kept.push_back(from);
        if (std::min(before, after) >= -touching || std::max(before, after) <= touching) continue;
        const double where = std::lerp(from.along, to.along, before / (before - after));
        kept.push_back({where, std::lerp(rail.left, rail.right, where)});
    }
    return kept;
}

void add_outline(const MeshStage& stage, const Panel& panel, const ResolvedSector& room, std::array<FixedPoint, 2> ends,
                 const Outline& outline) {
    if (outline.size() < 3) return;
    Spot centre{0, 0};
    const auto count = static_cast<double>(outline.size());
    for (const Spot spot : outline) centre = {centre.along + spot.along / count, centre.height + spot.height / count};
    if (!stage.surfaces.begin(lit_face(panel, room, along(ends, centre.along), centre.height))) return;
    const auto vertex = [&](Spot spot) {
        return stage.surfaces.vertex(Upright(panel, along(ends, spot.along)).corner(spot.height));
    };
    for (std::size_t at = 2; at < outline.size(); ++at) {
        stage.surfaces.triangle({vertex(outline[0]), vertex(outline[at - 1]), vertex(outline[at])});
    }
}

}  // namespace

void add_joined_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                      std::array<PointId, 2> posts, Rail bottom, Rail top) {
    const auto add_band = [&](Rail from, Rail to) {
        if (!has_room(from, to)) return;
        const FixedPoint middle = room.floors_3d.empty()
                                      ? FixedPoint{}
                                      : along({stage.posts.position(posts[0]), stage.posts.position(posts[1])}, 0.5);
        const double height = (from.left + from.right + to.left + to.right) / 4;
        if (stage.surfaces.begin(lit_face(panel, room, middle, height))) add_strip(stage, panel, posts, from, to);
    };
    const auto rail_of = [&](const Plane& plane) {
        return Rail{stage.posts.height(posts[0], plane), stage.posts.height(posts[1], plane)};
    };
    for (const Rail rail : shade_rails(room, rail_of)) {
        const Rail next = higher(bottom, lower(rail, top));
        add_band(bottom, next);
        bottom = next;
    }
    add_band(bottom, top);
}

void add_live_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                    std::array<FixedPoint, 2> ends, const MovingWall& bounds) {
    const double middle = (bounds.below.back().at[0] + bounds.above.back().at[0]) / 2;
    stage.surfaces.add_live_wall(lit_face(panel, room, along(ends, 0.5), middle),
                                 {Upright(panel, ends[0]).corner(panel.top), Upright(panel, ends[1]).corner(panel.top)},
                                 panel.scale_y, bounds);
}

void add_hanging_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                       std::array<FixedPoint, 2> ends, std::span<const Rail> bottoms, std::span<const Rail> tops) {
    const double low = std::min(bottoms[0].left, bottoms[0].right);
    const double high = std::max(tops[0].left, tops[0].right);
    if (high <= low) return;
    Outline rest = {{0, low}, {1, low}, {1, high}, {0, high}};
    for (const Rail rail : bottoms) rest = clipped(rest, rail, 1);
    for (const Rail rail : tops) rest = clipped(rest, rail, -1);
    const auto rail_of = [&](const Plane& plane) { return Rail{plane.at(ends[0]), plane.at(ends[1])}; };
    for (const Rail rail : shade_rails(room, rail_of)) {
        add_outline(stage, panel, room, ends, clipped(rest, rail, -1));
        rest = clipped(rest, rail, 1);
    }
    add_outline(stage, panel, room, ends, rest);
}

}  // namespace cleave::detail::inline mesh
