#include "cli/terminal.hpp"

#include <unistd.h>

#include <csignal>

namespace cleave::cli {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool obeys_escapes(std::FILE* stream) {
    return is_terminal(stream);
}

bool is_connected(std::FILE* /*stream*/) {
    return true;
}

void write_text(std::FILE* stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

void prepare_streams() {
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_DFL);
}

void join_terminal() {}

bool has_own_terminal() {
    return false;
}

}  // namespace cleave::cli
