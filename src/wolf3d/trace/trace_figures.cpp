#include "wolf3d/trace/trace_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "plot/page.hpp"
#include "wolf3d/trace/trace_tree.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

// The page's script has the same colours.
namespace trace_colour {
constexpr Rgb front{94, 200, 240}, front_fill{26, 44, 56}, back{245, 160, 74}, back_fill{52, 39, 30};
constexpr Rgb cut{255, 92, 122}, door{240, 220, 90}, push{197, 140, 255};
constexpr Rgb floor{43, 46, 57}, wall{106, 112, 130}, seg{213, 216, 226};
constexpr Rgb grid{53, 56, 67}, axis{169, 173, 187};
}  // namespace trace_colour

// A Page that is measured in half tiles, with y growing south. It has a tile grid, and axes to the north and west.
class TilePage {
public:
    TilePage(const std::string& title, TraceBox box, std::uint32_t size)
        : page(Level{}, {.title = title,
                         .size = size + static_cast<std::uint32_t>(axis_room(size)),
                         .crop = with_axis_room(box, size),
                         .unit = "tiles",
                         .unit_length = 2 * units}),
          box_(box),
          digit_height_(digit_height(size)) {}

    [[nodiscard]] Vec2 at(double x, double y) const { return page.at(x * units, -y * units); }
    [[nodiscard]] Vec2 centre(TileCell cell) const { return at(2 * cell.x + 1, 2 * cell.y + 1); }
    [[nodiscard]] Vec2 on(TraceLine line, double along, double out = 0) const {
        return line.vertical ? at(line.plane + out, along) : at(along, line.plane + out);
    }
    [[nodiscard]] double half_tile() const { return page.pixels_per_unit() * units; }
    [[nodiscard]] Polyline outline(TraceBox box) const {
        return {at(box.west, box.north), at(box.east, box.north), at(box.east, box.south), at(box.west, box.south),
                at(box.west, box.north)};
    }
    [[nodiscard]] Polyline outline(TileCell cell) const {
        return outline(TraceBox{2 * cell.x, 2 * cell.y, 2 * cell.x + 2, 2 * cell.y + 2});
    }

    // Neighbours in a row become one box, which keeps the file small.
    void fill_cells(Rgb colour, const std::function<bool(TileCell)>& is_wanted) {
        Figure& figure = page.add({.colour = colour});
        for (int y = 0; y < trace_side; ++y) {
            for (int x = 0; x < trace_side; ++x) {
                const int start = x;
                while (x < trace_side && is_wanted({x, y})) ++x;
                if (x > start) figure.paths.push_back(outline(TraceBox{2 * start, 2 * y, 2 * x, 2 * y + 2}));
            }
        }
    }

    void draw_grid(const TraceGrid& grid) {
        const auto draw = [&](TraceClass kind, Rgb colour, const char* name) {
            fill_cells(colour, [&](TileCell cell) { return trace_class(grid[cell]) == kind; });
            page.add_legend(colour, name);
        };
        draw(TraceClass::solid, trace_colour::wall, "wall");
        draw(TraceClass::open, trace_colour::floor, "floor");
        draw(TraceClass::door, trace_colour::door, "door");
    }

    // With half an arrowhead on the side from which each is seen, if there is room for one.
    void draw_segs(const std::vector<TraceSeg>& segs, Rgb colour) {
        Figure& figure = page.add({.colour = colour, .line_width = std::clamp(half_tile() / 6, 1.4, 2.5)});
        const double arrowhead = std::min(0.55, 7 / half_tile());
        for (const TraceSeg& seg : segs) {
            figure.paths.push_back({on(seg.line(), seg.min), on(seg.line(), seg.max)});
            if (half_tile() < 6) continue;
            const bool rises = seg.direction == Compass::east || seg.direction == Compass::south;
            const double middle = (seg.min + seg.max) / 2.0;
            const double forwards = (rises ? 0.7 : -0.7) * arrowhead;
            figure.paths.push_back({on(seg.line(), middle + forwards),
                                    on(seg.line(), middle - forwards, seg.faces_high() ? arrowhead : -arrowhead)});
        }
    }

