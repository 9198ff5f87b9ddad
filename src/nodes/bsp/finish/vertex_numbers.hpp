#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes::bsp {

// One number for each position: an open-addressed hash table, in which a new position becomes a split vertex.
// Whether a position is new cannot be predicted, so nothing branches on that.
class VertexNumbers {
public:
    VertexNumbers(const Level& level, std::size_t likely_splits)
        : level_vertices_(level.vertices.size()), count_(level_vertices_) {
        points_.reserve(std::size_t{level_vertices_} + likely_splits + 2);
        points_.emplace_back();
        points_.insert(points_.end(), level.vertices.begin(), level.vertices.end());
        make_room(likely_splits + 1);
    }

    // Registers a vertex of the level, unless an earlier one has its position.
    void add(VertexId id) {
        std::uint32_t& slot = slot_for(points_[number(id) + 1]);
        slot = slot == 0 ? number(id) + 1 : slot;
    }

    VertexId at(FixedPoint point) {
        if (count_ + 1 == points_.size()) make_room(count_ / 2 + 1);
        std::uint32_t& slot = slot_for(point);
        points_[count_ + 1] = point;
        const std::uint32_t is_new = slot == 0 ? 1 : 0;
        count_ += is_new;
        slot += is_new * count_;
        return VertexId{slot - 1};
    }

    // For a position that has a number. Any thread may ask.
    [[nodiscard]] VertexId known(FixedPoint point) const {
        std::size_t index = hash_slot(point);
        while (slots_[index] != 0 && !coincide(points_[slots_[index]], point))
            index = (index + 1) & (slots_.size() - 1);
        return VertexId{slots_[index] - 1};
    }

    // In a large map the slot that `at` will need is seldom in the cache.
    void prefetch(FixedPoint point) const { __builtin_prefetch(&slots_[hash_slot(point)]); }

    [[nodiscard]] std::vector<Vertex> split_vertices() const {
        return {points_.begin() + 1 + level_vertices_, points_.begin() + 1 + count_};
    }

private:
    [[nodiscard]] std::size_t hash_slot(FixedPoint point) const {
        const auto key = std::bit_cast<std::uint64_t>(point);
        return static_cast<std::size_t>(((key ^ (key >> 17)) * 0x9E37'79B9'7F4A'7C15U) >> shift_);
    }

    std::uint32_t& slot_for(FixedPoint point) {
        points_.front() = point;
        std::size_t index = hash_slot(point);
        while (!coincide(points_[slots_[index]], point)) index = (index + 1) & (slots_.size() - 1);
        return slots_[index];
    }

    void make_room(std::size_t more) {
        points_.resize(points_.size() + more);
        std::vector<std::uint32_t> old(std::bit_ceil(3 * points_.size()));
        old.swap(slots_);
        shift_ = std::countl_zero(std::uint64_t{slots_.size()}) + 1;
        for (const std::uint32_t known : old) {
            if (known != 0) slot_for(points_[known]) = known;
        }
    }

    std::uint32_t level_vertices_, count_;
    std::vector<FixedPoint> points_;    // the one sought, so that an empty slot matches it, and then each vertex
    std::vector<std::uint32_t> slots_;  // indices of those
    int shift_ = 0;
};

}  // namespace cleave::detail::inline nodes::bsp
