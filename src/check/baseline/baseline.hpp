// The findings that a project has accepted.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "check/baseline/place.hpp"
#include "check/checked_map.hpp"

namespace cleave::detail::inline check {

// One item with one fault. A finding about several items has an entry for each.
struct BaselineEntry {
    std::string code;
    FindingKind kind{};
    Place place;

    bool operator==(const BaselineEntry&) const = default;
};

using BaselineEntries = std::vector<BaselineEntry>;
// By the name of the map. All names are as baseline_name spells them.
using FileBaseline = std::map<std::string, BaselineEntries>;
// By the file's path from the baseline's folder. A file that had no findings is here too.
using Baseline = std::map<std::string, FileBaseline>;

// Fit for one field of a line of text.
std::string baseline_name(std::string_view name);

BaselineEntries baseline_entries(const CheckedMap& map);

// Takes out each finding of which every item has an entry of its code, and of its kind or a worse one. `maps` have
// one name, and are seldom more than one. Returns the entries that match nothing.
BaselineEntries drop_accepted(std::span<CheckedMap* const> maps, const BaselineEntries& entries);

}  // namespace cleave::detail::inline check
