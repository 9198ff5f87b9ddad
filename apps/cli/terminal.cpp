#include "terminal.hpp"

#include <unistd.h>

#include <csignal>

namespace cleave::cli {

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

}  // namespace cleave::cli
