#include "terminal.hpp"

#include <unistd.h>

#include <csignal>

#include "platform/atomic_file.hpp"
#include "platform/interrupts.hpp"

namespace cleave::detail::cli {

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void prepare_streams() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_DFL);
#endif
}

void prepare_writing() {
    defer_interrupts_while_writing();
    raise_open_file_limit();
}

}  // namespace cleave::detail::cli
