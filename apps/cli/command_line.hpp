// The one door to CLI11, which is slow to compile: subcommands declare their flags through it.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace cleave::detail::cli {

constexpr int exit_done = 0;
constexpr int exit_found_errors = 1;
constexpr int exit_bad_input = 2;

// Binds flags to variables. `names` is as CLI11 takes it: "-o,--output", or "INPUT" for a positional.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_(&app) {}

    void text(const std::string& names, const std::string& placeholder, std::string& value, const std::string& help);
    void required_text(const std::string& names, const std::string& placeholder, std::string& value,
                       const std::string& help);
    void repeated_text(const std::string& names, const std::string& placeholder, std::vector<std::string>& values,
                       const std::string& help);
    void count(const std::string& names, unsigned& value, unsigned least, unsigned most, const std::string& help);
    // In millimetres. A value that is already within the range is shown as the default.
    void length(const std::string& names, double& value, double least, double most, const std::string& help);
    void toggle(const std::string& names, bool& value, const std::string& help);

    // The flags that `declare` adds get a heading in the help. Returns their names.
    std::vector<std::string> group(const std::string& heading, const std::function<void()>& declare);
    // Once the command line is parsed, `given` has the name of each flag on it, such as "--output".
    void note_given(std::set<std::string>& given);

    // The word whose meaning `value` already has is shown as the default.
    template <class T>
    void choice(const std::string& names, T& value, std::vector<std::pair<std::string, T>> choices,
                const std::string& help) {
        std::vector<std::string> words;
        std::string initial;
        for (const auto& [word, meaning] : choices) {
            words.push_back(word);
            if (meaning == value) initial = word;
        }
        one_of(
            names, words, initial, [&value, choices](std::size_t index) { value = choices[index].second; }, help);
    }

    // Calls `chosen` with the word's place in the list.
    void one_of(const std::string& names, const std::vector<std::string>& words, const std::string& initial,
                const std::function<void(std::size_t)>& chosen, const std::string& help);

private:
    CLI::App* app_;
};

struct Command {
    std::string name, summary, examples;
    std::function<void(Flags&)> declare;
    std::function<int()> run;  // returns the exit status, or throws
};

// A command whose flags fill one Options value.
template <class Options>
Command make_command(Command command, void (*declare)(Flags&, Options&), int (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    command.declare = [=](Flags& flags) { declare(flags, *options); };
    command.run = [=] { return run(*options); };
    return command;
}

int run_command_line(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace cleave::detail::cli
