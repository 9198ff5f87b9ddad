// What a map's findings are about, item by item. How they are grouped, worded and numbered does not show here.
#pragma once

#include <vector>

#include "check/baseline/place.hpp"
#include "check/finding.hpp"

namespace cleave::detail::inline check {

struct FaultyItem {
    Code code;
    FindingKind worst{}, mildest{};  // of the findings of this code that have it
    PlacedItem item;
};

struct FaultyItems {
    std::vector<FaultyItem> items;
    std::vector<std::vector<std::size_t>> of_finding;  // at least one for each
};

FaultyItems find_faulty_items(const Level& level, const Findings& findings);

}  // namespace cleave::detail::inline check
