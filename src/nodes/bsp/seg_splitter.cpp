#include "nodes/bsp/seg_splitter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

#include "nodes/bsp/pick/costs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

using FourFloats = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

static_assert(offsetof(BuildSeg, to_y) == 3 * sizeof(float));

constexpr std::size_t spare_segs = 48;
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
    contact_count_ = 0;
    split_cost_ = 0;
    mark_clear_segs(segs);
    make_room(segs.size(), left);
    next_ = {left.data(), segs.data()};
    const std::span<const BuildSeg> unclear = move_clear_segs(segs);
    if (with_minisegs_ && contacts_.size() < 2 * unclear.size()) contacts_.resize(2 * unclear.size() + spare_segs);
    for (const BuildSeg& seg : unclear) {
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

// A seg adds at most one seg to each side. In a large cell it pays to count those that cannot.
void SegSplitter::make_room(std::size_t segs, BuildSegs& left) {
    constexpr std::size_t worth_counting = 500;
    std::uint32_t on_right = 0, on_left = 0;
    for (const std::uint32_t mark : std::span(marks_).first(segs < worth_counting ? 0 : segs)) {
        on_right += mark & clearly_right;
        on_left += mark / clearly_left;
    }
    // With some to spare, or the next cell at this depth would often need more, and so would the minisegs.
    if (left.capacity() < segs - on_right) left = BuildSegs(segs - on_right + spare_segs);
    left.resize(segs - on_right);
    if (near_.size() < segs - on_right - on_left) near_ = BuildSegs(segs - on_right - on_left + spare_segs);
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
    if (marks_.size() < count + 3) marks_.resize(count + 3);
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
    // Three pointers and not an array of them, whose loads would wait on its stores.
    BuildSeg* unclear = near_.data();
    BuildSeg* left = next_[0];
    BuildSeg* right = next_[1];
    const std::uint32_t* mark = marks_.data();
    for (const BuildSeg& seg : segs) {
        const std::size_t is_right = *mark & clearly_right, is_left = *mark++ / clearly_left;
        BuildSeg* const clear = __builtin_expect_with_probability(is_right != 0, 1, 0.5) ? right : left;
        *(__builtin_expect_with_probability(is_right + is_left != 0, 1, 0.5) ? clear : unclear) = seg;
        right += is_right;
        left += is_left;
        unclear += 1 - is_right - is_left;
    }
    next_ = {left, right};
    return {near_.data(), unclear};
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
    if (!with_minisegs_) return;
    Contact& contact = contacts_[contact_count_++];
    contact.along = divline_.along(at);
    contact.at = at;
    contact.point = point;
    contact.balance = balance;
}

// In a valid map the segs of a cell form closed loops. Open floor starts where the right side's loops reach the
// partition and ends where they leave it, so no angle need be measured. A start with no end is a gap in the map, and is
// left to close_cell.
void SegSplitter::add_minisegs(BuildSegs& right, BuildSegs& left) {
    const std::size_t distinct = order_.find<Contact>({contacts_.data(), contact_count_});
    places_.assign(distinct, {});
    for (auto index = static_cast<std::uint32_t>(contact_count_); index-- > 0;) {
        Place& place = places_[order_.place_of(index)];
        place.first_contact = index;
        place.balance += contacts_[index].balance;
    }

    BuildSeg miniseg{.divline = partition_,
                     .plane = partition_,
                     .split_cost = miniseg_split_cost,
                     .real_segs = 0,
                     .kind = SegKind::miniseg};
    std::size_t start = distinct;
    for (std::size_t end = 0; end < distinct; ++end) {
        if (places_[end].balance > 0) start = end;
        if (places_[end].balance >= 0) continue;
        for (; start < end; ++start) {
            const Contact& from = contacts_[places_[start].first_contact];
            const Contact& to = contacts_[places_[start + 1].first_contact];
            miniseg.start_at(from.point, from.at);
            miniseg.end_at(to.point, to.at);
            split_cost_ += 2 * seg_split_cost;
            right.push_back(miniseg);
            left.push_back(miniseg.reversed());
        }
        start = distinct;
    }
}

}  // namespace cleave::detail::inline nodes::bsp
