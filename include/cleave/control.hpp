// What every call shares: how it fails, and how it is followed and stopped.
#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "cleave/diagnostic.hpp"

namespace cleave::inline v1 {

// Of the linked library, such as "1.2.3".
const char* version() noexcept;

// The message is for a person, and names the file, map, lump and item where it can. Its wording may change.
class Error : public std::runtime_error {
public:
    enum class Kind {
        bad_input,  // a file, a map or an option that is wrong, or past a limit
        cancelled,
        system,  // memory or threads ran out
    };

    Error(Kind kind, const std::string& message)
        : std::runtime_error(message), kind_(kind), diagnostic_{.message = message} {}

    Error(Kind kind, Diagnostic diagnostic)
        : std::runtime_error(to_string(diagnostic)), kind_(kind), diagnostic_(std::move(diagnostic)) {}

    [[nodiscard]] Kind kind() const noexcept { return kind_; }
    [[nodiscard]] const Diagnostic& diagnostic() const noexcept { return diagnostic_; }

private:
    Kind kind_;
    Diagnostic diagnostic_;
};

// The last argument of each long call. It never changes the result.
struct Control {
    // At most 1024; 0 is one for each core. They end before the call returns, and with 1 none is started.
    unsigned threads = 0;
    // Called on your own thread, between steps of the work: first with 0, then up to 50 times a second with an estimate
    // that never falls, and on success with 1. If it throws, the work stops and the exception passes to you.
    std::function<void(double fraction)> progress{};
    // Request a stop from any thread, or from `progress`. Unless it is nearly done, the call throws Kind::cancelled.
    std::stop_token stop{};
};

// For the `main` of a program that writes to disk: Ctrl+C then waits until unfinished files are cleared away. It sets
// signal handlers, and raises the limit of open files.
void clean_up_on_interrupt();

}  // namespace cleave::inline v1
