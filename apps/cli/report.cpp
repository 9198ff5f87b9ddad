#include "report.hpp"

#include <cstddef>
#include <cstdio>
#include <mutex>

#include "base/text.hpp"

namespace cleave::detail::cli {
namespace {

struct Console {
    std::mutex mutex;
    std::size_t status_width = 0;
    bool is_read_by_editor = false;
};

Console& console() {
    static Console only;
    return only;
}

// With spaces, which every terminal understands. The caller holds the mutex.
void replace_status(std::string_view line) {
    std::size_t& width = console().status_width;
    if (width == 0 && line.empty()) return;
    std::string text = "\r";
    text.append(line).append(width > line.size() ? width - line.size() : 0, ' ').append("\r");
    std::fputs(text.c_str(), stderr);
    width = line.size();
}

// A failure to write stays on the stream, where the program looks for it as it ends.
void put_line(std::FILE* stream, std::string line) {
    const std::scoped_lock lock(console().mutex);
    replace_status("");
    if (stream == stderr) std::fflush(stdout);  // so that a log of both keeps their order
    line += '\n';
    std::fputs(line.c_str(), stream);
}

std::string harmless(std::string_view message) {
    return console().is_read_by_editor ? without_alarm(printable(message)) : printable(message);
}

}  // namespace

std::string without_alarm(std::string_view text) {
    std::string calm(text);
    const std::string capitals = upper_case(text);
    for (std::size_t at = capitals.find("ERROR"); at != std::string::npos; at = capitals.find("ERROR", at + 1)) {
        calm[at + 3] = '*';
    }
    return calm;
}

void avoid_alarming_editors() {
    console().is_read_by_editor = true;
}

void print_error(std::string_view message) {
    put_line(stderr, std::string("cleave: error: ").append(printable(message)));
}

void print_warning(std::string_view message) {
    put_line(stderr, std::string("cleave: warning: ").append(harmless(message)));
}

void print_note(std::string_view message) {
    put_line(stderr, harmless(message));
}

void print_result(std::string_view line) {
    put_line(stdout, printable(line));
}

void show_status(std::string_view line) {
    const std::scoped_lock lock(console().mutex);
    replace_status(line);
}

}  // namespace cleave::detail::cli
