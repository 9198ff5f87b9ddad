#include "level/properties.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace cleave::detail::inline level {
namespace {

template <class T, class... How>
std::optional<double> wholly(std::string_view digits, How... how) {
    T value{};
    const char* end = digits.data() + digits.size();
    const auto [stop, failure] = std::from_chars(digits.data(), end, value, how...);
    if (failure != std::errc{} || stop != end) return std::nullopt;
    return static_cast<double>(value);
}

std::optional<double> magnitude(std::string_view digits) {
    if (digits.empty() || (digits[0] != '.' && (digits[0] < '0' || digits[0] > '9'))) return std::nullopt;
    if (digits.size() > 1 && digits[0] == '0') {
        if (upper_case(digits[1]) == 'X') return wholly<std::uint64_t>(digits.substr(2), 16);
        if (const std::optional<double> octal = wholly<std::uint64_t>(digits, 8)) return octal;
    }
    return wholly<double>(digits);
}

}  // namespace

std::optional<double> spelled_number(std::string_view spelling) {
    const bool is_negative = spelling.starts_with('-');
    if (is_negative || spelling.starts_with('+')) spelling.remove_prefix(1);
    const std::optional<double> size = magnitude(spelling);
    return size && is_negative ? 0 - *size : size;
}

std::optional<bool> spelled_truth(std::string_view spelling) {
    const auto is = [&](std::string_view word) {
        return std::ranges::equal(spelling, word, {}, [](char letter) { return upper_case(letter); });
    };
    if (is("TRUE")) return true;
    if (is("FALSE")) return false;
    const std::optional<double> value = spelled_number(spelling);
    return value ? std::optional(*value != 0) : std::nullopt;
}

std::optional<std::string> spelled_text(std::string_view spelling) {
    if (!spelling.starts_with('"')) return std::nullopt;
    std::string text;
    for (std::size_t at = 1; at + 1 < spelling.size(); ++at) {
        if (spelling[at] == '\\') ++at;
        text += spelling[at];
    }
    return text;
}

std::string spell_text(std::string_view text) {
    std::string spelling = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') spelling += '\\';
        spelling += letter;
    }
    return spelling + '"';
}

void PropertyList::add(std::uint32_t item, Property property) {
    const auto size = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
    entries_.push_back({item, size(letters_), size(property.key), size(property.spelling)});
    for (const char letter : property.key) {
        letters_ += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    letters_ += property.spelling;
}

void PropertyList::append(const PropertyList& later, std::uint32_t first_item) {
    const auto start = static_cast<std::uint32_t>(letters_.size());
    for (const Entry& entry : later.entries_) {
        entries_.push_back({first_item + entry.item, start + entry.start, entry.key_size, entry.value_size});
    }
    letters_ += later.letters_;
}

std::span<const PropertyList::Entry> PropertyList::entries_of(std::uint32_t item) const {
    const auto found = std::ranges::equal_range(entries_, item, {}, &Entry::item);
    return {found.begin(), found.end()};
}

Property PropertyList::property(const Entry& entry) const {
    const char* key = letters_.data() + entry.start;
    return {{key, entry.key_size}, {key + entry.key_size, entry.value_size}};
}

std::string_view PropertyList::spelling(std::uint32_t item, std::string_view key) const {
    std::string_view last;
    for (const Entry& entry : entries_of(item)) {
        if (property(entry).key == key) last = property(entry).spelling;
    }
    return last;
}

std::vector<Property> PropertyList::all(std::uint32_t item) const {
    std::vector<Property> properties;
    for (const Entry& entry : entries_of(item)) properties.push_back(property(entry));
    return properties;
}

}  // namespace cleave::detail::inline level
