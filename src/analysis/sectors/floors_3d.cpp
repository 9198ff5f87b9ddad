#include "analysis/sectors/floors_3d.hpp"

#include <algorithm>
#include <functional>

namespace cleave::detail::inline analysis {
namespace {

// A 3D floor, or a part of water or glass between the opaque ones in it.
struct LitSpan {
    const ResolvedFloor3D* floor_3d = nullptr;
    Plane top, bottom;
};

void add_lit_spans(const ResolvedFloor3D& floor_3d, const std::vector<ResolvedFloor3D>& all, Vec2 at,
                   std::vector<LitSpan>& spans) {
    Plane top = floor_3d.top.plane;
    const Plane& bottom = floor_3d.bottom.plane;
    for (const ResolvedFloor3D& other : all) {
        if (!is_split_by(floor_3d, other)) continue;
        if (other.bottom.plane.at(at) >= top.at(at) || other.top.plane.at(at) <= bottom.at(at)) continue;
        if (other.top.plane.at(at) < top.at(at)) spans.push_back({&floor_3d, top, other.top.plane});
        top = other.bottom.plane;
        if (top.at(at) <= bottom.at(at)) return;
    }
    spans.push_back({&floor_3d, top, bottom});
}

}  // namespace

bool yields_to(const ResolvedFloor3D& floor_3d, const ResolvedFloor3D& other) {
    if (!other.rule.has_sides()) return false;
    return floor_3d.rule.is_see_through() == other.rule.is_see_through() ? &other < &floor_3d
                                                                         : is_split_by(floor_3d, other);
}

bool Floor3DFace::exists() const {
    const Floor3D& rule = floor_3d.rule;
    if (rule.opacity == 0) return false;
    if (rule.is_floor_only) return is_top && faces_up;
    return is_top == faces_up || (rule.is_seen_from_inside && !rule.is_thin);
}

// The engine draws the faces that look up from the last 3D floor to the first, and those that look down from the first
// to the last. It leaves out any that is not beyond those before it.
bool Floor3DFace::gives_way_to(const ResolvedFloor3D& other, Vec2 at) const {
    if (&other == &floor_3d || !other.rule.has_sides() || is_split_by(other, floor_3d)) return false;
    const double height = surface().plane.at(at);
    const double top = other.top.plane.at(at), bottom = other.bottom.plane.at(at);
    if (is_split_by(floor_3d, other)) return height >= bottom && height <= top;
    return faces_up ? &other > &floor_3d && height < top : &other < &floor_3d && height > bottom;
}

bool Floor3DFace::is_overlaid_by(const ResolvedFloor3D& other) const {
    const auto is_coplanar = [&](bool of_top) {
        const Floor3DFace rival{other, of_top, faces_up};
        return rival.exists() && rival.surface().plane == surface().plane;
    };
    if (&other == &floor_3d || (!is_coplanar(true) && !is_coplanar(false))) return false;
    if (floor_3d.rule.is_see_through() != other.rule.is_see_through()) return is_split_by(floor_3d, other);
    if (floor_3d.rule.opacity != other.rule.opacity) return other.rule.opacity > floor_3d.rule.opacity;
    return faces_up == (&other > &floor_3d);
}

std::vector<LightBand> light_bands_of(const std::vector<ResolvedFloor3D>& floors_3d, const Planes& sector,
                                      Vec2 centre) {
    std::vector<LitSpan> spans;
    for (const ResolvedFloor3D& floor_3d : floors_3d) {
        if (floor_3d.rule.shade != Floor3D::Shade::none) add_lit_spans(floor_3d, floors_3d, centre, spans);
    }
    std::ranges::stable_sort(spans, std::greater(), [&](const LitSpan& span) { return span.top.at(centre); });

    const double floor = sector.floor.at(centre), ceiling = sector.ceiling.at(centre);
    std::vector<LightBand> bands;
    LightBand resumed;  // what goes on below a light that stays inside its 3D floor
    for (const auto& [floor_3d, top, bottom] : spans) {
        if (std::min(top.at(centre), bottom.at(centre)) >= ceiling) continue;
        const Floor3D& rule = floor_3d->rule;
        bands.push_back({top, rule.control_sector, floor_3d->light});
        if (rule.resets_light) {
            resumed = {};
        } else if (rule.shade == Floor3D::Shade::below) {
            resumed = bands.back();
        }
        if (rule.shade == Floor3D::Shade::inside && bottom.at(centre) > floor)
            bands.push_back({bottom, resumed.caster, resumed.light});
    }
    return bands;
}

}  // namespace cleave::detail::inline analysis
