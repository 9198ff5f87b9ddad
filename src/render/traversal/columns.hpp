// Sets of screen columns, and the vectors of columns that clipping works in.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace cleave::detail::inline render {

// From `first` up to, and without, `end`.
struct Run {
    int first = 0, end = 0;

    [[nodiscard]] bool empty() const { return end <= first; }
    [[nodiscard]] int size() const { return end - first; }
    [[nodiscard]] Run within(Run other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
};

constexpr int lanes = 4;
using Floats = float __attribute__((vector_size(16)));
using WideFloats = float __attribute__((vector_size(32)));  // for AVX2
using Ints = std::int32_t __attribute__((vector_size(16)));

// Always inline, since code with and without AVX would pass a wide vector in different ways.
template <class Vector>
[[gnu::always_inline]] inline Vector min_of(Vector one, Vector other) {
    return one < other ? one : other;
}
template <class Vector>
[[gnu::always_inline]] inline Vector max_of(Vector one, Vector other) {
    return one > other ? one : other;
}
// Of numbers that are not negative.
template <class Vector>
[[gnu::always_inline]] inline Vector floored(Vector values) {
    return __builtin_convertvector(__builtin_convertvector(values, decltype(values < values)), Vector);
}

using ColumnBits = std::uint32_t;
constexpr int columns_in_word = 32;

constexpr std::size_t word_of(int column) {
    return static_cast<std::size_t>(column) / columns_in_word;
}

inline bool any_set(const ColumnBits* words, Run run) {
    const auto first = static_cast<unsigned>(run.first), last = static_cast<unsigned>(run.end - 1);
    std::size_t word = first / columns_in_word;
    ColumnBits found = words[word] & ~ColumnBits{0} << first % columns_in_word;
    while (word < last / columns_in_word) {
        if (found != 0) return true;
        found = words[++word];
    }
    return found << (columns_in_word - 1 - last % columns_in_word) != 0;
}

// The columns that solid walls have closed. The one after the last is always open.
class ClosedColumns {
public:
    void open_all(int width) {
        width_ = width;
        words_.resize(word(width) + 1);
        for (std::size_t index = 0; index < words_.size(); ++index)
            words_[index] = {.next_open = static_cast<int>(index + 1) * bits};
        runs_ = max_runs_ = 2;
    }

    [[nodiscard]] bool any_open(Run range) const { return next_open(range.first) < range.end; }
    // The first open run in `range`; empty if there is none.
    [[nodiscard]] Run first_open(Run range) const {
        const int first = next_open(range.first);
        for (int column = first; column < range.end; column = (column | (bits - 1)) + 1) {
            const std::uint64_t closed = ~words_[word(column)].open >> bit(column);
            if (closed != 0) return {first, std::min(column + std::countr_zero(closed), range.end)};
        }
        return {first, range.end};
    }

    // `run` must be open.
    void close(Run run) {
        runs_ += 1 - int{is_closed(run.first - 1)} - int{is_closed(run.end)};
        max_runs_ = std::max(max_runs_, runs_);
        // Flipping all from its first column on, and again from its end on, leaves the run flipped.
        for (std::size_t index = word(run.first); index < word(run.end); ++index) words_[index + 1].open ^= all;
        words_[word(run.first)].open ^= all << bit(run.first);
        words_[word(run.end)].open ^= all << bit(run.end);
        for (std::size_t index = words_.size() - 1; index > 0; --index)
            words_[index - 1].next_open = next_open(static_cast<int>(index) * bits);
    }

    [[nodiscard]] int max_runs() const { return max_runs_; }

private:
    static constexpr int bits = 64;
    static constexpr std::uint64_t all = ~std::uint64_t{0};
    struct Word {
        std::uint64_t open = all;
        int next_open = 0;  // the first in a later word
    };

    static std::size_t word(int column) { return static_cast<unsigned>(column) / bits; }
    static unsigned bit(int column) { return static_cast<unsigned>(column) % bits; }

    [[nodiscard]] bool is_closed(int column) const {
        return column < 0 || column >= width_ || (words_[word(column)].open >> bit(column) & 1) == 0;
    }

    // Without a branch: if the rest of its word is closed, the distance becomes more than any screen has.
    [[nodiscard]] int next_open(int column) const {
        const Word& here = words_[word(column)];
        const std::uint64_t open = here.open >> bit(column);
        const int distance = std::countr_zero(open);
        return std::min(column + distance + (distance & bits) * 1024, here.next_open);
    }

    std::vector<Word> words_;
    int width_ = 0, runs_ = 0, max_runs_ = 0;
};

}  // namespace cleave::detail::inline render
