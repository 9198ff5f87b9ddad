#include "laser/edge_grid.hpp"

#include <utility>

namespace cleave::detail::inline laser {
namespace {

constexpr double hair = 0.5 / fixed_one;

// A height at which no vertex lies.
double between_vertices(double y) {
    return to_units(to_fixed(y)) + hair;
}

std::optional<double> crossing(const WoodIndex::Cut& cut, double y) {
    if ((cut.from.y < y) == (cut.to().y < y)) return std::nullopt;
    return cut.from.x + (y - cut.from.y) * cut.along.x / cut.along.y;
}

}  // namespace

WoodIndex::WoodIndex(std::span<const Polygon> parts) {
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        add(parts[part].outline, part);
        for (const Ring& hole : parts[part].holes) add(hole, part);
    }
    fill_grid();
}

WoodIndex::WoodIndex(const Shape& shape) {
    for (const Ring& ring : shape) add(ring, 0);
    fill_grid();
}

void WoodIndex::add(const Ring& ring, std::uint32_t part) {
    double walked = 0;
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
        const Vec2 from = to_units(ring[corner]);
        const Vec2 step = to_units(ring[(corner + 1) % ring.size()]) - from;
        const double length = step.length();
        if (length == 0) continue;
        cuts_.push_back(
            {from, step.normalized(), length, part, static_cast<std::uint32_t>(perimeters_.size()), walked});
        extent_.add(from);
        walked += length;
    }
    perimeters_.push_back(walked);
}

std::uint32_t WoodIndex::column(double x) const {
    return static_cast<std::uint32_t>(std::clamp((x - extent_.low.x) / cell_size_, 0.0, columns_ - 1.0));
}

std::uint32_t WoodIndex::row(double y) const {
    return static_cast<std::uint32_t>(std::clamp((y - extent_.low.y) / cell_size_, 0.0, rows_ - 1.0));
}

template <class Visit>
void WoodIndex::visit_cells(Vec2 from, Vec2 to, double distance, Visit visit) const {
    distance += hair;
    const std::uint32_t last_row = row(std::max(from.y, to.y) + distance);
    for (std::uint32_t at = row(std::min(from.y, to.y) - distance); at <= last_row; ++at) {
        const double south = extent_.low.y + at * cell_size_;
        Interval in_row;
        in_row.narrow(from.y, to.y, south - distance, south + cell_size_ + distance);
        if (in_row.is_empty()) continue;
        const double enters = from.x + (to.x - from.x) * in_row.low;
        const double leaves = from.x + (to.x - from.x) * in_row.high;
        const std::uint32_t last = column(std::max(enters, leaves) + distance);
        for (std::uint32_t across = column(std::min(enters, leaves) - distance); across <= last; ++across) {
            visit(static_cast<GridCell>(at * columns_ + across));
        }
    }
}

void WoodIndex::fill_grid() {
    if (cuts_.empty()) extent_ = {{0, 0}, {1, 1}};
    cell_size_ = extent_.longer_side() / (2 * std::sqrt(static_cast<double>(cuts_.size())) + 1);
    columns_ = static_cast<std::uint32_t>(extent_.size().x / cell_size_) + 1;
    rows_ = static_cast<std::uint32_t>(extent_.size().y / cell_size_) + 1;
    std::vector<Groups<GridCell, std::uint32_t>::Member> members;
    for (std::uint32_t cut = 0; cut < cuts_.size(); ++cut) {
        visit_cells(cuts_[cut].from, cuts_[cut].to(), 0, [&](GridCell cell) { members.emplace_back(cell, cut); });
    }
    cells_ = {columns_ * rows_, members};
}

std::span<const std::uint32_t> WoodIndex::Search::near(Vec2 from, Vec2 to, double distance) {
    found_.clear();
    ++asked_;
    index_.visit_cells(from, to, distance, [&](GridCell cell) {
        for (const std::uint32_t cut : index_.cells_[cell]) {
            if (std::exchange(last_asked_[cut], asked_) != asked_) found_.push_back(cut);
        }
    });
    return found_;
}

std::optional<std::uint32_t> WoodIndex::part_at(Vec2 point) const {
    const double y = between_vertices(point.y);
    const Cut* nearest = nullptr;
    double nearest_x = -Extent::far;
    for (std::uint32_t across = column(point.x) + 1; across-- > 0;) {
        for (const std::uint32_t cut : cells_[static_cast<GridCell>(row(y) * columns_ + across)]) {
            const std::optional<double> x = crossing(cuts_[cut], y);
            if (!x || *x > point.x || *x <= nearest_x) continue;
            nearest = &cuts_[cut];
            nearest_x = *x;
        }
        if (nearest != nullptr && column(nearest_x) >= across) break;
    }
    if (nearest == nullptr || nearest->along.y > 0) return std::nullopt;
    return nearest->part;
}

double WoodIndex::clearance(Vec2 point, double most) const {
    double squared = most * most;
    visit_cells(point, point, most, [&](GridCell cell) {
        for (const std::uint32_t index : cells_[cell]) {
            const Cut& cut = cuts_[index];
            const Vec2 away = cut.from + cut.along * cut.nearest_to(point) - point;
            squared = std::min(squared, away.squared_length());
        }
    });
    return squared < most * most ? std::sqrt(squared) : most;
}

bool WoodIndex::is_uncut(const Extent& box) const {
    for (std::uint32_t at = row(box.low.y); at <= row(box.high.y); ++at) {
        for (std::uint32_t across = column(box.low.x); across <= column(box.high.x); ++across) {
            for (const std::uint32_t cut : cells_[static_cast<GridCell>(at * columns_ + across)]) {
                if (!box.part_of(cuts_[cut].from, cuts_[cut].to()).is_empty()) return false;
            }
        }
    }
    return true;
}

std::vector<WoodIndex::Run> WoodIndex::runs(double y, Run between) const {
    y = between_vertices(y);
    between = {between.west - 2 * hair, between.east + 2 * hair};
    std::vector<std::uint32_t> near;
    visit_cells({between.west, y}, {between.east, y}, 0,
                [&](GridCell cell) { near.insert(near.end(), cells_[cell].begin(), cells_[cell].end()); });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    std::vector<std::pair<double, bool>> crossings;  // where, and whether the wood starts there
    for (const std::uint32_t cut : near) {
        const std::optional<double> x = crossing(cuts_[cut], y);
        if (x && *x > between.west && *x < between.east) crossings.emplace_back(*x, cuts_[cut].along.y < 0);
    }
    std::ranges::sort(crossings);
    if (crossings.empty() && part_at({between.west, y})) return {between};

    std::vector<Run> found;
    double west = between.west;
    for (const auto& [x, starts] : crossings) {
        if (!starts) found.push_back({west, x});
        west = x;
    }
    if (!crossings.empty() && crossings.back().second) found.push_back({west, between.east});
    return found;
}

}  // namespace cleave::detail::inline laser
