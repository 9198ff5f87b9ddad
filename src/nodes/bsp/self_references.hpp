// An engine gives a leaf the sector of its first seg. The lines of a self-referencing loop name its sector on their
// outer sides too, so a leaf outside the loop must not start with one: a player there would fall through a bridge or
// meet an invisible wall.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

class TrueSectors {
public:
    TrueSectors(const Plan& plan, LazyRegions& regions);

    // Whether the line names its sector where another one is.
    [[nodiscard]] bool misleads(LineId line) const { return !misleads_.empty() && misleads_[number(line)]; }
    [[nodiscard]] bool any_misleads(const Pieces& pieces) const;
    // The sector that a leaf really lies in, if one of its segs belongs to such a line.
    [[nodiscard]] OptionalId<SectorId> of_leaf(std::span<const Edge> edges) const;
    // A seg of no length that names the sector, to lead a leaf that has no other. No engine draws it.
    [[nodiscard]] std::optional<Edge> stand_in(SectorId sector, const Edge& next, bool closed) const;

private:
    const Level* level_;
    const Regions* regions_ = nullptr;
    std::vector<bool> misleads_;                                     // for each line; empty if none does
    std::vector<std::optional<std::pair<LineId, Facing>>> lenders_;  // for each sector
};

}  // namespace cleave::detail::inline nodes::bsp
