#pragma once

#include <string>

#include "laser/sheets/sheets.hpp"

namespace cleave::detail::inline laser {

// One file with no script: what to buy and how to cut it, a page for each layer from the bottom up, and a labelled map
// of each sheet.
std::string guide_html(const CutPlan& cut_plan, const CutOptions& options);

}  // namespace cleave::detail::inline laser
