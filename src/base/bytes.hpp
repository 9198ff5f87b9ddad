#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.hpp"

namespace cleave::detail::inline base {

static_assert(std::endian::native == std::endian::little, "numbers are copied to and from files as they lie in memory");

using Bytes = std::span<const std::uint8_t>;
using ByteBuffer = std::vector<std::uint8_t>;

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// A type that can stand for a record in a file: it has no padding.
template <class T>
concept Record = std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>;

// The whole records in a lump, read without regard to alignment.
template <Record T>
class Records {
public:
    explicit Records(Bytes bytes) : bytes_(bytes) {}
    [[nodiscard]] std::size_t size() const { return bytes_.size() / sizeof(T); }
    T operator[](std::size_t index) const {
        T record;
        std::memcpy(&record, &bytes_[index * sizeof(T)], sizeof(T));
        return record;
    }

private:
    Bytes bytes_;
};

// Reads front to back, and throws an Error that names the place rather than pass the end.
class ByteReader {
public:
    ByteReader(Bytes bytes, Origin origin) : bytes_(bytes), origin_(std::move(origin)) {}

    Bytes take(std::uint64_t size) {
        if (at_ > bytes_.size() || size > bytes_.size() - at_) overrun(size);
        const Bytes taken = bytes_.subspan(at_, static_cast<std::size_t>(size));
        at_ += taken.size();
        return taken;
    }
    template <Record T>
    T read() {
        return Records<T>(take(sizeof(T)))[0];
    }
    template <Record T>
    Records<T> read_records(std::uint32_t count) {
        return Records<T>(take(std::uint64_t{count} * sizeof(T)));
    }
    void seek(std::size_t position) { at_ = position; }
    [[nodiscard]] std::size_t position() const { return at_; }
    [[nodiscard]] std::size_t remaining() const { return at_ < bytes_.size() ? bytes_.size() - at_ : 0; }
    [[nodiscard]] const Origin& origin() const { return origin_; }

private:
    [[noreturn]] void overrun(std::uint64_t size) const;

    Bytes bytes_;
    Origin origin_;
    std::size_t at_ = 0;
};

void append_bytes(ByteBuffer& out, Bytes bytes);

template <Record T>
void append(ByteBuffer& out, const T& record) {
    append_bytes(out, {reinterpret_cast<const std::uint8_t*>(&record), sizeof(T)});
}

// Appends `to_record(item)` for every item, growing the buffer once.
template <class Items, class ToRecord>
void append_each(ByteBuffer& out, const Items& items, ToRecord to_record) {
    using T = decltype(to_record(*items.begin()));
    static_assert(Record<T>);
    std::size_t at = out.size();
    out.resize(at + items.size() * sizeof(T));
    for (const auto& item : items) {
        const T record = to_record(item);
        std::memcpy(&out[at], &record, sizeof(T));
        at += sizeof(T);
    }
}

}  // namespace cleave::detail::inline base
