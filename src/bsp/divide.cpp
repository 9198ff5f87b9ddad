#include "bsp/divide.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "bsp/costs.hpp"

namespace cleave::bsp {

float Divider::divide(RayId partition, Pieces& pieces, Pieces& left) {
    partition_ = partition;
    ray_ = plan_->ray(partition);
    const RoughRay line = plan_->rough_ray(partition);
    const float margin = plan_->rough_margin();

    // Most pieces are clearly on one hand. Which one is a coin toss, so this loop has no branch to mispredict.
    left.resize(pieces.size());
    near_.resize(pieces.size());
    std::array<Piece*, 3> next = {near_.data(), pieces.data(), left.data()};
    for (const Piece& piece : pieces) {
        const float from = rough_leftness(line, piece.from_x, piece.from_y);
        const float to = rough_leftness(line, piece.to_x, piece.to_y);
        const unsigned is_right = unsigned{from < -margin} & unsigned{to < -margin};
        const unsigned is_left = unsigned{from > margin} & unsigned{to > margin};
        *next[is_right + 2 * is_left]++ = piece;
    }
    pieces.resize(static_cast<std::size_t>(next[1] - pieces.data()));
    left.resize(static_cast<std::size_t>(next[2] - left.data()));

    contacts_.clear();
    cut_cost_ = 0;
    for (const Piece& piece : std::span(near_.data(), next[0])) {
        if (piece.kind != PieceKind::guard) {
            place_exactly(piece, pieces, left);
            continue;
        }
        // A guard that only touches the partition stays. One that is cut has nothing left to guard.
        const float from = rough_leftness(line, piece.from_x, piece.from_y);
        const float to = rough_leftness(line, piece.to_x, piece.to_y);
        if (std::min(from, to) >= -margin || std::max(from, to) <= margin) {
            (from + to < 0 ? pieces : left).push_back(piece);
        } else {
            cut_cost_ += piece.cut_cost;
        }
    }
    if (with_minisegs_) add_minisegs(pieces, left);
    return cut_cost_;
}

void Divider::place_exactly(const Piece& piece, Pieces& right, Pieces& left) {
    const Position from = plan_->position(piece.from);
    const Position to = plan_->position(piece.to);
    const Hand from_hand = plan_->hand(ray_, piece.from, from);
    const Hand to_hand = plan_->hand(ray_, piece.to, to);
    // The two sides of a line that is still one record cancel out.
    const int one_way = piece.kind == PieceKind::both_sides ? 0 : 1;

    if (from_hand == Hand::on && to_hand == Hand::on) {
        settle(piece, from, to, right, left);
    } else if (static_cast<int>(from_hand) + static_cast<int>(to_hand) == 0) {
        const Point middle = Point::of(piece.plane, partition_);
        const Position at = plan_->position(middle);
        const bool leftward = from_hand == Hand::right;
        (leftward ? right : left).emplace_back(piece).end_at(middle, at);
        (leftward ? left : right).emplace_back(piece).start_at(middle, at);
        cut_cost_ += piece.cut_cost;
        touch(middle, at, leftward ? one_way : -one_way);
    } else {
        const bool is_right = static_cast<int>(from_hand) + static_cast<int>(to_hand) < 0;
        (is_right ? right : left).push_back(piece);
        if (from_hand == Hand::on) touch(piece.from, from, is_right ? -one_way : 0);
        if (to_hand == Hand::on) touch(piece.to, to, is_right ? one_way : 0);
    }
}

// Each side of a piece along the partition goes to the hand that it faces.
void Divider::settle(const Piece& piece, Position from, Position to, Pieces& right, Pieces& left) {
    const bool forward = runs_with(*plan_, piece, ray_);
    if (!piece.is_open() && is_beside_line(from, to)) {
        // The cell is thinner than the tolerance here. Its border faces the partition, so must stay where it lies.
        const bool is_right = ray_.leftness(from) + ray_.leftness(to) < 0;
        (is_right ? right : left).push_back(piece);
        touch(piece.from, from, is_right ? -1 : 0);
        touch(piece.to, to, is_right ? 1 : 0);
        return;
    }
    Piece side = piece;
    if (piece.is_open()) {
        side.kind = PieceKind::settled;
        side.plane = partition_;
    }
    int opens = forward ? 1 : 0;
    if (piece.kind == PieceKind::both_sides) {
        side.segs = piece.segs / 2;
        side.cut_cost = with_minisegs_ ? piece.cut_cost : piece.cut_cost / 2;  // partners are split together
        (forward ? left : right).push_back(side.reversed());
        opens = forward ? 1 : -1;
    }
    (forward ? right : left).push_back(side);
    touch(piece.from, from, -opens);
    touch(piece.to, to, opens);
}

bool Divider::is_beside_line(Position from, Position to) const {
    if (plan_->tolerance() == 0 || number(partition_) >= plan_->level().lines.size()) return false;
    const Line& line = plan_->level().lines[LineId{number(partition_)}];
    const double middle = (ray_.along(from) + ray_.along(to)) / 2;
    return middle > 0 && middle < ray_.along(plan_->position(Point::of(line.to)));
}

void Divider::touch(Point point, Position at, int opens) {
    if (with_minisegs_) contacts_.push_back({.along = ray_.along(at), .at = at, .point = point, .opens = opens});
}

// The segs of a sound cell form closed loops. Where the right hand's loops arrive at the partition, open floor
// starts, and where they leave, it ends: no angle need be measured. A start with no end is a hole in the map, and is
// left to close_cell.
void Divider::add_minisegs(Pieces& right, Pieces& left) {
    std::ranges::sort(contacts_, [](const Contact& first, const Contact& second) {
        return std::tie(first.along, first.at.x, first.at.y) < std::tie(second.along, second.at.x, second.at.y);
    });
    std::size_t distinct = 0;
    for (const Contact& contact : contacts_) {
        if (distinct > 0 && contacts_[distinct - 1].at == contact.at) {
            contacts_[distinct - 1].opens += contact.opens;
        } else {
            contacts_[distinct++] = contact;
        }
    }

    Piece miniseg{
        .segs = 0, .cut_cost = miniseg_cut_cost, .ray = partition_, .plane = partition_, .kind = PieceKind::miniseg};
    std::size_t start = distinct;
    for (std::size_t end = 0; end < distinct; ++end) {
        if (contacts_[end].opens > 0) start = end;
        if (contacts_[end].opens >= 0) continue;
        for (; start < end; ++start) {
            miniseg.start_at(contacts_[start].point, contacts_[start].at);
            miniseg.end_at(contacts_[start + 1].point, contacts_[start + 1].at);
            cut_cost_ += 2 * seg_cut_cost;
            right.push_back(miniseg);
            left.push_back(miniseg.reversed());
        }
        start = distinct;
    }
}

}  // namespace cleave::bsp
