#pragma once

#include <map>
#include <string>

#include "nodes/tree.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {

using Faults = std::map<std::string, int>;

// Counts, by name, what is wrong with a tree, with none of the builder's code. `slack` is how far a point may be from
// where it should be. A broken level excuses only "partner" and "dummy seg".
Faults tree_faults(const Level& level, const Tree& tree, double slack = 0.02);

// As an engine finds them.
SubsectorId subsector_at(const Tree& tree, Vec2 at);
std::optional<SectorId> sector_at(const Level& level, const Tree& tree, Vec2 at);

std::size_t depth_of(const Tree& tree);

}  // namespace cleave::detail::test
