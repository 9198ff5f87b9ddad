// From the finished wood to what is cut: tiles, their places on the sheets, and the kerf.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "laser/drawing.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

constexpr double least_sheet = 20, longest_sheet = 5000;  // millimetres; the least is within the margins
constexpr double widest_kerf = 2, widest_gap = 50;

// Millimetres. The gap and the margin are measured to the finished wood, and grow if the kerf needs it.
struct SheetOptions {
    double width = 600, height = 300;
    double margin = 5;
    std::optional<double> gap;  // by default half the thickness, plus the kerf
    double kerf = 0.2;
    bool keep_grain = false;  // parts are turned by 180° or not at all

    // The largest part that fits. Both throw an Error if the options are out of range.
    [[nodiscard]] double usable_width() const;
    [[nodiscard]] double usable_height() const;
};

struct PlacedPart {
    std::size_t layer = 0, part = 0;
    FixedPoint inside;  // on the sheet
};

struct Sheet {
    Drawing drawing;                // with the kerf allowed for
    std::vector<PlacedPart> parts;  // one for each of the drawing's cuts
    bool is_damaging = false;       // that layer keeps to sheets of its own, so that it can be of another material
};

// Lengths are millimetres.
struct CuttingTotals {
    std::size_t parts = 0;  // tiles count singly
    std::size_t tiled = 0;  // parts that were larger than a sheet
    double share_used = 0;  // of the sheets' area, by finished wood
    double cut_length = 0, scored_length = 0;
    double width = 0, depth = 0, height = 0;  // of the finished model
};

struct Cutting {
    Stack stack;  // with each part that is larger than a sheet replaced by its tiles
    std::vector<Sheet> sheets;
    CuttingTotals totals;
};

// Throws an Error if the options are out of range, or the model needs more than `most_sheets`.
Cutting plan_cutting(Stack stack, const SheetOptions& options, ThreadPool& pool);

// Five tiles, 20 mm long with no allowance: end to end they fall short of 100 mm by five kerfs.
Drawing kerf_test();

}  // namespace cleave::detail::inline laser