    void number(TileCell cell, std::size_t value, Rgb colour) {
        page.label(std::to_string(value), centre(cell), std::min(half_tile() * 0.95, 16.0), colour);
    }

    Illustration finish() && {
        const Illustration axes = draw_axes();
        Figure grid = tile_lines();
        Illustration picture = std::move(page).finish();
        // Over the areas, and under the lines.
        const auto first_line = std::ranges::find_if(picture.figures, std::identity(), &Figure::line_width);
        picture.figures.insert(first_line, std::move(grid));
        picture.figures.insert(picture.figures.end(), axes.figures.begin(), axes.figures.end());
        picture.captions.insert(picture.captions.end(), axes.captions.begin(), axes.captions.end());
        return picture;
    }

    Page page;

private:
    static constexpr double units = 32;

    // A fixed share of the picture's width, legend included, so that it can be read when that is a phone's.
    static double digit_height(std::uint32_t size) { return std::round((size + 400) / 52.0); }
    static double axis_room(std::uint32_t size) { return 2 * digit_height(size); }

    static Bounds with_axis_room(TraceBox box, std::uint32_t size) {
        const double room = axis_room(size) * std::max(box.east - box.west, box.south - box.north) / size;
        return {{to_fixed((box.west - room) * units), to_fixed(-box.south * units)},
                {to_fixed(box.east * units), to_fixed((room - box.north) * units)}};
    }

    // The tiles from one number to the next.
    [[nodiscard]] int numbering() const {
        for (const int tiles : {1, 2, 5}) {
            if (2 * tiles * half_tile() >= 2.6 * digit_height_) return tiles;
        }
        return 10;
    }

    // The planes in view that are a multiple of `tiles`.
    [[nodiscard]] std::vector<TraceLine> lines_every(int tiles) const {
        std::vector<TraceLine> lines;
        for (int plane = 0; plane <= 2 * trace_side; plane += 2 * tiles) {
            if (plane >= box_.west && plane <= box_.east) lines.push_back({.vertical = true, .plane = plane});
            if (plane >= box_.north && plane <= box_.south) lines.push_back({.vertical = false, .plane = plane});
        }
        return lines;
    }

    [[nodiscard]] Figure tile_lines() const {
        // Through the pixels' centres, or some lines would blur and others not.
        const auto sharp = [](Vec2 point) { return Vec2{std::floor(point.x) + 0.5, std::floor(point.y) + 0.5}; };
        Figure figure{.colour = trace_colour::grid, .line_width = 1};
        for (const TraceLine line : lines_every(1)) {
            figure.paths.push_back({sharp(on(line, line.vertical ? box_.north : box_.west)),
                                    sharp(on(line, line.vertical ? box_.south : box_.east))});
        }
        return figure;
    }

    [[nodiscard]] Illustration draw_axes() const {
        const Vec2 corner = at(box_.west, box_.north);
        const auto [low, high] = page.window();
        // It hides what runs out of the view.
        const Figure margin{.paths = {{low, {high.x, low.y}, high, {low.x, high.y}}, outline(box_)},
                            .colour = page_colour::background};
        Figure rules{.paths = {{at(box_.west, box_.south), corner, at(box_.east, box_.north)}},
                     .colour = trace_colour::axis,
                     .line_width = 1};
        std::vector<Caption> captions;
        const auto write = [&](const std::string& text, Vec2 centre, Rgb colour) {
            captions.push_back({text, {centre.x, centre.y + digit_height_ / 2}, digit_height_, colour, true});
        };
        const Vec2 up{0, -digit_height_};
        const Vec2 left{-1.4 * digit_height_, 0};
        for (const TraceLine line : lines_every(numbering())) {
            const Vec2 foot = on(line, line.vertical ? box_.north : box_.west);
            const Vec2 out = line.vertical ? up : left;
            rules.paths.push_back({foot, foot + out * 0.2});
            // The axis's letter stands at its start, and the legend past the end of x.
            if ((line.vertical ? foot.x - corner.x : foot.y - corner.y) >= 1.6 * digit_height_ &&
                foot.x + digit_height_ < high.x)
                write(std::to_string(line.plane / 2), foot + out, trace_colour::axis);
        }
        write("x", corner + up, page_colour::bright);
        write("y", corner + left, page_colour::bright);
        return {.figures = {margin, std::move(rules)}, .captions = std::move(captions)};
    }

