#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace cleave::detail::inline base {

template <class Id>
    requires std::is_enum_v<Id>
constexpr std::uint32_t number(Id id) {
    return static_cast<std::uint32_t>(id);
}

// An optional id in the space of a plain one, for tables that are large or hot.
template <class Id>
class OptionalId {
public:
    constexpr OptionalId() = default;
    constexpr OptionalId(Id id) : code_(number(id)) {}
    constexpr explicit operator bool() const { return code_ != absent; }
    constexpr Id operator*() const { return static_cast<Id>(code_); }
    // All ones when absent, as the node formats have it.
    [[nodiscard]] constexpr std::uint32_t code() const { return code_; }
    constexpr bool operator==(const OptionalId&) const = default;

private:
    static constexpr std::uint32_t absent = ~0U;
    std::uint32_t code_ = absent;
};

// The ids 0 to count - 1, for a range-based loop.
template <class Id>
struct IdRange {
    struct Cursor {
        std::uint32_t at;
        Id operator*() const { return static_cast<Id>(at); }
        Cursor& operator++() {
            ++at;
            return *this;
        }
        bool operator==(const Cursor&) const = default;
    };
    std::uint32_t count;
    [[nodiscard]] Cursor begin() const { return {0}; }
    [[nodiscard]] Cursor end() const { return {count}; }
};

// A vector that only its own kind of id can index.
template <class Id, class T>
struct Table {
    std::vector<T> rows;

    const T& operator[](Id id) const { return rows[number(id)]; }
    T& operator[](Id id) { return rows[number(id)]; }
    Id add(T row) {
        rows.push_back(std::move(row));
        return static_cast<Id>(rows.size() - 1);
    }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rows.size()); }
    [[nodiscard]] bool empty() const { return rows.empty(); }
    [[nodiscard]] IdRange<Id> ids() const { return {size()}; }
    [[nodiscard]] auto begin() const { return rows.begin(); }
    [[nodiscard]] auto end() const { return rows.end(); }
    bool operator==(const Table&) const = default;
};

}  // namespace cleave::detail::inline base
