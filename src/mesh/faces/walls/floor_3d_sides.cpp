// Each side is what is left of a 3D floor's height once those that overlap it and win are taken away.
#include "mesh/faces/walls/floor_3d_sides.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "analysis/sectors/floors_3d.hpp"

namespace cleave::detail::inline mesh {
namespace {

// Between two waters, or two glasses, only the height that they do not share has a side.
bool merges_with(const Floor3D& a, const Floor3D& b) {
    return a.is_see_through() && b.has_sides() && a.is_swimmable == b.is_swimmable &&
           a.is_translucent == b.is_translucent;
}

class Floor3DSideBuilder {
public:
    Floor3DSideBuilder(const SideView& view, WallEdge open_bottom, WallEdge open_top)
        : view_(view), context_(view.context), moving_(view.moving()), open_bottom_(open_bottom), open_top_(open_top) {}

    void add_far(const ResolvedFloor3D& floor_3d) {
        add(floor_3d, *view_.far, *view_.near, [&](const ResolvedFloor3D& near) {
            return merges_with(floor_3d.rule, near.rule) || context_.is_closed(near);
        });
    }

    // Seen from inside, it gives way to everything beyond the line.
    void add_near(const ResolvedFloor3D& floor_3d) {
        add(floor_3d, *view_.near, *view_.far, [](const ResolvedFloor3D& far) { return far.rule.has_sides(); });
    }

private:
    struct Cover {
        const ResolvedFloor3D* floor_3d = nullptr;
        double top = 0;
        bool splits = false;
    };

    // No two planes cross between the side's ends, so one height orders them.
    [[nodiscard]] double height_of(const SurfacePlane& surface) const {
        const WallEdge edge = view_.edge_of(surface.plane);
        return edge.left + edge.right;
    }

    template <class Hides>
    void add(const ResolvedFloor3D& floor_3d, const ResolvedSector& home, const ResolvedSector& across, Hides hides) {
        const double top = height_of(floor_3d.top), bottom = height_of(floor_3d.bottom);
        const auto overlaps = [&](const ResolvedFloor3D& other) {
            const double other_top = height_of(other.top), other_bottom = height_of(other.bottom);
            return other_top > bottom && other_bottom < top && other_bottom <= other_top;
        };
        covers_.clear();
        for (const ResolvedFloor3D& other : across.floors_3d) {
            if (other.rule.control_sector == floor_3d.rule.control_sector && hides(other)) return;
            if (overlaps(other) && hides(other)) covers_.push_back({&other, height_of(other.top)});
        }
        for (const ResolvedFloor3D& other : home.floors_3d) {
            if (yields_to(floor_3d, other) && overlaps(other))
                covers_.push_back({&other, height_of(other.top), is_split_by(floor_3d, other)});
        }
        std::ranges::stable_sort(covers_, std::greater(), &Cover::top);
        add_parts(floor_3d);
    }

    void add_parts(const ResolvedFloor3D& floor_3d) {
        Floor3DSide part{floor_3d};
        const auto keep_lower = [&](const ResolvedFloor3D*& lowest, const ResolvedFloor3D* other) {
            if (lowest == nullptr || height_of(other->bottom) < height_of(lowest->bottom)) lowest = other;
        };
        for (const Cover& cover : covers_) {
            part.below = cover.floor_3d;
            add_part(part);
            keep_lower(part.above, cover.floor_3d);
            if (cover.splits) keep_lower(part.hangs_from, cover.floor_3d);
        }
        part.below = nullptr;
        add_part(part);
    }

    // Whichever texture it shows, the offsets are those of the line's middle, and the light is its upper part's.
    [[nodiscard]] WallTransform transform_of(const Floor3D& rule) const {
        const WallTransform upper = view_.transform(WallPart::upper);
        WallTransform transform = view_.transform(WallPart::solid);
        WallTransform scaled = rule.sides == Floor3D::Sides::lower ? view_.transform(WallPart::lower) : upper;
        if (rule.sides == Floor3D::Sides::own) {
            const Level& level = context_.level;
            scaled = wall_transform(level, context_.resolved.rules, rule.control_line,
                                    level.lines[rule.control_line].front, WallPart::solid);
            transform.offset_x += scaled.offset_x;
            transform.offset_y += scaled.offset_y;
        }
        transform.scale_x = scaled.scale_x;
        transform.scale_y = scaled.scale_y;
        transform.skew = WallSkew::none;
        transform.light_offset = upper.light_offset;
        return transform;
    }

    void add_part(const Floor3DSide& part) {
        const Floor3D& rule = part.floor_3d.rule;
        WallEdge bottom = higher(open_bottom_, view_.edge_of(part.floor_3d.bottom.plane));
        WallEdge top = lower(open_top_, view_.edge_of(part.floor_3d.top.plane));
        if (part.below != nullptr) bottom = higher(bottom, view_.edge_of(part.below->top.plane));
        if (part.above != nullptr) top = lower(top, view_.edge_of(part.above->bottom.plane));
        if (!moving_ && !has_height(bottom, top)) return;
        const Side& border = view_.wall().side;
        const TextureId texture = std::array{rule.side.middle, border.upper, border.lower}[number(rule.sides)];
        const std::optional<MaterialRef> material = context_.materials.wall_with_holes(texture);
        if (!material) return;

        const WallTransform transform = transform_of(rule);
        WallQuad quad =
            view_.make_quad(FaceKind::floor_3d_side, context_.materials.translucent(*material, rule.opacity), transform,
                            wall_mapping(transform, material->size()),
                            part.hangs_from != nullptr ? part.hangs_from->pegs.bottom : part.floor_3d.pegs.top);
        quad.face.other = rule.control_sector;
        quad.face.is_passable = !rule.is_solid;
        if (moving_ && moving_->add_floor_3d_side(quad, part)) return;
        add_welded_quad(context_, quad, *view_.near, view_.points, bottom, top);
    }

    const SideView& view_;
    const MeshContext& context_;
    std::optional<MovingSide> moving_;
    WallEdge open_bottom_, open_top_;
    std::vector<Cover> covers_;  // of the 3D floor in hand, highest first
};

}  // namespace

void add_floor_3d_sides(const SideView& view, WallEdge open_bottom, WallEdge open_top) {
    if (view.near == view.far || (view.near->floors_3d.empty() && view.far->floors_3d.empty())) return;
    Floor3DSideBuilder builder(view, open_bottom, open_top);
    for (const ResolvedFloor3D& floor_3d : view.far->floors_3d) {
        if (floor_3d.rule.has_sides()) builder.add_far(floor_3d);
    }
    for (const ResolvedFloor3D& floor_3d : view.near->floors_3d) {
        if (floor_3d.rule.has_sides() && floor_3d.rule.is_seen_from_inside) builder.add_near(floor_3d);
    }
}

}  // namespace cleave::detail::inline mesh