    TraceBox box_;
    double digit_height_;
};

// Widened if it is a thin strip, so that its shorter axis has room for two numbers.
TraceBox with_room_for_numbers(TraceBox box) {
    const int least = std::max(box.east - box.west, box.south - box.north) * 3 / 5;
    const int more_x = std::max(least - (box.east - box.west) + 1, 0) / 2;
    const int more_y = std::max(least - (box.south - box.north) + 1, 0) / 2;
    return {box.west - more_x, box.north - more_y, box.east + more_x, box.south + more_y};
}

void draw_tiles_step(TilePage& canvas, const Trace& trace) {
    canvas.draw_grid(trace.tiles);
    Figure& walls = canvas.page.add({.colour = trace_colour::push});
    for (const TracePush& push : trace.pushes) walls.paths.push_back(canvas.outline(push.from));
    canvas.page.add_legend(trace_colour::push, "push wall");
}

void draw_pushes_step(TilePage& canvas, const Trace& trace) {
    canvas.draw_grid(trace.pushed);
    for (const TracePush& push : trace.pushes) {
        canvas.page.add({.paths = {canvas.outline(push.to)}, .colour = trace_colour::push});
        canvas.page.add({.paths = {canvas.outline(push.from), {canvas.centre(push.from), canvas.centre(push.to)}},
                         .colour = trace_colour::push,
                         .line_width = 2});
    }
    canvas.page.add_legend(trace_colour::push, fmt::format("push walls: {}", trace.pushes.size()));
    canvas.page.add_legend({}, "Each has moved from its outline.");
}

void draw_doors_step(TilePage& canvas, const Trace& trace) {
    canvas.draw_grid(trace.pushed);
    for (std::size_t door = 0; door < trace.doors.size(); ++door)
        canvas.number(trace.doors[door], door, page_colour::dark);
    canvas.page.add_legend({}, fmt::format("Doors, numbered row by row: {}", trace.doors.size()));
}

void draw_segs_step(TilePage& canvas, const Trace& trace) {
    canvas.fill_cells(trace_colour::floor,
                      [&](TileCell cell) { return trace_class(trace.pushed[cell]) != TraceClass::solid; });
    const auto draw = [&](TraceSegKind kind, Rgb colour, const char* name) {
        std::vector<TraceSeg> segs = trace.segs;
        std::erase_if(segs, [&](const TraceSeg& seg) { return trace_seg_kind(trace, seg) != kind; });
        canvas.draw_segs(segs, colour);
        canvas.page.add_legend(colour, fmt::format("{}: {}", name, segs.size()));
    };
    draw(TraceSegKind::wall, trace_colour::seg, "wall segs");
    draw(TraceSegKind::door, trace_colour::door, "door and jamb segs");
    draw(TraceSegKind::push_wall, trace_colour::push, "push wall segs");
    canvas.page.add_legend({}, "An arrowhead is on the visible side,");
    canvas.page.add_legend({}, "and points from left to right.");
}

void draw_areas_step(TilePage& canvas, const Trace& trace) {
    const auto is_open = [&](TileCell cell) { return trace_class(trace.pushed[cell]) == TraceClass::open; };
    std::map<std::size_t, TileCell> first_cells;
    for (const TileCell cell : trace_grid_cells()) {
        if (is_open(cell)) first_cells.try_emplace(trace.areas[cell], cell);
    }
    for (const auto& first : first_cells) {
        canvas.fill_cells(distinct_colour(first.first),
                          [&](TileCell cell) { return is_open(cell) && trace.areas[cell] == first.first; });
        canvas.number(first.second, first.first, page_colour::dark);
    }
    canvas.page.add_legend({}, fmt::format("Areas: {}", first_cells.size()));
    canvas.page.add_legend({}, "Each is joined floor of one code,");
    canvas.page.add_legend({}, "numbered at its first cell.");
}

