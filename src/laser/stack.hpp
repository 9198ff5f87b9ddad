// A level as a stack of flat layers. Lengths are millimetres, in 16.16 where they are coordinates. The model is seen
// from above with north up: x grows east and y north, from the south-west corner of the plate. Every shape is the
// finished wood, so nothing here allows for the kerf.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geom/polygon.hpp"
#include "geom/vec2.hpp"
#include "laser/layers/bands.hpp"

namespace cleave::detail::inline laser {

// An open path; one that closes repeats its first point.
using Stroke = std::vector<FixedPoint>;
using Strokes = std::vector<Stroke>;

// One piece of wood. Its marks lie on it and move with it. No mark lies along a cut or along another mark.
struct Part {
    std::string label;  // "3" for the only part of the third layer, else "3A", "3B"... from the largest down
    Polygon shape;      // simple rings; pin holes and hollows are among the holes
    Strokes engrave;    // the sector borders that stay in view
    Strokes position;   // the outlines of the parts to be glued on top
    Strokes lettering;  // the label, where the next layer hides it; empty if there is no room for it
    FixedPoint inside;  // a point well inside the wood, for a guide to point at
};

struct Layer {
    std::vector<Part> parts;  // never empty; each rests wholly on the layer below, but for hollows
    // The highest floor that the top face represents, in map units. Nothing for the walls.
    std::optional<double> floors_up_to;
    bool is_damaging = false;  // its top face is the damaging floors alone
};

// A dowel that stands in a hole through the layers 0 to `last`.
struct Pin {
    FixedPoint at;
    std::size_t last = 0;
};

// Where the model differs from the level so that it can be cut and handled.
struct Alterations {
    std::size_t thickened = 0;        // thin places widened to the minimum width
    std::size_t dropped = 0;          // parts too small to handle
    std::size_t filled = 0;           // holes and slits too narrow to cut
    std::size_t sectors_dropped = 0;  // sectors out of the player's reach
};

struct Stack {
    std::string name;  // the map's
    FixedPoint size;   // of the plate's bounding box
    double thickness = 3;
    double mm_per_unit = 1;
    Vec2 origin;                // the map point at the north-west corner
    std::vector<Layer> layers;  // bottom first
    double pin_diameter = 0;
    std::vector<Pin> pins;
    Alterations alterations;
    // The floors that the bands were chosen from, and each band's top, in map units. A damaging band is in neither.
    std::vector<FloorSample> floors;
    std::vector<double> band_tops;

    [[nodiscard]] double height() const { return thickness * static_cast<double>(layers.size()); }
    [[nodiscard]] double pin_length(const Pin& pin) const { return thickness * static_cast<double>(pin.last + 1); }
};

}  // namespace cleave::detail::inline laser
