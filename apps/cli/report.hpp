// All that the programs print. Text from a file is made printable here.
#pragma once

#include <string>
#include <string_view>

#include "cleave/command.hpp"

namespace cleave::cli {

// Only the ASCII letters change.
std::string in_capitals(std::string_view text);

// Editors take the word "error" in a node builder's output for a failure. This spells it "err*r", since it may be part
// of the name of a file or a map.
std::string without_word_error(std::string_view text);
// For a node builder: from now on, warnings and notes pass through without_word_error.
void avoid_alarming_editors();

void print_error(std::string_view message);
// Its message, or nothing if there has been none.
std::string last_error();
void print_warning(std::string_view message);
// What was done, on stderr.
void print_note(std::string_view message);
// What was asked for, on stdout.
void print_result(std::string_view line);

// With `quiet`, only an error is printed.
void print_diagnostic(const Diagnostic& diagnostic, bool quiet = false);
// Its errors and warnings, its results, then its notes.
void print_report(const Report& report, bool json = false, bool quiet = false);
// In a catch block.
void print_exception();

// A temporary line on a terminal's stderr. The next one, or anything printed, erases it. Any thread may call this.
void show_status(std::string_view line);

}  // namespace cleave::cli
