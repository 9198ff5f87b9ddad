// An engine gives a subsector the sector of its first seg. The lines of a self-referencing loop name its sector on
// their outer sides too, so a subsector outside the loop must not start with one: a player there would fall through a
// bridge or meet an invisible wall.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

class SelfReferences {
public:
    SelfReferences(const PartitionGeometry& geometry, LazyRegions& regions);

    // Whether the line has one sector on both sides, and another sector really lies beside it.
    [[nodiscard]] bool is_self_referencing(LineId line) const {
        return !is_self_referencing_.empty() && is_self_referencing_[number(line)];
    }
    [[nodiscard]] bool any_self_referencing(const BuildSegs& segs) const;
    // The sector that a subsector really lies in, if one of its segs belongs to such a line.
    [[nodiscard]] OptionalId<SectorId> of_subsector(std::span<const LeafSeg> segs) const;
    // A zero-length seg of the sector, to start a subsector that has no other. No engine draws it.
    [[nodiscard]] std::optional<LeafSeg> dummy_seg(SectorId sector, const LeafSeg& next, bool is_gl) const;

private:
    const Level* level_;
    const Regions* regions_ = nullptr;
    std::vector<bool> is_self_referencing_;                              // for each line; empty if none does
    std::vector<std::optional<std::pair<LineId, Facing>>> dummy_lines_;  // for each sector
};

}  // namespace cleave::detail::inline nodes::bsp
