#include "laser/edge_grid.hpp"

#include <utility>

namespace cleave::detail::inline laser {
namespace {

constexpr double half_step = 0.5 / fixed_one;

// Moves a scanline off the 16.16 lattice, so that it passes through no vertex.
double between_vertices(double y) {
    return to_units(to_fixed(y)) + half_step;
}

std::optional<double> crossing_x(const RingEdge& edge, double y) {
    if ((edge.from.y < y) == (edge.to().y < y)) return std::nullopt;
    return edge.from.x + (y - edge.from.y) * edge.direction.x / edge.direction.y;
}

}  // namespace

EdgeGrid::EdgeGrid(std::span<const Polygon> parts) {
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        add(parts[part].outline, part);
        for (const Ring& hole : parts[part].holes) add(hole, part);
    }
    fill_grid();
}

EdgeGrid::EdgeGrid(const Shape& shape) {
    for (const Ring& ring : shape) add(ring, 0);
    fill_grid();
}

void EdgeGrid::add(const Ring& ring, std::uint32_t part) {
    double ring_offset = 0;
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
        const Vec2 from = to_units(ring[corner]);
        const Vec2 step = to_units(ring[(corner + 1) % ring.size()]) - from;
        const double length = step.length();
        if (length == 0) continue;
        edges_.push_back(
            {from, step.normalized(), length, part, static_cast<std::uint32_t>(perimeters_.size()), ring_offset});
        bbox_.add(from);
        ring_offset += length;
    }
    perimeters_.push_back(ring_offset);
}

std::uint32_t EdgeGrid::column(double x) const {
    return static_cast<std::uint32_t>(std::clamp((x - bbox_.low.x) / cell_size_, 0.0, columns_ - 1.0));
}

std::uint32_t EdgeGrid::row(double y) const {
    return static_cast<std::uint32_t>(std::clamp((y - bbox_.low.y) / cell_size_, 0.0, rows_ - 1.0));
}

template <class Visit>
void EdgeGrid::visit_cells(Vec2 from, Vec2 to, double distance, Visit visit) const {
    distance += half_step;
    const std::uint32_t last_row = row(std::max(from.y, to.y) + distance);
    for (std::uint32_t row_index = row(std::min(from.y, to.y) - distance); row_index <= last_row; ++row_index) {
        const double south = bbox_.low.y + row_index * cell_size_;
        Interval in_row;
        in_row.clip(from.y, to.y, south - distance, south + cell_size_ + distance);
        if (in_row.is_empty()) continue;
        const double enters = from.x + (to.x - from.x) * in_row.low;
        const double leaves = from.x + (to.x - from.x) * in_row.high;
        const std::uint32_t last = column(std::max(enters, leaves) + distance);
        for (std::uint32_t column_index = column(std::min(enters, leaves) - distance); column_index <= last;
             ++column_index) {
            visit(static_cast<GridCell>(row_index * columns_ + column_index));
        }
    }
}

void EdgeGrid::fill_grid() {
    if (edges_.empty()) bbox_ = {{0, 0}, {1, 1}};
    cell_size_ = bbox_.longer_side() / (2 * std::sqrt(static_cast<double>(edges_.size())) + 1);
    columns_ = static_cast<std::uint32_t>(bbox_.size().x / cell_size_) + 1;
    rows_ = static_cast<std::uint32_t>(bbox_.size().y / cell_size_) + 1;
    std::vector<Groups<GridCell, std::uint32_t>::Member> members;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        visit_cells(edges_[edge].from, edges_[edge].to(), 0, [&](GridCell cell) { members.emplace_back(cell, edge); });
    }
    cells_ = {columns_ * rows_, members};
}

std::span<const std::uint32_t> EdgeGrid::Query::near(Vec2 from, Vec2 to, double distance) {
    found_.clear();
    ++query_;
    grid_.visit_cells(from, to, distance, [&](GridCell cell) {
        for (const std::uint32_t edge : grid_.cells_[cell]) {
            if (std::exchange(last_query_[edge], query_) != query_) found_.push_back(edge);
        }
    });
    return found_;
}

