#include "laser/sheets/tiling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "laser/marks.hpp"

namespace cleave::detail::inline laser {
namespace {

constexpr double min_stagger = 15;         // from a seam below, and from a part's end, where there is room
constexpr double min_fragment_length = 4;  // a piece that is shorter than this both ways falls through the cutter's bed
constexpr double min_fragment_width = 0.5;  // and one that is narrower than this burns away
constexpr double tile_slack = 1.0 / 64;     // more than rounding can add to a tile
constexpr int seam_candidates = 48;

using Axis = double Vec2::*;

struct Seams {
    std::vector<double> x, y;
};

// Each edge crossed may make another piece, and each corner nearby a fragment.
double seam_cost(const Shape& shape, Axis axis, double seam) {
    double sum = 0;
    for (const Ring& ring : shape) {
        double before = to_units(ring.back()).*axis - seam;
        for (const FixedPoint corner : ring) {
            const double here = to_units(corner).*axis - seam;
            sum += ((before < 0) != (here < 0) ? 1 : 0) + 2 * std::max(min_fragment_length - std::abs(here), 0.0);
            before = here;
        }
    }
    return sum;
}

// The best place from `low` to `high`, and how far it falls short of being `apart` from the seams below.
std::pair<double, double> best_seam(const Shape& shape, Axis axis, Interval range, double apart,
                                    std::span<const double> below) {
    std::optional<std::pair<double, double>> best_cost;
    double best = range.high;
    for (int step = 0; step <= seam_candidates; ++step) {
        const double seam = range.high + (range.low - range.high) * step / seam_candidates;
        double shortfall = 0;
        for (const double other : below) shortfall = std::max(shortfall, apart - std::abs(seam - other));
        const std::pair cost{shortfall, seam_cost(shape, axis, seam)};
        if (best_cost && cost >= *best_cost) continue;
        best_cost = cost;
        best = seam;
    }
    return {best, best_cost->first};
}

// The edges of the tiles along one axis, the part's two ends included. An extra tile is used if the seams need it.
std::vector<double> divide(const Shape& shape, Axis axis, double max_size, std::span<const double> below) {
    const BoundingBox bbox = bounding_box(shape);
    const double start = bbox.low.*axis;
    const double end = bbox.high.*axis;
    if (end - start <= max_size) return {start, end};
    max_size -= tile_slack;
    const double apart = std::min(min_stagger, max_size / 6);
    const auto fewest = static_cast<int>(std::ceil((end - start) / max_size));
    for (int tiles = fewest;; ++tiles) {
        std::vector<double> edges = {start};
        double worst = 0;
        for (int left = tiles - 1; left > 0; --left) {
            // No seam takes more than two shares of the slack, which leaves the later ones a choice.
            const double slack = edges.back() + (left + 1) * max_size - end;
            const double high = std::min(edges.back() + max_size, end - left * apart);
            const double low = edges.back() + std::max(max_size - slack * 2 / (left + 1), apart);
            const auto [seam, shortfall] = best_seam(shape, axis, {std::min(low, high), high}, apart, below);
            edges.push_back(seam);
            worst = std::max(worst, shortfall);
        }
        edges.push_back(end);
        if (worst == 0 || tiles > fewest + fewest / 3) return edges;
    }
}

// A tile may then grow by `padding` and still fit the sheet.
Seams tile_edges(const Shape& shape, const UsableArea& usable, const Seams& below, double padding) {
    const auto grid = [&](double across, double up) {
        return Seams{divide(shape, &Vec2::x, across, below.x), divide(shape, &Vec2::y, up, below.y)};
    };
    const auto tiles = [](const Seams& edges) { return (edges.x.size() - 1) * (edges.y.size() - 1); };
    const Vec2 max_size = to_units(usable.size) - Vec2{padding, padding};
    const Seams upright = grid(max_size.x, max_size.y);
    const Seams turned = usable.keep_grain ? upright : grid(max_size.y, max_size.x);
    return tiles(turned) < tiles(upright) ? turned : upright;
}

// From the north-west, row by row.
std::vector<Polygon> pieces_between(const Shape& shape, const Seams& edges) {
    std::vector<Polygon> pieces;
    for (std::size_t row = edges.y.size() - 1; row > 0; --row) {
        const auto box = [&](double west, double east) {
            return Shape{BoundingBox{{west, edges.y[row - 1]}, {east, edges.y[row]}}.ring()};
        };
        const Shape strip = intersection(shape, box(edges.x.front(), edges.x.back()));
        for (std::size_t column = 1; column < edges.x.size(); ++column) {
            std::ranges::move(simple_polygons(intersection(strip, box(edges.x[column - 1], edges.x[column]))),
                              std::back_inserter(pieces));
        }
    }
    return pieces;
}

bool is_fragment(const Polygon& piece) {
    const Vec2 size = bounding_box(piece.outline).size();
    return std::max(size.x, size.y) < min_fragment_length || std::min(size.x, size.y) < min_fragment_width;
}

bool boxes_touch(const BoundingBox& one, const BoundingBox& other) {
    return one.low.x <= other.high.x && other.low.x <= one.high.x && one.low.y <= other.high.y &&
           other.low.y <= one.high.y;
}

// Merges each fragment into a tile across the seam, if the two together fit the sheet.
void merge_fragments(std::vector<Polygon>& tiles, const UsableArea& usable) {
    std::vector<BoundingBox> boxes;
    for (const Polygon& tile : tiles) boxes.push_back(bounding_box(tile.outline));
    for (std::size_t fragment = 0; fragment < tiles.size(); ++fragment) {
        if (!is_fragment(tiles[fragment])) continue;
        for (std::size_t neighbour = 0; neighbour < tiles.size(); ++neighbour) {
            if (neighbour == fragment || !boxes_touch(boxes[neighbour], boxes[fragment])) continue;
            const Shape both = united(shape_of(tiles[neighbour]), shape_of(tiles[fragment]));
            std::vector<Polygon> joined = simple_polygons(both);
            if (joined.size() != 1 || !usable.fits(both)) continue;
            tiles[neighbour] = std::move(joined.front());
            boxes[neighbour] = bounding_box(both);
            tiles[fragment] = {};
            boxes[fragment] = {};
            break;
        }
    }
    std::erase_if(tiles, [](const Polygon& tile) { return tile.outline.empty(); });
}

struct Tiling {
    Seams edges;
    std::vector<Polygon> tiles;
};

// The tiles are as large as the sheet allows, unless that leaves a fragment that cannot be merged.
Tiling tiling_of(const Shape& shape, const UsableArea& usable, const Seams& below) {
    const auto attempt = [&](double padding) {
        Tiling tiling{.edges = tile_edges(shape, usable, below, padding)};
        tiling.tiles = pieces_between(shape, tiling.edges);
        merge_fragments(tiling.tiles, usable);
        return tiling;
    };
    const auto fragments = [](const Tiling& tiling) { return std::ranges::count_if(tiling.tiles, is_fragment); };
    Tiling tight = attempt(0);
    if (fragments(tight) == 0) return tight;
    Tiling padded = attempt(2 * min_fragment_length);
    return std::move(fragments(padded) < fragments(tight) ? padded : tight);
}

// Gives the tiles their share of the part's marks. `cover` is the layer above, if they are to be lettered.
void add_tiles(const Part& part, std::span<const Polygon> shapes, const std::optional<EdgeGrid>& cover,
               std::vector<Part>& parts) {
    constexpr double clearance = 0.005;
    const EdgeGrid no_cover{Shape{}};
    std::size_t count = 0;
    for (const Polygon& shape : shapes) {
        Part& tile = parts.emplace_back(
            Part{.label = fmt::format("{}-{}", part.label, ++count), .shape = shape, .inside = interior_point(shape)});
        const EdgeGrid grid(shape_of(shape));
        score(part.engrave, grid, no_cover, clearance, std::span(&tile, 1), &Part::engrave);
        score(part.position, grid, no_cover, clearance, std::span(&tile, 1), &Part::position);
        if (cover) tile.lettering = hidden_label_strokes(tile, 0, grid, *cover);
    }
}

EdgeGrid edge_grid_of(const Layer& layer) {
    std::vector<Polygon> shapes;
    for (const Part& part : layer.parts) shapes.push_back(part.shape);
    return EdgeGrid(shapes);
}

// Fails early, before any time is spent on tiles.
void check_sheet_count(const Stack& stack, const UsableArea& usable) {
    double area = 0;
    for (const Layer& layer : stack.layers) {
        for (const Part& part : layer.parts) area += signed_area(shape_of(part.shape));
    }
    if (area > to_units(usable.size.x) * to_units(usable.size.y) * max_sheets) {
        throw too_many_sheets();
    }
}

}  // namespace

bool has_lettering(const Stack& stack) {
    return std::ranges::any_of(stack.layers, [](const Layer& layer) {
        return std::ranges::any_of(layer.parts, [](const Part& part) { return !part.lettering.empty(); });
    });
}

std::size_t tile_large_parts(Stack& stack, const UsableArea& usable) {
    check_sheet_count(stack, usable);
    const bool is_lettered = has_lettering(stack);
    std::size_t tiled = 0;
    Seams below;
    for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
        Seams seams;
        std::optional<EdgeGrid> cover;
        std::vector<Part> parts;
        for (Part& part : stack.layers[layer].parts) {
            const Shape shape = shape_of(part.shape);
            if (usable.fits(shape)) {
                parts.push_back(std::move(part));
                continue;
            }
            if (is_lettered && !cover && layer + 1 < stack.layers.size()) cover = edge_grid_of(stack.layers[layer + 1]);
            const auto [edges, tiles] = tiling_of(shape, usable, below);
            add_tiles(part, tiles, cover, parts);
            seams.x.insert(seams.x.end(), std::next(edges.x.begin()), std::prev(edges.x.end()));
            seams.y.insert(seams.y.end(), std::next(edges.y.begin()), std::prev(edges.y.end()));
            ++tiled;
        }
        stack.layers[layer].parts = std::move(parts);
        below = std::move(seams);
    }
    return tiled;
}

}  // namespace cleave::detail::inline laser
