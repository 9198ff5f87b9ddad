#include "check/checked_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline check {

std::size_t count_findings(std::span<const CheckedMap> maps, FindingKind kind) {
    std::size_t count = 0;
    for (const CheckedMap& map : maps)
        count += static_cast<std::size_t>(std::ranges::count(map.findings, kind, &Finding::kind));
    return count;
}

std::string totals_text(std::span<const CheckedMap> maps) {
    const auto total = [&](FindingKind kind) { return counted(count_findings(maps, kind), name_of(kind)); };
    return fmt::format("{}, {}, {}", total(FindingKind::error), total(FindingKind::warning), total(FindingKind::trick));
}

std::string place_text(FixedPoint at) {
    return fmt::format("({}, {})", std::lround(to_units(at.x)), std::lround(to_units(at.y)));
}

std::string cell_text(TileCell cell) {
    return fmt::format("cell ({}, {})", cell.x, cell.y);
}

std::string place_text(const Finding& finding) {
    if (!finding.at) return "";
    if (!finding.cell) return place_text(*finding.at);
    return fmt::format("{} at {}", cell_text(*finding.cell), place_text(*finding.at));
}

}  // namespace cleave::detail::inline check
