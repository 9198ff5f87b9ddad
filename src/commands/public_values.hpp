// Internal values as the public headers spell them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "archive/wad.hpp"
#include "cleave/nodes.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline commands {

inline v1::Point point_of(FixedPoint point) {
    return {to_units(point.x), to_units(point.y)};
}

inline std::optional<v1::Point> point_of(std::optional<FixedPoint> point) {
    return point ? std::optional(point_of(*point)) : std::nullopt;
}

template <class Id>
std::vector<Index> indices_of(const std::vector<Id>& ids) {
    std::vector<Index> indices;
    indices.reserve(ids.size());
    for (const Id id : ids) indices.push_back(number(id));
    return indices;
}

inline std::vector<v1::Lump> lumps_of(std::span<const Lump> lumps) {
    std::vector<v1::Lump> copies;
    for (const Lump& lump : lumps) copies.push_back({lump.name.text(), {lump.bytes().begin(), lump.bytes().end()}});
    return copies;
}

inline std::vector<std::string> texts_of(const Diagnostics& diagnostics) {
    std::vector<std::string> texts;
    for (const Diagnostic& diagnostic : diagnostics) texts.push_back(to_string(diagnostic));
    return texts;
}

}  // namespace cleave::detail::inline commands
