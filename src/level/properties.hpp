#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"

namespace cleave::detail::inline level {

// Values in UDMF's syntax. Each gives nothing for a value of another type; an integer serves as a real or a boolean.
std::optional<double> parse_udmf_number(std::string_view raw_value);
std::optional<bool> parse_udmf_bool(std::string_view raw_value);
std::optional<std::string> parse_udmf_string(std::string_view raw_value);
std::string quote_udmf_string(std::string_view text);

struct Property {
    std::string_view key;        // in lower case
    std::string_view raw_value;  // the value as it stood in the file
};

// The keys of numbered items, in one string. Values are kept as they were written, so writing them back loses nothing.
class PropertyList {
public:
    // Items must come in ascending order.
    void add(std::uint32_t item, Property property);
    // The items of `later` are numbered from `first_item`.
    void append(const PropertyList& later, std::uint32_t first_item);

    // Of a key given twice, the last. Empty if it is absent.
    [[nodiscard]] std::string_view raw_value(std::uint32_t item, std::string_view key) const;
    [[nodiscard]] std::vector<Property> all(std::uint32_t item) const;
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    bool operator==(const PropertyList&) const = default;

private:
    struct Entry {
        std::uint32_t item, start, key_size, value_size;
        bool operator==(const Entry&) const = default;
    };
    [[nodiscard]] std::span<const Entry> entries_of(std::uint32_t item) const;
    [[nodiscard]] Property property(const Entry& entry) const;

    std::vector<Entry> entries_;
    std::string text_;
};

// What a map says of its items that their structs have no field for. Keys are asked for in lower case:
//
//     level.line_properties.real(line, "alpha").value_or(1)
template <class Id>
struct Properties {
    PropertyList list;

    [[nodiscard]] std::optional<double> real(Id id, std::string_view key) const {
        return parse_udmf_number(list.raw_value(number(id), key));
    }
    [[nodiscard]] std::optional<std::int64_t> integer(Id id, std::string_view key) const {
        const std::optional<double> value = real(id, key);
        if (!value || *value < -0x1p63 || *value >= 0x1p63) return std::nullopt;
        return static_cast<std::int64_t>(*value);
    }
    [[nodiscard]] std::optional<std::string> text(Id id, std::string_view key) const {
        return parse_udmf_string(list.raw_value(number(id), key));
    }
    [[nodiscard]] bool flag(Id id, std::string_view key) const {
        return parse_udmf_bool(list.raw_value(number(id), key)).value_or(false);
    }
    bool operator==(const Properties&) const = default;
};

}  // namespace cleave::detail::inline level
