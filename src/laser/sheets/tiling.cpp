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

constexpr double stagger = 15;  // the least distance from a seam below, and from a part's end, where there is room
constexpr double crumb = 4;     // a piece that is shorter than this both ways falls through the cutter's bed
constexpr double sliver = 0.5;  // and one that is narrower than this burns away
constexpr double tile_slack = 1.0 / 64;  // more than rounding can add to a tile
constexpr int places_tried = 48;

using Axis = double Vec2::*;

struct Seams {
    std::vector<double> x, y;
};

// Each edge crossed may make another piece, and each corner nearby a crumb.
double harm(const Shape& shape, Axis axis, double seam) {
    double sum = 0;
    for (const Ring& ring : shape) {
        double before = to_units(ring.back()).*axis - seam;
        for (const FixedPoint corner : ring) {
            const double here = to_units(corner).*axis - seam;
            sum += ((before < 0) != (here < 0) ? 1 : 0) + 2 * std::max(crumb - std::abs(here), 0.0);
            before = here;
        }
    }
    return sum;
}

// The best place from `low` to `high`, and how far it falls short of being `apart` from the seams below.
std::pair<double, double> best_seam(const Shape& shape, Axis axis, Interval range, double apart,
                                    std::span<const double> below) {
    std::optional<std::pair<double, double>> least;
    double best = range.high;
    for (int step = 0; step <= places_tried; ++step) {
        const double seam = range.high + (range.low - range.high) * step / places_tried;
        double shortfall = 0;
        for (const double other : below) shortfall = std::max(shortfall, apart - std::abs(seam - other));
        const std::pair cost{shortfall, harm(shape, axis, seam)};
        if (least && cost >= *least) continue;
        least = cost;
        best = seam;
    }
    return {best, least->first};
}

// The edges of the tiles along one axis, the part's two ends included. One more tile is spent if the seams need it.
std::vector<double> divide(const Shape& shape, Axis axis, double room, std::span<const double> below) {
    const Extent extent = extent_of(shape);
    const double start = extent.low.*axis;
    const double end = extent.high.*axis;
    if (end - start <= room) return {start, end};
    room -= tile_slack;
    const double apart = std::min(stagger, room / 6);
    const auto fewest = static_cast<int>(std::ceil((end - start) / room));
    for (int tiles = fewest;; ++tiles) {
        std::vector<double> edges = {start};
        double worst = 0;
        for (int left = tiles - 1; left > 0; --left) {
            // No seam takes more than two shares of the slack, which leaves the later ones a choice.
            const double slack = edges.back() + (left + 1) * room - end;
            const double high = std::min(edges.back() + room, end - left * apart);
            const double low = edges.back() + std::max(room - slack * 2 / (left + 1), apart);
            const auto [seam, shortfall] = best_seam(shape, axis, {std::min(low, high), high}, apart, below);
            edges.push_back(seam);
            worst = std::max(worst, shortfall);
        }
        edges.push_back(end);
        if (worst == 0 || tiles > fewest + fewest / 3) return edges;
    }
}

// A tile may then grow by `spare` and still fit the bed.
Seams tile_edges(const Shape& shape, const Bed& bed, const Seams& below, double spare) {
    const auto grid = [&](double across, double up) {
        return Seams{divide(shape, &Vec2::x, across, below.x), divide(shape, &Vec2::y, up, below.y)};
    };
    const auto tiles = [](const Seams& edges) { return (edges.x.size() - 1) * (edges.y.size() - 1); };
    const Vec2 room = to_units(bed.size) - Vec2{spare, spare};
    const Seams upright = grid(room.x, room.y);
    const Seams turned = bed.keep_grain ? upright : grid(room.y, room.x);
    return tiles(turned) < tiles(upright) ? turned : upright;
}

// From the north-west, row by row.
std::vector<Polygon> pieces_between(const Shape& shape, const Seams& edges) {
    std::vector<Polygon> pieces;
    for (std::size_t row = edges.y.size() - 1; row > 0; --row) {
        const auto box = [&](double west, double east) {
            return Shape{Extent{{west, edges.y[row - 1]}, {east, edges.y[row]}}.ring()};
        };
        const Shape strip = intersection(shape, box(edges.x.front(), edges.x.back()));
        for (std::size_t column = 1; column < edges.x.size(); ++column) {
            std::ranges::move(simple_polygons(intersection(strip, box(edges.x[column - 1], edges.x[column]))),
                              std::back_inserter(pieces));
        }
    }
    return pieces;
}

bool is_crumb(const Polygon& piece) {
    const Vec2 size = extent_of(piece.outline).size();
    return std::max(size.x, size.y) < crumb || std::min(size.x, size.y) < sliver;
}

