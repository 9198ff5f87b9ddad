#include "level/properties.hpp"

#include <algorithm>
#include <charconv>

#include "base/decimal.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline level {
namespace {

std::optional<double> parse_whole(std::string_view digits, int radix) {
    std::uint64_t value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, failure] = std::from_chars(digits.data(), end, value, radix);
    if (failure != std::errc{} || stop != end) return std::nullopt;
    return static_cast<double>(value);
}

std::optional<double> magnitude(std::string_view digits) {
    if (digits.empty() || (digits[0] != '.' && (digits[0] < '0' || digits[0] > '9'))) return std::nullopt;
    if (digits.size() > 1 && digits[0] == '0') {
        if (upper_case(digits[1]) == 'X') return parse_whole(digits.substr(2), 16);
        if (const std::optional<double> octal = parse_whole(digits, 8)) return octal;
    }
    return parse_decimal(digits);
}

}  // namespace

std::optional<double> parse_udmf_number(std::string_view raw_value) {
    const bool is_negative = raw_value.starts_with('-');
    if (is_negative || raw_value.starts_with('+')) raw_value.remove_prefix(1);
    const std::optional<double> size = magnitude(raw_value);
    return size && is_negative ? 0 - *size : size;
}

std::optional<bool> parse_udmf_bool(std::string_view raw_value) {
    const auto is = [&](std::string_view word) {
        return std::ranges::equal(raw_value, word, {}, [](char character) { return upper_case(character); });
    };
    if (is("TRUE")) return true;
    if (is("FALSE")) return false;
    const std::optional<double> value = parse_udmf_number(raw_value);
    return value ? std::optional(*value != 0) : std::nullopt;
}

std::optional<std::string> parse_udmf_string(std::string_view raw_value) {
    if (!raw_value.starts_with('"')) return std::nullopt;
    std::string text;
    for (std::size_t at = 1; at + 1 < raw_value.size(); ++at) {
        if (raw_value[at] == '\\') ++at;
        text += raw_value[at];
    }
    return text;
}

std::string quote_udmf_string(std::string_view text) {
    std::string raw_value = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\') raw_value += '\\';
        raw_value += character;
    }
    return raw_value + '"';
}

void PropertyList::add(std::uint32_t item, Property property) {
    const auto size = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
    entries_.push_back({item, size(text_), size(property.key), size(property.raw_value)});
    for (const char character : property.key) {
        text_ += character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    }
    text_ += property.raw_value;
}

void PropertyList::append(const PropertyList& later, std::uint32_t first_item) {
    const auto start = static_cast<std::uint32_t>(text_.size());
    for (const Entry& entry : later.entries_) {
        entries_.push_back({first_item + entry.item, start + entry.start, entry.key_size, entry.value_size});
    }
    text_ += later.text_;
}

std::span<const PropertyList::Entry> PropertyList::entries_of(std::uint32_t item) const {
    const auto found = std::ranges::equal_range(entries_, item, {}, &Entry::item);
    return {found.begin(), found.end()};
}

Property PropertyList::property(const Entry& entry) const {
    const char* key = text_.data() + entry.start;
    return {{key, entry.key_size}, {key + entry.key_size, entry.value_size}};
}

std::string_view PropertyList::raw_value(std::uint32_t item, std::string_view key) const {
    std::string_view last;
    for (const Entry& entry : entries_of(item)) {
        if (property(entry).key == key) last = property(entry).raw_value;
    }
    return last;
}

std::vector<Property> PropertyList::all(std::uint32_t item) const {
    std::vector<Property> properties;
    for (const Entry& entry : entries_of(item)) properties.push_back(property(entry));
    return properties;
}

}  // namespace cleave::detail::inline level
