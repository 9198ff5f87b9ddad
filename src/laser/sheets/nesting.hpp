// Packs shapes onto sheets by their true outlines, holes included.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "geom/clipping.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

constexpr std::size_t max_sheets = 999;
Error too_many_sheets();

// Quarter turns anticlockwise about the origin, then a shift: never a mirror image.
struct Placement {
    std::size_t sheet = 0;
    unsigned turns = 0;
    FixedPoint shift;

    [[nodiscard]] FixedPoint operator()(FixedPoint point) const {
        for (unsigned turn = 0; turn < turns; ++turn) point = {-point.y, point.x};
        return {point.x + shift.x, point.y + shift.y};
    }
};

// The usable part of a sheet, from the origin to `size`.
struct UsableArea {
    FixedPoint size;
    Fixed gap = 0;
    bool keep_grain = false;

    [[nodiscard]] bool fits(const Shape& shape) const;
};

// One placement for each shape. Each must fit the usable area, and the rings of one must not cross. Throws an Error
// past `max_sheets`.
std::vector<Placement> nest(std::span<const Shape> shapes, const UsableArea& usable, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
