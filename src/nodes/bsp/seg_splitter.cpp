#include "nodes/bsp/seg_splitter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <tuple>

#include "nodes/bsp/pick/costs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

using FourFloats = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

static_assert(offsetof(Piece, to_y) == 3 * sizeof(float));

constexpr int clearly_right = 1, clearly_left = 2;

// a·x + b·y at the start and end of one piece, then of the other.
FourFloats across(const RoughRay& line, const Piece& one, const Piece& other) {
    FourFloats first;
    FourFloats second;
    std::memcpy(&first, &one, sizeof first);
    std::memcpy(&second, &other, sizeof second);
    return line.a * __builtin_shufflevector(first, second, 0, 2, 4, 6) +
           line.b * __builtin_shufflevector(first, second, 1, 3, 5, 7);
}

}  // namespace

float Divider::divide(RayId partition, Pieces& pieces, Pieces& left) {
    partition_ = partition;
    ray_ = plan_->ray(partition);
    contacts_.clear();
    cut_cost_ = 0;
    // No piece gives a hand more than one.
    left.clear();
    left.resize(pieces.size());
    next_ = {left.data(), pieces.data()};
    if (near_.size() < pieces.size()) {
        near_.resize(pieces.size());
        marks_.resize(pieces.size() + 3);
    }
    mark_clear_pieces(pieces);
    for (const Piece& piece : move_clear_pieces(pieces)) {
        if (piece.kind == PieceKind::guard) {
            place_guard(piece);
        } else {
            place_exactly(piece);
        }
    }
    left.erase(left.begin() + (next_[0] - left.data()), left.end());
    pieces.erase(pieces.begin() + (next_[1] - pieces.data()), pieces.end());
    if (with_minisegs_) add_minisegs(pieces, left);
    return cut_cost_;
}

// Marks the pieces that are clearly on one hand, four at a time.
void Divider::mark_clear_pieces(const Pieces& pieces) {
    const RoughRay line = plan_->rough_ray(partition_);
    const float margin = plan_->rough_margin();
    // Where no miniseg can start, a piece that surely does no more than touch the partition is clear too.
    const int may_touch = !with_minisegs_ && plan_->is_coarse(ray_) ? Piece::whole_from | Piece::whole_to : -1;

    const std::size_t count = pieces.size();
    const Piece* const all = pieces.data();
    std::uint32_t* const marks = marks_.data();
    for (std::size_t first = 0; first < count; first += 4) {
        const Piece& one = all[first];
        const Piece& two = all[std::min(first + 1, count - 1)];
        const Piece& three = all[std::min(first + 2, count - 1)];
        const Piece& four = all[std::min(first + 3, count - 1)];
        const FourFloats low = across(line, one, two);
        const FourFloats high = across(line, three, four);
        const FourFloats from = __builtin_shufflevector(low, high, 0, 2, 4, 6) - line.c;
        const FourFloats to = __builtin_shufflevector(low, high, 1, 3, 5, 7) - line.c;
        const FourFloats least = from < to ? from : to;
        const FourFloats most = from > to ? from : to;
        const FourInts whole_ends = {one.whole_ends, two.whole_ends, three.whole_ends, four.whole_ends};
        const FourFloats gap = whole_ends == may_touch ? FourFloats{} - margin : FourFloats{} + margin;
        const FourInts mark =
            ((least < -margin) & (most < -gap) & clearly_right) | ((most > margin) & (least > gap) & clearly_left);
        std::memcpy(marks + first, &mark, sizeof mark);
    }
}

// Which hand a piece is on is a coin toss, so this loop has no branch to mispredict. Returns those that are not clear.
std::span<const Piece> Divider::move_clear_pieces(const Pieces& pieces) {
    std::array<Piece*, 3> next = {near_.data(), next_[1], next_[0]};
    const std::uint32_t* mark = marks_.data();
    for (const Piece& piece : pieces) *next[*mark++]++ = piece;
    next_ = {next[clearly_left], next[clearly_right]};
    return {near_.data(), next[0]};
}

// A guard that only touches the partition stays. One that is cut has nothing left to guard.
void Divider::place_guard(const Piece& guard) {
    const RoughRay line = plan_->rough_ray(partition_);
    const float margin = plan_->rough_margin();
    const float from = rough_leftness(line, guard.from_x, guard.from_y);
    const float to = rough_leftness(line, guard.to_x, guard.to_y);
    if (std::min(from, to) >= -margin || std::max(from, to) <= margin) {
        put(from + to < 0, guard);
    } else {
        cut_cost_ += guard.cut_cost;
    }
}

inline void Divider::place_exactly(const Piece& piece) {
    const auto [from, to, from_hand, to_hand] = ends_against(*plan_, piece, ray_);
    // The two sides of a line that is still one record cancel out.
    const int one_way = piece.kind == PieceKind::both_sides ? 0 : 1;
    const int leaning = static_cast<int>(from_hand) + static_cast<int>(to_hand);

    if (leaning != 0) {
        const bool is_right = leaning < 0;
        put(is_right, piece);
        if (!with_minisegs_) return;
        if (from_hand == Hand::on) touch(piece.from, from, is_right ? -one_way : 0);
        if (to_hand == Hand::on) touch(piece.to, to, is_right ? one_way : 0);
    } else if (from_hand == Hand::on) {
        settle(piece, from, to);
    } else {
        const Point middle = Point::of(piece.plane, partition_);
        const Vec2 at = plan_->position(middle);
        const bool leftward = from_hand == Hand::right;
        put(leftward, piece).end_at(middle, at);
        put(!leftward, piece).start_at(middle, at);
        cut_cost_ += piece.cut_cost;
        touch(middle, at, leftward ? one_way : -one_way);
    }
}

// Each side of a piece along the partition goes to the hand that it faces.
inline void Divider::settle(const Piece& piece, Vec2 from, Vec2 to) {
    if (plan_->tolerance() > 0 && !piece.is_open() && is_beside_line(from, to)) {
        // The cell is thinner than the tolerance here. Its border faces the partition, so must stay where it lies.
        const bool is_right = ray_.leftness(from) + ray_.leftness(to) < 0;
        put(is_right, piece);
        touch(piece.from, from, is_right ? -1 : 0);
        touch(piece.to, to, is_right ? 1 : 0);
        return;
    }
    const bool forward = runs_with(*plan_, piece, ray_);
    Piece& side = put(forward, piece);
    if (piece.is_open()) {
        side.kind = PieceKind::settled;
        side.plane = partition_;
    }
    int opens = forward ? 1 : 0;
    if (piece.kind == PieceKind::both_sides) {
        side.segs = piece.segs / 2;
        side.cut_cost = with_minisegs_ ? piece.cut_cost : piece.cut_cost / 2;  // partners are split together
        put(!forward, side.reversed());
        opens = forward ? 1 : -1;
    }
    touch(piece.from, from, -opens);
    touch(piece.to, to, opens);
}

bool Divider::is_beside_line(Vec2 from, Vec2 to) const {
    if (number(partition_) >= plan_->level().lines.size()) return false;
    const Line& line = plan_->level().lines[LineId{number(partition_)}];
    const double middle = (ray_.along(from) + ray_.along(to)) / 2;
    return middle > 0 && middle < ray_.along(plan_->position(Point::of(line.to)));
}

inline void Divider::touch(Point point, Vec2 at, int opens) {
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
        .ray = partition_, .plane = partition_, .cut_cost = miniseg_cut_cost, .segs = 0, .kind = PieceKind::miniseg};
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

}  // namespace cleave::detail::inline nodes::bsp
