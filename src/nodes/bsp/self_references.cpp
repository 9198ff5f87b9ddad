#include "nodes/bsp/self_references.hpp"

#include <algorithm>

#include "analysis/regions/self_reference.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

bool names_another_sector(const LineSectors& sectors, const Regions& regions, LineId line) {
    const OptionalId<SectorId> named = sectors[line].front();
    return named && named == sectors[line].back() &&
           std::ranges::any_of(regions.of_line[line], [&](const LineSpan& stretch) {
               return std::ranges::any_of(both_facings, [&](Facing facing) {
                   return regions.regions[regions.beside(stretch, facing)].physical.value_or(*named) != *named;
               });
           });
}

bool is_axis_parallel(const Level& level, const Line& line) {
    const Vertex from = level.vertices[line.from];
    const Vertex to = level.vertices[line.to];
    return from.x == to.x || from.y == to.y;
}

// Just to the right of the seg's middle.
FixedPoint point_beside(const LeafSeg& seg) {
    constexpr double step = 1.0 / 64;
    const Vec2 from = to_units(seg.from);
    const Vec2 to = to_units(seg.to);
    const double scale = step / std::max(units_between(widen(seg.from), widen(seg.to)), step);
    const auto on_map = [](double value) { return std::clamp<double>(value, INT16_MIN, INT16_MAX); };
    return to_fixed(Vec2{on_map((from.x + to.x) / 2 + (to.y - from.y) * scale),
                         on_map((from.y + to.y) / 2 - (to.x - from.x) * scale)});
}

}  // namespace

SelfReferences::SelfReferences(const PartitionGeometry& geometry, LazyRegions& regions) : level_(&geometry.level()) {
    const Level& level = geometry.level();
    const std::vector<Bounds> likely = likely_self_references(level, geometry.sectors());
    if (likely.empty()) return;
    regions_ = &regions.within(likely);
    for (const LineId id : level.lines.ids()) {
        if (!names_another_sector(geometry.sectors(), *regions_, id)) continue;
        is_self_referencing_.resize(level.lines.size());
        is_self_referencing_[number(id)] = true;
    }
    if (is_self_referencing_.empty()) return;

    // At load, MBF and its descendants move the ends of a diagonal line's segs onto it, so an axis-parallel line is
    // safer.
    dummy_lines_.resize(level.sectors.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        for (const Facing facing : both_facings) {
            const OptionalId<SectorId> sector = geometry.sectors()[id][number(facing)];
            if (!sector || level.vertices[line.from] == level.vertices[line.to]) continue;
            auto& dummy_line = dummy_lines_[number(*sector)];
            if (!dummy_line || is_axis_parallel(level, line)) dummy_line = {id, facing};
        }
    }
}

bool SelfReferences::any_self_referencing(const BuildSegs& segs) const {
    return !is_self_referencing_.empty() && std::ranges::any_of(segs, [&](const BuildSeg& seg) {
        return seg.is_real() && is_self_referencing_[number(seg.divline)];
    });
}

OptionalId<SectorId> SelfReferences::of_subsector(std::span<const LeafSeg> segs) const {
    if (is_self_referencing_.empty()) return {};
    const auto seg = std::ranges::find_if(
        segs, [&](const LeafSeg& seg) { return seg.is_real && is_self_referencing_[number(seg.divline)]; });
    if (seg == segs.end()) return {};
    const std::span<const LineSpan> stretches = regions_->of_line[seg->line()];
    const RegionId region =
        stretches.size() == 1 ? regions_->beside(stretches.front(), seg->facing) : regions_->at(point_beside(*seg));
    const std::optional<SectorId> sector = regions_->regions[region].physical;
    return sector ? *sector : OptionalId<SectorId>{};
}

std::optional<LeafSeg> SelfReferences::dummy_seg(SectorId sector, const LeafSeg& next, bool is_gl) const {
    const auto& dummy_line = dummy_lines_[number(sector)];
    if (!dummy_line) return std::nullopt;
    const auto [id, facing] = *dummy_line;
    const Line& line = level_->lines[id];
    const FixedPoint at = is_gl ? next.from : level_->vertices[facing == Facing::front ? line.from : line.to];
    return LeafSeg{.from = at, .to = at, .divline = DivlineId{number(id)}, .facing = facing, .is_real = true};
}

}  // namespace cleave::detail::inline nodes::bsp
