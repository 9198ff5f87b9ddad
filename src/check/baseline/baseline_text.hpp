// A baseline as it is stored. docs/mappers/projects.md describes the format.
#pragma once

#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "check/baseline/baseline.hpp"

namespace cleave::detail::inline check {

constexpr std::size_t max_baseline_size = 64 << 20;

// Its lines are sorted, so the same entries always give the same text.
std::string baseline_text(const Baseline& baseline);

struct ParsedBaseline {
    Baseline baseline;
    std::optional<Diagnostic> damage;  // the first line that could not be read; all such are left out
};

// Throws if it is too large, is no baseline, or is of a later version.
ParsedBaseline parse_baseline(Bytes bytes, const std::string& path);

}  // namespace cleave::detail::inline check
