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

static_assert(offsetof(BuildSeg, to_y) == 3 * sizeof(float));

constexpr int clearly_right = 1, clearly_left = 2;

// a·x + b·y at the start and end of one seg, then of the other.
FourFloats across(const FloatLine& line, const BuildSeg& one, const BuildSeg& other) {
    FourFloats first;
    FourFloats second;
    std::memcpy(&first, &one, sizeof first);
    std::memcpy(&second, &other, sizeof second);
    return line.a * __builtin_shufflevector(first, second, 0, 2, 4, 6) +
           line.b * __builtin_shufflevector(first, second, 1, 3, 5, 7);
}

}  // namespace

float SegSplitter::split(DivlineId partition, BuildSegs& segs, BuildSegs& left) {
    partition_ = partition;
    divline_ = geometry_->divline(partition);
    contacts_.clear();
    split_cost_ = 0;
    // A seg adds at most one seg to each side.
    left.clear();
    left.resize(segs.size());
    next_ = {left.data(), segs.data()};
    if (near_.size() < segs.size()) {
        near_.resize(segs.size());
        marks_.resize(segs.size() + 3);
    }
    mark_clear_segs(segs);
    for (const BuildSeg& seg : move_clear_segs(segs)) {
        if (seg.kind == SegKind::guard) {
            place_guard(seg);
        } else {
            place_exactly(seg);
        }
    }
    left.erase(left.begin() + (next_[0] - left.data()), left.end());
    segs.erase(segs.begin() + (next_[1] - segs.data()), segs.end());
    if (with_minisegs_) add_minisegs(segs, left);
    return split_cost_;
}

// Marks the segs that are clearly on one side, four at a time.
void SegSplitter::mark_clear_segs(const BuildSegs& segs) {
    const FloatLine line = geometry_->float_line(partition_);
    const float margin = geometry_->float_margin();
    // Where no miniseg can start, a seg that surely does no more than touch the partition is clear too.
    const int may_touch = !with_minisegs_ && geometry_->is_float_test_exact(divline_)
                              ? BuildSeg::integer_from | BuildSeg::integer_to
                              : -1;

    const std::size_t count = segs.size();
    const BuildSeg* const all = segs.data();
    std::uint32_t* const marks = marks_.data();
    for (std::size_t first = 0; first < count; first += 4) {
        const BuildSeg& one = all[first];
        const BuildSeg& two = all[std::min(first + 1, count - 1)];
        const BuildSeg& three = all[std::min(first + 2, count - 1)];
        const BuildSeg& four = all[std::min(first + 3, count - 1)];
        const FourFloats low = across(line, one, two);
        const FourFloats high = across(line, three, four);
        const FourFloats from = __builtin_shufflevector(low, high, 0, 2, 4, 6) - line.c;
        const FourFloats to = __builtin_shufflevector(low, high, 1, 3, 5, 7) - line.c;
        const FourFloats least = from < to ? from : to;
        const FourFloats most = from > to ? from : to;
        const FourInts integer_ends = {one.integer_ends, two.integer_ends, three.integer_ends, four.integer_ends};
        const FourFloats gap = integer_ends == may_touch ? FourFloats{} - margin : FourFloats{} + margin;
        const FourInts mark =
            ((least < -margin) & (most < -gap) & clearly_right) | ((most > margin) & (least > gap) & clearly_left);
        std::memcpy(marks + first, &mark, sizeof mark);
    }
}

// A seg's side is unpredictable, so this loop has no branch. Returns the segs that need the exact test.
std::span<const BuildSeg> SegSplitter::move_clear_segs(const BuildSegs& segs) {
    std::array<BuildSeg*, 3> next = {near_.data(), next_[1], next_[0]};
    const std::uint32_t* mark = marks_.data();
    for (const BuildSeg& seg : segs) *next[*mark++]++ = seg;
    next_ = {next[clearly_left], next[clearly_right]};
    return {near_.data(), next[0]};
}

// A guard that only touches the partition stays. One that is crossed has failed, and is dropped.
void SegSplitter::place_guard(const BuildSeg& guard) {
    const FloatLine line = geometry_->float_line(partition_);
    const float margin = geometry_->float_margin();
    const float from = signed_distance(line, guard.from_x, guard.from_y);
    const float to = signed_distance(line, guard.to_x, guard.to_y);
    if (std::min(from, to) >= -margin || std::max(from, to) <= margin) {
        put(from + to < 0, guard);
    } else {
        split_cost_ += guard.split_cost;
    }
}

