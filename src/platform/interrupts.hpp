// Ctrl+C and its kin, while there are unfinished files to clear away.
#pragma once

namespace cleave::detail::inline platform {

// From now on such a signal waits until no InterruptGuard lives, and then ends the process as it would have. This
// changes the whole process, so it is for `main` to call.
void defer_interrupts_while_writing();

class InterruptGuard {
public:
    // Throws as `stop_if_interrupted` does.
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();
};

// Throws Cancelled if a signal is waiting.
void stop_if_interrupted();

}  // namespace cleave::detail::inline platform
