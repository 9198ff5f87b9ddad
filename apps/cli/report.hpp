// All that the programs print. Text from a file is made printable here.
#pragma once

#include <string>
#include <string_view>

namespace cleave::cli {

// Editors take the word "error" in a builder's output for a failure, so only print_error may use it. Warnings and notes
// pass through this, which spells it "err*r", for it may be part of the name of a file or a map.
std::string without_alarm(std::string_view text);

void print_error(std::string_view message);
void print_warning(std::string_view message);
// What was done, on stderr.
void print_note(std::string_view message);
// The same for `check`, which must be able to say "error".
void print_verdict(std::string_view message);
// What was asked for, on stdout.
void print_result(std::string_view line);

}  // namespace cleave::cli