bool touch(const Extent& one, const Extent& other) {
    return one.low.x <= other.high.x && other.low.x <= one.high.x && one.low.y <= other.high.y &&
           other.low.y <= one.high.y;
}

// Leaves each crumb on a tile across the seam, if the bed holds the two together.
void rejoin_crumbs(std::vector<Polygon>& tiles, const Bed& bed) {
    std::vector<Extent> extents;
    for (const Polygon& tile : tiles) extents.push_back(extent_of(tile.outline));
    for (std::size_t loose = 0; loose < tiles.size(); ++loose) {
        if (!is_crumb(tiles[loose])) continue;
        for (std::size_t host = 0; host < tiles.size(); ++host) {
            if (host == loose || !touch(extents[host], extents[loose])) continue;
            const Shape both = united(shape_of(tiles[host]), shape_of(tiles[loose]));
            std::vector<Polygon> joined = simple_polygons(both);
            if (joined.size() != 1 || !bed.holds(both)) continue;
            tiles[host] = std::move(joined.front());
            extents[host] = extent_of(both);
            tiles[loose] = {};
            extents[loose] = {};
            break;
        }
    }
    std::erase_if(tiles, [](const Polygon& tile) { return tile.outline.empty(); });
}

struct Tiling {
    Seams edges;
    std::vector<Polygon> tiles;
};

// The tiles are as large as the bed, unless a crumb then has nowhere to stay.
Tiling tiling_of(const Shape& shape, const Bed& bed, const Seams& below) {
    const auto attempt = [&](double spare) {
        Tiling tiling{.edges = tile_edges(shape, bed, below, spare)};
        tiling.tiles = pieces_between(shape, tiling.edges);
        rejoin_crumbs(tiling.tiles, bed);
        return tiling;
    };
    const auto crumbs = [](const Tiling& tiling) { return std::ranges::count_if(tiling.tiles, is_crumb); };
    Tiling tight = attempt(0);
    if (crumbs(tight) == 0) return tight;
    Tiling roomy = attempt(2 * crumb);
    return std::move(crumbs(roomy) < crumbs(tight) ? roomy : tight);
}

// Gives the tiles their share of the part's marks. `cover` is the layer above, if they are to be lettered.
void add_tiles(const Part& part, std::span<const Polygon> shapes, const std::optional<WoodIndex>& cover,
               std::vector<Part>& parts) {
    constexpr double clearance = 0.005;
    const WoodIndex nothing{Shape{}};
    std::size_t count = 0;
    for (const Polygon& shape : shapes) {
        Part& tile = parts.emplace_back(Part{
            .label = fmt::format("{}-{}", part.label, ++count), .shape = shape, .inside = point_well_inside(shape)});
        const WoodIndex wood(shape_of(shape));
        score(part.engrave, wood, nothing, clearance, std::span(&tile, 1), &Part::engrave);
        score(part.position, wood, nothing, clearance, std::span(&tile, 1), &Part::position);
        if (cover) tile.lettering = hidden_lettering(tile, 0, wood, *cover);
    }
}

WoodIndex index_of(const Layer& layer) {
    std::vector<Polygon> shapes;
    for (const Part& part : layer.parts) shapes.push_back(part.shape);
    return WoodIndex(shapes);
}

// Before any work is spent on tiles.
void refuse_too_much_wood(const Stack& stack, const Bed& bed) {
    double area = 0;
    for (const Layer& layer : stack.layers) {
        for (const Part& part : layer.parts) area += area_within(shape_of(part.shape));
    }
    if (area > to_units(bed.size.x) * to_units(bed.size.y) * most_sheets) {
        throw Error(fmt::format("the model needs more than {} sheets", most_sheets));
    }
}

}  // namespace

bool has_lettering(const Stack& stack) {
    return std::ranges::any_of(stack.layers, [](const Layer& layer) {
        return std::ranges::any_of(layer.parts, [](const Part& part) { return !part.lettering.empty(); });
    });
}

std::size_t tile_large_parts(Stack& stack, const Bed& bed) {
    refuse_too_much_wood(stack, bed);
    const bool is_lettered = has_lettering(stack);
    std::size_t tiled = 0;
    Seams below;
    for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
        Seams seams;
        std::optional<WoodIndex> cover;
        std::vector<Part> parts;
        for (Part& part : stack.layers[layer].parts) {
            const Shape shape = shape_of(part.shape);
            if (bed.holds(shape)) {
                parts.push_back(std::move(part));
                continue;
            }
            if (is_lettered && !cover && layer + 1 < stack.layers.size()) cover = index_of(stack.layers[layer + 1]);
            const auto [edges, tiles] = tiling_of(shape, bed, below);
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
