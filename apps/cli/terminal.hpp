// What the programs ask of the system about their standard streams and signals.
#pragma once

namespace cleave::cli {

// Whether a person is watching, and not an editor, a script or a log.
bool stderr_is_terminal();

// A write past a quota then fails like any other, and is cleaned up. One to a closed pipe ends the program without a
// word, even if its parent had chosen otherwise.
void prepare_streams();

}  // namespace cleave::cli
