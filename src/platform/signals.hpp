// How each system tells of Ctrl+C and its kin.
#pragma once

namespace cleave::detail::inline platform {

// From now on such a signal calls `note`, with a number other than 0, and does not end the process.
void catch_interrupts(void (*note)(int number));

// As that signal would have.
void end_by_interrupt(int number);

}  // namespace cleave::detail::inline platform
