// Faults in how the lines are drawn, before a view is sought for them, and which of them have one cause.
#pragma once

#include <string>
#include <vector>

#include "analysis/visibility/line_of_sight.hpp"
#include "check/finding.hpp"

namespace cleave::detail::inline check {

// It is an error only if a view of one of its targets is broken.
struct Suspect {
    Finding finding;  // whose message says only what is wrong
    std::string advice;
    std::vector<SightTarget> targets;
};

// Those on lines that meet become one, which has the first one's words. Each must have a line.
std::vector<Suspect> merge_connected(const Level& level, std::vector<Suspect> suspects);

// The same for crossings, and for those that cut up one face, as when a room is pasted over another. The wrong sides
// and gaps in such faces follow from them, and are taken out of `of_sectors`.
std::vector<Suspect> merge_crossings(const Level& level, const Regions& regions, std::vector<Suspect> crossings,
                                     std::vector<Suspect>& of_sectors);

}  // namespace cleave::detail::inline check
