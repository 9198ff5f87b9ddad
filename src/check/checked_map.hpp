#pragma once

#include <span>
#include <string>

#include "check/finding.hpp"
#include "check/report/illustrations.hpp"

namespace cleave::detail::inline check {

// The name that stands for a map in the findings about a whole file. Their level is empty.
constexpr const char* whole_file = "*";

struct CheckedMap {
    Level level;
    Findings findings;
    Illustrations illustrations;  // only for a report
    std::string file;             // the input, as it was named
    std::string route;            // only for a report: see route_panel

    [[nodiscard]] const std::string& input() const { return file.empty() ? level.origin.file : file; }
};

std::size_t count_findings(std::span<const CheckedMap> maps, FindingKind kind);
// "2 errors, 1 warning, 0 tricks".
std::string totals_text(std::span<const CheckedMap> maps);
// "(128, -64)", to the nearest unit.
std::string place_text(FixedPoint at);
// "cell (12, 22)".
std::string cell_text(TileCell cell);
// Its cell and its position, as far as it has them.
std::string place_text(const Finding& finding);

}  // namespace cleave::detail::inline check
