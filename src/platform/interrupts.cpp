#include "platform/interrupts.hpp"

#include <atomic>
#include <csignal>

#include "base/progress.hpp"

namespace cleave::detail::inline platform {
namespace {

std::atomic<int> live_guards = 0;
std::atomic<int> waiting_signal = 0;

void end_if_unguarded() {
    const int number = waiting_signal;
    if (number == 0 || live_guards > 0) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void on_interrupt(int number) {
    std::signal(number, on_interrupt);  // Windows forgets a handler once it has called it
    waiting_signal = number;
    end_if_unguarded();
}

void defer_signal(int number) {
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
}

}  // namespace

void defer_interrupts_while_writing() {
    defer_signal(SIGINT);
    defer_signal(SIGTERM);
#ifdef SIGHUP
    defer_signal(SIGHUP);
#endif
}

// The guard is counted before it looks for a signal, and a signal is noted before it looks for guards. So one of the
// two always sees the other.
InterruptGuard::InterruptGuard() {
    ++live_guards;
    if (waiting_signal == 0) return;
    --live_guards;
    end_if_unguarded();
    throw Cancelled();
}

InterruptGuard::~InterruptGuard() {
    --live_guards;
    end_if_unguarded();
}

void stop_if_interrupted() {
    if (waiting_signal != 0) throw Cancelled();
}

}  // namespace cleave::detail::inline platform
