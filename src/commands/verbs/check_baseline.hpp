// The baseline files of one run of `cleave check`.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "check/baseline/baseline.hpp"
#include "commands/run/input_loop.hpp"

namespace cleave::detail::inline commands {

// One input, once it has been checked.
struct CheckedInput {
    const std::string& path;
    std::span<CheckedMap> maps;  // with their levels
    const CheckOptions& options;
    bool is_whole = false;  // no map was left out, or failed
};

class BaselineReader {
public:
    // Throws if it cannot be read.
    BaselineReader(std::string path, const InputLoop& inputs);

    // Takes the accepted findings out of its maps.
    void accept(const CheckedInput& input, Reporter& reporter);
    [[nodiscard]] std::string summary() const;

private:
    [[nodiscard]] const FileBaseline* entries_for(const std::string& input, Reporter& reporter) const;

    std::string path_;
    Baseline baseline_;
    std::set<std::string> inputs_;  // as the baseline would name them
    std::size_t accepted_ = 0, unmatched_ = 0;
};

// The entries of the files and maps that this run does not check are kept.
class BaselineWriter {
public:
    // Throws if something other than a baseline lies there.
    BaselineWriter(const std::string& path, const InputLoop& inputs);

    // Takes all the findings out of its maps.
    void accept(const CheckedInput& input);
    // Writes nothing if no input was checked.
    void write(Reporter& reporter);

private:
    Destination destination_;
    Baseline baseline_;
    std::size_t accepted_ = 0, new_entries_ = 0;
    bool has_input_ = false;
};

}  // namespace cleave::detail::inline commands
