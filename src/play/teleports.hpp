// Where a teleport leads.
#pragma once

#include <optional>

#include "play/present.hpp"
#include "play/world.hpp"

namespace cleave {

// For a body that has just crossed or used `line`. Nothing if the special names no destination that exists at this
// skill.
std::optional<Teleport> find_teleport(const Machinery& machinery, const SectorStates& heights, LineId line,
                                      const Cue& cue, const Body& body, int skill);

}  // namespace cleave