Illustration split_picture(const Trace& trace, const TraceBranch& node, const TraceScore& split,
                           const std::string& title) {
    const TraceBox held = near_segs(node.box, node.segs);
    const TraceBox view = with_room_for_numbers({held.west - 4, held.north - 4, held.east + 4, held.south + 4});
    const int extent = std::max(view.east - view.west, view.south - view.north);
    TilePage canvas(title, view, static_cast<std::uint32_t>(std::clamp(extent * 12, 480, 900)));
    const TraceBranch& front = trace.tree.branches[node.high];
    const TraceBranch& back = trace.tree.branches[node.low];
    canvas.page.add({.paths = {canvas.outline(near_segs(front.box, node.segs))}, .colour = trace_colour::front_fill});
    canvas.page.add({.paths = {canvas.outline(near_segs(back.box, node.segs))}, .colour = trace_colour::back_fill});

    Figure& others = canvas.page.add({.colour = trace_colour::wall, .line_width = 1.4});
    for (const TraceSeg& seg : trace.segs) {
        const bool shows =
            seg.vertical()
                ? seg.plane >= view.west && seg.plane <= view.east && seg.max > view.north && seg.min < view.south
                : seg.plane >= view.north && seg.plane <= view.south && seg.max > view.west && seg.min < view.east;
        if (shows) others.paths.push_back({canvas.on(seg.line(), seg.min), canvas.on(seg.line(), seg.max)});
    }
    const TraceLine line = split.line;
    canvas.page.add({.paths = {{canvas.on(line, (line.vertical ? held.north : held.west) - 1),
                                canvas.on(line, (line.vertical ? held.south : held.east) + 1)}},
                     .colour = page_colour::bright,
                     .line_width = 1.5});
    canvas.draw_segs(front.segs, trace_colour::front);
    canvas.draw_segs(back.segs, trace_colour::back);
    Figure& cuts = canvas.page.add({.colour = trace_colour::cut, .line_width = 8});
    for (const int place : cut_places(node)) cuts.paths.push_back({canvas.on(line, place), canvas.on(line, place)});

    canvas.page.add_legend(page_colour::bright,
                           fmt::format("the line {} = {}", line.vertical ? 'x' : 'y', line.plane / 2.0));
    canvas.page.add_legend(trace_colour::front,
                           fmt::format("segs in front: {}{}", split.high, front.split ? "" : ", a leaf"));
    canvas.page.add_legend(trace_colour::back,
                           fmt::format("segs at the back: {}{}", split.low, back.split ? "" : ", a leaf"));
    canvas.page.add_legend(trace_colour::cut, fmt::format("segs cut: {}", split.cuts));
    canvas.page.add_legend(trace_colour::wall, "segs of other branches");
    canvas.page.add_legend({}, fmt::format("Nodes above: {}", node.depth));
    const std::string score = split_score(trace, node);
    const std::size_t wrap = score.find(": ");
    canvas.page.add_legend({}, fmt::format("Score: {}", score.substr(0, wrap)));
    if (wrap != std::string::npos) canvas.page.add_legend({}, fmt::format("({})", score.substr(wrap + 2)));
    return std::move(canvas).finish();
}

struct BranchCost {
    int cuts = 0, nodes = 0;
};

BranchCost branch_cost(const TraceTree& tree, const TraceBranch& branch) {
    if (!branch.split) return {};
    const BranchCost high = branch_cost(tree, tree.branches[branch.high]);
    const BranchCost low = branch_cost(tree, tree.branches[branch.low]);
    return {branch.split->cuts + high.cuts + low.cuts, 1 + high.nodes + low.nodes};
}

}  // namespace

