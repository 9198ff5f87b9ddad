// Sets of screen columns, and the four-column vectors that clipping works in.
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
using Ints = std::int32_t __attribute__((vector_size(16)));

inline Floats min_of(Floats one, Floats other) {
    return one < other ? one : other;
}
inline Floats max_of(Floats one, Floats other) {
    return one > other ? one : other;
}
// Of numbers that are not negative.
inline Floats floored(Floats values) {
    return __builtin_convertvector(__builtin_convertvector(values, Ints), Floats);
}

using ColumnBits = std::uint32_t;
constexpr int columns_in_word = 32;

constexpr std::size_t word_of(int column) {
    return static_cast<std::size_t>(column) / columns_in_word;
}

// The bits of a word that lie in `run`, which must reach into it.
constexpr ColumnBits bits_of(Run run, std::size_t word) {
    const int start = static_cast<int>(word) * columns_in_word;
    const ColumnBits all = ~ColumnBits{0};
    return all << std::max(run.first - start, 0) & all >> std::max(start + columns_in_word - run.end, 0);
}

inline bool any_set(const ColumnBits* words, Run run) {
    ColumnBits found = 0;
    for (std::size_t word = word_of(run.first); word <= word_of(run.end - 1); ++word) {
        found |= words[word] & bits_of(run, word);
    }
    return found != 0;
}

// The columns that solid walls have closed.
class ClosedColumns {
public:
    void open_all(int width) {
        width_ = width;
        words_.assign(word_of(width) + 1, 0);
        runs_ = max_runs_ = 2;
    }

    // The first open run in `range`; empty if there is none.
    [[nodiscard]] Run first_open(Run range) const {
        const int first = next(range, ~ColumnBits{0});
        return {first, next({first, range.end}, 0)};
    }
    [[nodiscard]] bool any_open(Run range) const { return next(range, ~ColumnBits{0}) < range.end; }

    // `run` must be open.
    void close(Run run) {
        runs_ += 1 - int{is_closed(run.first - 1)} - int{is_closed(run.end)};
        max_runs_ = std::max(max_runs_, runs_);
        for (std::size_t word = word_of(run.first); word <= word_of(run.end - 1); ++word) {
            words_[word] |= bits_of(run, word);
        }
    }

    [[nodiscard]] int max_runs() const { return max_runs_; }

private:
    [[nodiscard]] bool is_closed(int column) const {
        return column < 0 || column >= width_ || (words_[word_of(column)] >> column % columns_in_word & 1) != 0;
    }

    // The first column whose bit differs from `unwanted`'s, or else the end of the range.
    [[nodiscard]] int next(Run range, ColumnBits unwanted) const {
        for (int column = range.first; column < range.end; column = (column | (columns_in_word - 1)) + 1) {
            const ColumnBits bits = (words_[word_of(column)] ^ unwanted) >> column % columns_in_word;
            if (bits != 0) return std::min(column + std::countr_zero(bits), range.end);
        }
        return range.end;
    }

    std::vector<ColumnBits> words_;
    int width_ = 0, runs_ = 0, max_runs_ = 0;
};

}  // namespace cleave::detail::inline render
