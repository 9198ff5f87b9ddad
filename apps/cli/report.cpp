#include "report.hpp"

#include <cctype>
#include <cstddef>
#include <cstdio>
#include <mutex>
#include <new>

#include "colours.hpp"
#include "terminal.hpp"

namespace cleave::cli {
namespace {

struct Console {
    std::mutex mutex;
    std::size_t status_width = 0;
    bool is_read_by_editor = false;
    std::string last_error;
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
    write_text(stderr, text);
    width = line.size();
}

void put_line(std::FILE* stream, std::string line) {
    const std::scoped_lock lock(console().mutex);
    replace_status("");
    if (stream == stderr) std::fflush(stdout);  // so that a log of both keeps their order
    line += '\n';
    write_text(stream, line);
}

// For a finding or a diagnostic.
void put_line_of_kind(std::FILE* stream, const std::string& line) {
    static const bool on_stdout = shows_colours(stdout), on_stderr = shows_colours(stderr);
    put_line(stream, (stream == stdout ? on_stdout : on_stderr) ? with_kind_in_colour(line) : line);
}

std::string harmless(std::string_view message) {
    return console().is_read_by_editor ? without_word_error(to_printable(message)) : to_printable(message);
}

}  // namespace

std::string in_capitals(std::string_view text) {
    std::string capitals(text);
    for (char& letter : capitals) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return capitals;
}

std::string without_word_error(std::string_view text) {
    std::string calm(text);
    const std::string capitals = in_capitals(text);
    for (std::size_t at = capitals.find("ERROR"); at != std::string::npos; at = capitals.find("ERROR", at + 1)) {
        calm[at + 3] = '*';
    }
    return calm;
}

void avoid_alarming_editors() {
    console().is_read_by_editor = true;
}

void print_error(std::string_view message) {
    console().last_error = to_printable(message);
    put_line_of_kind(stderr, "cleave: error: " + console().last_error);
}

std::string last_error() {
    return console().last_error;
}

void print_warning(std::string_view message) {
    put_line_of_kind(stderr, std::string("cleave: warning: ").append(harmless(message)));
}

void print_note(std::string_view message) {
    put_line(stderr, harmless(message));
}

void print_result(std::string_view line) {
    put_line(stdout, to_printable(line));
}

void print_diagnostic(const Diagnostic& diagnostic, bool quiet) {
    using enum Diagnostic::Kind;
    if (quiet && diagnostic.kind != error) return;
    const auto print = diagnostic.kind == error ? print_error : diagnostic.kind == warning ? print_warning : print_note;
    print(to_string(diagnostic, "--"));
}

void print_report(const Report& report, bool json, bool quiet) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
        if (diagnostic.kind != Diagnostic::Kind::note) print_diagnostic(diagnostic, quiet);
    }
    if (json) {
        for (const std::string& line : report.json) print_result(line);
    } else {
        for (const Report::Line& line : report.text) {
            if (line.is_essential || !quiet) put_line_of_kind(stdout, harmless(line.text));
        }
    }
    for (const Diagnostic& diagnostic : report.diagnostics) {
        if (diagnostic.kind == Diagnostic::Kind::note) print_diagnostic(diagnostic, quiet);
    }
}

void print_exception() {
    try {
        throw;
    } catch (const Error& failure) {
        // Only a signal cancels, and it is on its way to end the program.
        if (failure.kind() != Error::Kind::cancelled) print_diagnostic(failure.diagnostic());
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& problem) {
        print_error(problem.what());
    }
}

void show_status(std::string_view line) {
    const std::scoped_lock lock(console().mutex);
    replace_status(line);
}

}  // namespace cleave::cli
