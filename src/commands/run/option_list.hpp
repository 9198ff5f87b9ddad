// Where options are declared, each once: flags, help and validation all come from here.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cleave/command.hpp"

namespace cleave::detail::inline commands {

// The values that it is given must outlive it.
class OptionList {
public:
    using Set = std::function<void(std::string_view)>;
    using Get = std::function<std::string()>;

    // A flag that is given makes `value` equal `meaning`.
    void flag(std::string_view name, bool& value, std::string_view help, bool meaning = true);
    void integer(std::string_view name, unsigned& value, unsigned least, unsigned most, std::string_view help);
    // With the unit "MM", a value may end in mm.
    void number(std::string_view name, std::string_view unit, double& value, double least, double most,
                std::string_view help);
    void number(std::string_view name, std::string_view unit, std::optional<double>& value, double least, double most,
                std::string_view help);
    // No settings file may set it, since it may name an output.
    Option& text(std::string_view name, std::string_view placeholder, std::string& value, std::string_view help);
    // A file that is only read.
    void input_path(std::string_view name, std::string& value, std::string_view help);
    // -o, --output.
    void output(std::string_view placeholder, std::string& value, std::string_view help, bool is_required = true);
    void crop(std::optional<Area>& value, std::string_view help);
    // `take` adds one value to `values`; by default it adds it as it is.
    void list(std::string_view name, std::string_view placeholder, std::vector<std::string>& values,
              std::string_view help, Set take = {});
    // `set` throws an Error for an invalid value.
    Option& parsed(std::string_view name, std::string_view placeholder, Set set, Get get, std::string_view help);

    template <class T>
    void choice(std::string_view name, T& value, std::vector<std::pair<std::string_view, T>> choices,
                std::string_view help) {
        std::vector<std::string_view> words;
        words.reserve(choices.size());
        for (const auto& pair : choices) words.push_back(pair.first);
        const auto place = [&value, choices] {
            std::size_t index = 0;
            while (index < choices.size() && choices[index].second != value) ++index;
            return index;
        };
        one_of(
            name, std::move(words), [&value, choices](std::size_t index) { value = choices[index].second; }, place,
            help, [&value] { return unlisted(value); });
    }
    // By places among the words. `get` is past the last if the value is none of them, and `other` then spells it.
    void one_of(std::string_view name, std::vector<std::string_view> words, std::function<void(std::size_t)> set,
                std::function<std::size_t()> get, std::string_view help, Get other = {});

    // For the last option, if it makes the command write more, or chooses what it works on.
    void refuse_in_settings() { options_.back().in_settings = Option::InSettings::refused; }
    // For the last option, if its values are files that are only read.
    void mark_input_path() { options_.back().in_settings = Option::InSettings::input_path; }

    // Of those declared so far, the ones that most users come for.
    void mark_common(std::initializer_list<std::string_view> names);

    // The heading of those that follow.
    void start_group(std::string_view heading) { group_ = heading; }

    // Sets each value that differs from that in `defaults`, which has the same options, as though a user had typed it.
    // Returns those options.
    std::vector<const Option*> validate(const OptionList& defaults);

    [[nodiscard]] std::vector<Option> take() && { return std::move(options_); }

private:
    Option& add(Option option);

    // A value that is none of a choice's. Empty if it is unset.
    static std::string unlisted(const std::string& value) { return value; }
    template <class T>
    static std::string unlisted(const std::optional<T>& value) {
        return value ? unlisted(*value) : "";
    }
    template <class T>
    static std::string unlisted(const T& value) {
        return std::to_string(static_cast<long>(value));
    }

    std::vector<Option> options_;
    std::vector<std::vector<std::string>*> lists_;  // for each option; null unless it is a list
    std::string_view group_;
};

// A caller's struct, checked by its declaration. Throws an Error that names the option.
template <class Options>
Options validated(Options options, void (*declare)(OptionList&, Options&)) {
    Options usual{};
    OptionList given, defaults;
    declare(given, options);
    declare(defaults, usual);
    given.validate(defaults);
    return options;
}

// The options that several commands have.
void declare_input(OptionList& list, OpenOptions& open);
void declare_art(OptionList& list, OpenOptions& open);
// Both, and those that only File::open has.
void declare_open_file(OptionList& list, OpenOptions& open);
void declare_threads(OptionList& list, unsigned& threads);

}  // namespace cleave::detail::inline commands
