// How `cleave check` prints what it found: as JSON, as text for a person, and as annotations.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/checked_map.hpp"
#include "commands/run/reporter.hpp"

namespace cleave::detail::inline commands {

struct FindingStyle {
    bool names_files = false;  // in the text; JSON always does
    bool annotations = false;
};

// The text gives only the first few of each code and kind.
void report_findings(Reporter& reporter, const CheckedMap& map, const FindingStyle& style);

// So that a file which cannot be read shows beside the findings.
void annotate_failures(Reporter& reporter);

// A row for each map, and then for each of the `failed` files. `accepted` has a count for each map, or is empty if
// there is no baseline.
std::vector<std::string> count_table(std::span<const CheckedMap> maps, std::span<const std::size_t> accepted,
                                     std::span<const std::string> failed, const FindingStyle& style);

}  // namespace cleave::detail::inline commands
