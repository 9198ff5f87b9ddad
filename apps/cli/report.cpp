#include "report.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave::cli {

std::string without_alarm(std::string_view text) {
    std::string calm(text);
    const std::string capitals = upper_case(text);
    for (std::size_t at = capitals.find("ERROR"); at != std::string::npos; at = capitals.find("ERROR", at + 1)) {
        calm[at + 3] = '*';
    }
    return calm;
}

void print_error(std::string_view message) {
    fmt::print(stderr, "cleave: error: {}\n", printable(message));
}

void print_warning(std::string_view message) {
    fmt::print(stderr, "cleave: warning: {}\n", without_alarm(printable(message)));
}

void print_note(std::string_view message) {
    fmt::print(stderr, "{}\n", without_alarm(printable(message)));
}

void print_verdict(std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", printable(message));
}

void print_result(std::string_view line) {
    fmt::print("{}\n", printable(line));
}

}  // namespace cleave::cli
