#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "laser/bands.hpp"
#include "laser/stack.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

constexpr double shortest_model = 10, longest_model = 5000;  // millimetres, either way
constexpr double thinnest_sheet = 0.1, thickest_sheet = 50;
constexpr unsigned most_layers = 64;

enum class StackStyle : std::uint8_t { carved, relief };
enum class PlateShape : std::uint8_t { rectangle, outline };
enum class RoomChoice : std::uint8_t { all, seen, reached };
enum class Engraving : std::uint8_t { sectors, steps, none };

// Lengths are millimetres; heights and the crop are in map units.
struct StackOptions {
    std::vector<double> heights;  // the tops of the bands; if there are none, the bands are chosen
    unsigned layers = 0;          // the walls and damaging floors included; 0 chooses a count
    BandRule rule = BandRule::least_error;
    bool damaging_layer = false;

    StackStyle style = StackStyle::carved;
    PlateShape plate = PlateShape::rectangle;
    RoomChoice rooms = RoomChoice::seen;
    Engraving engraving = Engraving::sectors;
    std::optional<Bounds> crop;

    double width = 0;                         // of the plate, west to east; 0 is the most that fits
    double fit_width = 280, fit_depth = 280;  // what it then has to fit
    double margin = 8;                        // from the rooms to the plate's edge; at most a tenth of the width
    double thickness = 3;

    // Takes every sector at its stored floor height, and turns off all that follows.
    bool exact = false;
    double least_width = 1;  // 0 leaves thin wood and slits as they are
    double least_part = 4;   // a part that is shorter than this both ways is dropped
    unsigned pins = 3;
    double pin_diameter = 3;
    bool labels = true;
    bool hollow = false;
    double rim = 6;  // what hollowing leaves to glue on
};

// Takes any level, however broken. Throws Error if it has no floor to show, or if the options cannot be met.
Stack build_stack(const Level& level, const StackOptions& wishes, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
