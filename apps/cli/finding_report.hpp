#pragma once

#include <span>

#include "check/checked_map.hpp"
#include "common_options.hpp"
#include "json_line.hpp"

namespace cleave::detail::cli {

template <class Id>
void add_numbers(JsonLine& line, const char* key, const std::vector<Id>& ids) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(ids.size());
    for (const Id id : ids) numbers.push_back(number(id));
    line.integers(key, numbers);
}

// The fields of one finding in --json.
JsonLine finding_json(const std::string& map, const Finding& finding);

// One line each, on stdout. With --quiet, text shows only the errors.
void print_findings(const CheckedMap& map, const CommonOptions& options);
void print_totals(std::span<const CheckedMap> maps);

}  // namespace cleave::detail::cli