std::vector<bool> EdgeGrid::edges_near(const Shape& shape, double distance) const {
    std::vector<bool> is_near(edges_.size());
    std::vector<std::uint8_t> visited(std::size_t{columns_} * rows_);
    for (const Ring& ring : shape) {
        Vec2 from = to_units(ring.back());
        for (const FixedPoint corner : ring) {
            const Vec2 to = to_units(corner);
            visit_cells(std::exchange(from, to), to, distance, [&](GridCell cell) { visited[number(cell)] = 1; });
        }
    }
    for (std::uint32_t cell = 0; cell < visited.size(); ++cell) {
        if (visited[cell] == 0) continue;
        for (const std::uint32_t edge : cells_[GridCell{cell}]) is_near[edge] = true;
    }
    return is_near;
}

std::optional<std::uint32_t> EdgeGrid::part_at(Vec2 point) const {
    const double y = between_vertices(point.y);
    const RingEdge* nearest = nullptr;
    double nearest_x = -infinite_distance;
    for (std::uint32_t column_index = column(point.x) + 1; column_index-- > 0;) {
        for (const std::uint32_t edge : cells_[static_cast<GridCell>(row(y) * columns_ + column_index)]) {
            const std::optional<double> x = crossing_x(edges_[edge], y);
            if (!x || *x > point.x || *x <= nearest_x) continue;
            nearest = &edges_[edge];
            nearest_x = *x;
        }
        if (nearest != nullptr && column(nearest_x) >= column_index) break;
    }
    if (nearest == nullptr || nearest->direction.y > 0) return std::nullopt;
    return nearest->part;
}

double EdgeGrid::clearance(Vec2 point, double max_distance) const {
    double squared = max_distance * max_distance;
    visit_cells(point, point, max_distance, [&](GridCell cell) {
        for (const std::uint32_t index : cells_[cell]) {
            const RingEdge& edge = edges_[index];
            const Vec2 away = edge.from + edge.direction * edge.project(point) - point;
            squared = std::min(squared, away.squared_length());
        }
    });
    return squared < max_distance * max_distance ? std::sqrt(squared) : max_distance;
}

bool EdgeGrid::has_no_edge_in(const BoundingBox& box) const {
    for (std::uint32_t row_index = row(box.low.y); row_index <= row(box.high.y); ++row_index) {
        for (std::uint32_t column_index = column(box.low.x); column_index <= column(box.high.x); ++column_index) {
            for (const std::uint32_t edge : cells_[static_cast<GridCell>(row_index * columns_ + column_index)]) {
                if (!box.clip_segment(edges_[edge].from, edges_[edge].to()).is_empty()) return false;
            }
        }
    }
    return true;
}

std::vector<EdgeGrid::Span> EdgeGrid::spans_at(double y, Span range) const {
    y = between_vertices(y);
    range = {range.west - 2 * half_step, range.east + 2 * half_step};
    std::vector<std::uint32_t> near;
    visit_cells({range.west, y}, {range.east, y}, 0,
                [&](GridCell cell) { near.insert(near.end(), cells_[cell].begin(), cells_[cell].end()); });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    std::vector<std::pair<double, bool>> crossings;  // where, and whether the wood starts there
    for (const std::uint32_t edge : near) {
        const std::optional<double> x = crossing_x(edges_[edge], y);
        if (x && *x > range.west && *x < range.east) crossings.emplace_back(*x, edges_[edge].direction.y < 0);
    }
    std::ranges::sort(crossings);
    if (crossings.empty() && part_at({range.west, y})) return {range};

    std::vector<Span> found;
    double west = range.west;
    for (const auto& [x, starts] : crossings) {
        if (!starts) found.push_back({west, x});
        west = x;
    }
    if (!crossings.empty() && crossings.back().second) found.push_back({west, range.east});
    return found;
}

}  // namespace cleave::detail::inline laser
