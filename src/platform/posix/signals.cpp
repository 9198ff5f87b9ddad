#include "platform/signals.hpp"

#include <csignal>
#include <initializer_list>

namespace cleave::detail::inline platform {

void catch_interrupts(void (*note)(int number)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, note) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

void end_by_interrupt(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace cleave::detail::inline platform
