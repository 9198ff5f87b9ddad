// Booleans by winding numbers, read off a triangulation of the rings. There is no sweep line, so the time depends on
// the number of edges and crossings, and not on how many edges lie side by side.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geom/polygon.hpp"

namespace cleave::detail::inline geom {

enum class BooleanOp : std::uint8_t { unite, subtract, intersect };

// The separate parts of the result, with simple rings. Each operand is all that its rings wind round, on balance,
// anticlockwise. An edge may move by 1/8192 unit, or by a millionth of the whole extent if that is more.
// Nothing if the rings cross more often than an Arrangement allows.
std::optional<std::vector<Polygon>> overlay(BooleanOp operation, std::span<const Ring> first,
                                            std::span<const Ring> second);

}  // namespace cleave::detail::inline geom
