#pragma once

#include <span>

#include "check/checked_map.hpp"
#include "common_options.hpp"
#include "json_line.hpp"

namespace cleave::cli {

// The fields of one finding in --json.
JsonLine finding_json(const std::string& map, const Finding& finding);

// One line each, on stdout. With --quiet, text shows only the errors.
void print_findings(const CheckedMap& map, const CommonOptions& options);
void print_totals(std::span<const CheckedMap> maps);

}  // namespace cleave::cli
