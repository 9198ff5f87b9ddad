// Where a teleport leads.
#pragma once

#include <optional>

#include "viewer/sim/present.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

// For a body that has just crossed or used `line`. Nothing if the special names no destination that exists at this
// skill.
std::optional<Teleport> find_teleport(const MoverRules& mover_rules, const SectorStates& heights, LineId line,
                                      const Cue& cue, const Body& body, int skill);

}  // namespace cleave::detail::inline viewer
