#include "platform/interrupts.hpp"

#include <atomic>

#include "base/progress.hpp"
#include "platform/signals.hpp"

namespace cleave::detail::inline platform {
namespace {

std::atomic<int> live_guards = 0;
std::atomic<int> waiting_signal = 0;

void end_if_unguarded() {
    const int number = waiting_signal;
    if (number != 0 && live_guards == 0) end_by_interrupt(number);
}

void on_interrupt(int number) {
    waiting_signal = number;
    end_if_unguarded();
}

}  // namespace

void defer_interrupts_while_writing() {
    catch_interrupts(on_interrupt);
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
