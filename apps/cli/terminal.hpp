// What the programs ask of the system about their standard streams and signals.
#pragma once

#include <cstdio>
#include <string_view>

namespace cleave::cli {

// Whether a person is watching, and not an editor, a script or a log.
bool is_terminal(std::FILE* stream);

// Whether it is a terminal that obeys the escape codes for colours.
bool obeys_escapes(std::FILE* stream);

// Whether what is written goes anywhere. A window that Explorer has started has no streams.
bool is_connected(std::FILE* stream);

// In UTF-8. A failure stays on the stream, where the program looks for it as it ends.
void write_text(std::FILE* stream, std::string_view text);

// A write past a quota then fails like any other, and is cleaned up. One to a closed pipe ends the program without a
// word, even if its parent had chosen otherwise.
void prepare_streams();

// For the viewer, which Windows starts with no console: it prints to that of the program which started it, if any.
void join_terminal();

// Whether the terminal was opened for this program and will close with it, as after a double click on Windows.
bool has_own_terminal();

}  // namespace cleave::cli
