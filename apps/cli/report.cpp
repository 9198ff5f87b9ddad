#include "report.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave::cli {

void print_error(std::string_view message) {
    fmt::print(stderr, "cleave: error: {}\n", printable(message));
}

void print_warning(std::string_view message) {
    fmt::print(stderr, "cleave: warning: {}\n", printable(message));
}

void print_note(std::string_view message) {
    fmt::print(stderr, "{}\n", printable(message));
}

void print_result(std::string_view line) {
    fmt::print("{}\n", printable(line));
}

}  // namespace cleave::cli
