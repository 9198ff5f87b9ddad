// From the finished wood to what is cut: tiles, their places on the sheets, and the kerf.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "laser/sheets/drawing.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

constexpr double max_gap = 50;  // between parts, in millimetres

// The largest part that fits a sheet. Both throw an Error if that is too small.
double usable_width(const CutOptions& options);
double usable_height(const CutOptions& options);

constexpr double kerf_of(const CutOptions& options) {
    return options.exact ? 0 : options.kerf;
}

struct PlacedPart {
    std::size_t layer = 0, part = 0;
    FixedPoint inside;  // on the sheet
};

struct Sheet {
    Drawing drawing;                // with the kerf allowed for
    std::vector<PlacedPart> parts;  // one for each of the drawing's cuts
    bool is_damaging = false;       // that layer has its own sheets, so that it can be cut from another material
};

// Lengths are millimetres.
struct CutTotals {
    std::size_t parts = 0;  // tiles count singly
    std::size_t tiled = 0;  // parts that were larger than a sheet
    double share_used = 0;  // of the sheets' area, by finished wood
    double cut_length = 0, scored_length = 0;
};

struct CutPlan {
    Stack stack;  // with each part that is larger than a sheet replaced by its tiles
    std::vector<Sheet> sheets;
    CutTotals totals;
};

// Throws an Error if the sheet is too small, or the model needs more than `max_sheets`.
CutPlan plan_cutting(Stack stack, const CutOptions& options, ThreadPool& pool);

// Five tiles, 20 mm long with no allowance: end to end they fall short of 100 mm by five kerfs.
Drawing kerf_test();

}  // namespace cleave::detail::inline laser