TraceSegKind trace_seg_kind(const Trace& trace, const TraceSeg& seg) {
    if (seg.texture >= jamb_texture) return TraceSegKind::door;
    for (std::size_t index = 0; index < 2 * trace.pushes.size(); ++index) {
        const TraceSeg& face = trace.segs[index];
        if (face.direction == seg.direction && face.plane == seg.plane && face.min <= seg.min && seg.max <= face.max)
            return TraceSegKind::push_wall;
    }
    return TraceSegKind::wall;
}

std::vector<TileCell> trace_grid_cells() {
    std::vector<TileCell> cells;
    for (int y = 0; y < trace_side; ++y) {
        for (int x = 0; x < trace_side; ++x) cells.push_back({x, y});
    }
    return cells;
}

TraceBox near_segs(TraceBox box, const std::vector<TraceSeg>& segs) {
    TraceBox near{.west = 2 * trace_side, .north = 2 * trace_side, .east = 0, .south = 0};
    for (const TraceSeg& seg : segs) {
        const TraceBox own = seg.vertical() ? TraceBox{seg.plane, seg.min, seg.plane, seg.max}
                                            : TraceBox{seg.min, seg.plane, seg.max, seg.plane};
        near = {std::min(near.west, own.west - 2), std::min(near.north, own.north - 2),
                std::max(near.east, own.east + 2), std::max(near.south, own.south + 2)};
    }
    return {std::max(box.west, near.west), std::max(box.north, near.north), std::min(box.east, near.east),
            std::min(box.south, near.south)};
}

std::vector<int> cut_places(const TraceBranch& node) {
    std::vector<int> places;
    if (!node.split) return places;
    const TraceLine line = node.split->line;
    for (const TraceSeg& seg : node.segs) {
        if (seg.vertical() != line.vertical && seg.min < line.plane && line.plane < seg.max)
            places.push_back(seg.plane);
    }
    return places;
}

std::string split_score(const Trace& trace, const TraceBranch& node) {
    if (!node.split) return "";
    if (trace.tree.rule == TraceRule::compat)
        return fmt::format("cuts {}, smaller side {}", node.split->cuts, std::min(node.split->high, node.split->low));
    const BranchCost cost = branch_cost(trace.tree, node);
    return fmt::format("{}, from the whole branch: cuts {} x {} + nodes {} x {}",
                       cost.cuts * cut_cost + cost.nodes * node_cost, cost.cuts, cut_cost, cost.nodes, node_cost);
}

void draw_trace_steps(const Trace& trace, const std::string& title,
                      const std::function<void(const std::string& name, const Illustration& picture)>& take) {
    struct Step {
        const char* name;
        const char* caption;
        void (*draw)(TilePage&, const Trace&);
    };
    constexpr std::array<Step, 5> steps = {{{"1-tiles", "the tiles", draw_tiles_step},
                                            {"2-push-walls", "the push walls moved", draw_pushes_step},
                                            {"3-doors", "the doors", draw_doors_step},
                                            {"4-segs", "the segs and their directions", draw_segs_step},
                                            {"5-areas", "the areas", draw_areas_step}}};
    const TraceBox whole = with_room_for_numbers(near_segs({}, trace.segs));
    const int extent = std::max(whole.east - whole.west, whole.south - whole.north);
    for (const Step& step : steps) {
        TilePage canvas(fmt::format("{}: {}", title, step.caption), whole,
                        static_cast<std::uint32_t>(std::max(extent * 9, 640)));
        step.draw(canvas, trace);
        take(step.name, std::move(canvas).finish());
    }
    int number = 0;
    for (const TraceBranch& branch : trace.tree.branches) {
        if (!branch.split) continue;
        ++number;
        const std::string caption = fmt::format("{}: split {} of {}", title, number, trace.tree.nodes);
        take(fmt::format("{}{:04}", split_picture_prefix, number),
             split_picture(trace, branch, *branch.split, caption));
    }
}

}  // namespace cleave::detail::inline wolf3d
