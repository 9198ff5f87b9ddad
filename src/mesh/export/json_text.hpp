// JSON that is formatted as it grows. A tree of nlohmann::json would take longer than all the rest of an export.
#pragma once

#include <fmt/compile.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/scratch_vector.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline mesh {

// Text that is formatted with its quotes and escapes.
struct JsonString {
    std::string_view text;

    // A byte that cannot be shown becomes \\xFF.
    [[nodiscard]] std::size_t longest() const { return 5 * text.size() + 2; }

    template <class Out>
    Out write(Out out) const {
        const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
        const std::string shown = std::ranges::all_of(text, is_plain) ? std::string() : printable(text);
        *out++ = '"';
        for (const char letter : shown.empty() ? text : std::string_view{shown}) {
            if (letter == '"' || letter == '\\') *out++ = '\\';
            *out++ = letter;
        }
        *out++ = '"';
        return out;
    }
    [[nodiscard]] std::string quoted() const {
        std::string result;
        write(std::back_inserter(result));
        return result;
    }
};

}  // namespace cleave::detail::inline mesh

template <>
struct fmt::formatter<cleave::detail::JsonString> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }
    template <class Context>
    auto format(const cleave::detail::JsonString& value, Context& context) const {
        return value.write(context.out());
    }
};

namespace cleave::detail::inline mesh {

// The items of an array or the members of an object, without the brackets.
class JsonItems {
public:
    // Returns the item's index. The pattern is an FMT_COMPILE, which names each value once and gives no width.
    template <class Pattern, class... Values>
    std::size_t add(const Pattern& pattern, const Values&... values) {
        if (count_ > 0) extend(",");
        extend(pattern, values...);
        return count_++;
    }

    // These two add to the last item.
    template <class Pattern, class... Values>
        requires(sizeof...(Values) > 0)
    void extend(const Pattern& pattern, const Values&... values) {
        char* const start = room_for((fmt::string_view{pattern}.size() + ... + longest(values)));
        size_ += static_cast<std::size_t>(fmt::format_to(start, pattern, values...) - start);
    }
    void extend(std::string_view text) {
        std::ranges::copy(text, room_for(text.size()));
        size_ += text.size();
    }

    void clear() { size_ = count_ = 0; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }

    // Appends them as an array that follows another member. glTF forbids an empty array, so that gives nothing.
    void append_member(std::string& object, std::string_view key) const {
        if (!empty()) object.append(",\"").append(key).append("\":[").append(text()) += ']';
    }
    [[nodiscard]] std::string member(std::string_view key) const {
        std::string object;
        append_member(object, key);
        return object;
    }

private:
    template <class Value>
    static std::size_t longest(const Value& value) {
        constexpr std::size_t longest_number = 32;
        if constexpr (std::is_arithmetic_v<Value>) {
            return longest_number;
        } else if constexpr (std::is_same_v<Value, JsonString>) {
            return value.longest();
        } else {
            return std::string_view{value}.size();
        }
    }

    char* room_for(std::size_t size) {
        if (text_.size() < size_ + size) grow(2 * size_ + size);
        return text_.data() + size_;
    }

    [[gnu::noinline]] void grow(std::size_t size) {
        ScratchVector<char> larger(size);
        std::ranges::copy(text(), larger.begin());
        text_ = std::move(larger);
    }

    ScratchVector<char> text_;
    std::size_t size_ = 0, count_ = 0;
};

}  // namespace cleave::detail::inline mesh