inline void SegSplitter::place_exactly(const BuildSeg& seg) {
    const auto [from, to, from_side, to_side] = classify_ends(*geometry_, seg, divline_);
    // The two sides of a line that is still one record cancel out.
    const int one_way = seg.kind == SegKind::two_sided ? 0 : 1;
    const int side_sum = static_cast<int>(from_side) + static_cast<int>(to_side);

    if (side_sum != 0) {
        const bool is_right = side_sum < 0;
        put(is_right, seg);
        if (!with_minisegs_) return;
        if (from_side == LineSide::on) add_contact(seg.from, from, is_right ? -one_way : 0);
        if (to_side == LineSide::on) add_contact(seg.to, to, is_right ? one_way : 0);
    } else if (from_side == LineSide::on) {
        place_collinear(seg, from, to);
    } else {
        const ExactPoint middle = ExactPoint::of(seg.plane, partition_);
        const Vec2 at = geometry_->position(middle);
        const bool leftward = from_side == LineSide::right;
        put(leftward, seg).end_at(middle, at);
        put(!leftward, seg).start_at(middle, at);
        split_cost_ += seg.split_cost;
        add_contact(middle, at, leftward ? one_way : -one_way);
    }
}

// Each side of a line along the partition goes to the child that it faces.
inline void SegSplitter::place_collinear(const BuildSeg& seg, Vec2 from, Vec2 to) {
    if (geometry_->tolerance() > 0 && !seg.is_candidate() && is_beside_line(from, to)) {
        // The cell is thinner than the tolerance here. Its border faces the partition, so must stay where it lies.
        const bool is_right = divline_.cross(from) + divline_.cross(to) < 0;
        put(is_right, seg);
        add_contact(seg.from, from, is_right ? -1 : 0);
        add_contact(seg.to, to, is_right ? 1 : 0);
        return;
    }
    const bool forward = runs_with(*geometry_, seg, divline_);
    BuildSeg& placed = put(forward, seg);
    if (seg.is_candidate()) {
        placed.kind = SegKind::border;
        placed.plane = partition_;
    }
    int balance = forward ? 1 : 0;
    if (seg.kind == SegKind::two_sided) {
        placed.real_segs = seg.real_segs / 2;
        placed.split_cost = with_minisegs_ ? seg.split_cost : seg.split_cost / 2;  // partners are split together
        put(!forward, placed.reversed());
        balance = forward ? 1 : -1;
    }
    add_contact(seg.from, from, -balance);
    add_contact(seg.to, to, balance);
}

bool SegSplitter::is_beside_line(Vec2 from, Vec2 to) const {
    if (number(partition_) >= geometry_->level().lines.size()) return false;
    const Line& line = geometry_->level().lines[LineId{number(partition_)}];
    const double middle = (divline_.along(from) + divline_.along(to)) / 2;
    return middle > 0 && middle < divline_.along(geometry_->position(ExactPoint::of(line.to)));
}

inline void SegSplitter::add_contact(ExactPoint point, Vec2 at, int balance) {
    if (with_minisegs_)
        contacts_.push_back({.along = divline_.along(at), .at = at, .point = point, .balance = balance});
}

// In a valid map the segs of a cell form closed loops. Open floor starts where the right side's loops reach the
// partition and ends where they leave it, so no angle need be measured. A start with no end is a gap in the map, and is
// left to close_cell.
void SegSplitter::add_minisegs(BuildSegs& right, BuildSegs& left) {
    std::ranges::sort(contacts_, [](const Contact& first, const Contact& second) {
        return std::tie(first.along, first.at.x, first.at.y) < std::tie(second.along, second.at.x, second.at.y);
    });
    std::size_t distinct = 0;
    for (const Contact& contact : contacts_) {
        if (distinct > 0 && contacts_[distinct - 1].at == contact.at) {
            contacts_[distinct - 1].balance += contact.balance;
        } else {
            contacts_[distinct++] = contact;
        }
    }

    BuildSeg miniseg{.divline = partition_,
                     .plane = partition_,
                     .split_cost = miniseg_split_cost,
                     .real_segs = 0,
                     .kind = SegKind::miniseg};
    std::size_t start = distinct;
    for (std::size_t end = 0; end < distinct; ++end) {
        if (contacts_[end].balance > 0) start = end;
        if (contacts_[end].balance >= 0) continue;
        for (; start < end; ++start) {
            miniseg.start_at(contacts_[start].point, contacts_[start].at);
            miniseg.end_at(contacts_[start + 1].point, contacts_[start + 1].at);
            split_cost_ += 2 * seg_split_cost;
            right.push_back(miniseg);
            left.push_back(miniseg.reversed());
        }
        start = distinct;
    }
}

}  // namespace cleave::detail::inline nodes::bsp
