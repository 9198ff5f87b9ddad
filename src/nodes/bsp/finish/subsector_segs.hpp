#pragma once

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/finish/close_cell.hpp"

namespace cleave::detail::inline nodes::bsp {

// Appends the segs of one subsector. With `is_gl` they make a clockwise loop of three or more.
void add_subsector_segs(const PartitionGeometry& geometry, const BuildSegs& segs, const Ancestor* ancestors, bool is_gl,
                        std::vector<LeafSeg>& leaf_segs);

// Rotates a subsector's segs so that they start with a real seg of `sector`; false if there is none. With no sector
// given, it takes the majority's.
bool start_with_sector(const PartitionGeometry& geometry, std::span<LeafSeg> leaf_segs, OptionalId<SectorId> sector);

}  // namespace cleave::detail::inline nodes::bsp
